"""Run mlir-opt on a file, and check each pass and the pipeline as a whole."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.drivers.blame import first_guilty_only, guilty_passes
from mlir_prove.checker.drivers.chunks import chunks_of, expects_error
from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.tool import find_tool
from mlir_prove.checker.drivers.trace import Trace
from mlir_prove.checker.flags import add_tool_timeout_flag
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Problem
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] FILE -- FLAGS..."
    parser.set_defaults(tool_flags=[])
    parser.add_argument("file", type=Path, metavar="FILE", help="'-' is standard input")
    parser.add_argument("--tool", metavar="BIN", help="mlir-opt or mlir-opt-NN by default")
    add_tool_timeout_flag(parser)
    add_suite_flags(parser)


def run(arguments: Namespace) -> int:
    if not arguments.tool_flags:
        raise UsageError("give the tool's flags after '--', as in: opt FILE -- --canonicalize")
    tool = find_tool(arguments.tool, arguments.tool_timeout)
    invocation = Invocation(tool, tuple(flags_in(arguments.tool_flags, tool)))
    if stray := invocation.flag(""):
        raise UsageError(f"'{stray.value}' is not a flag; the input goes before '--'")
    suite = Suite(arguments)
    try:
        file = Text.read(arguments.file)
    except InputError as error:
        return suite.finish([Problem(error.position.source.name, error.message)], "")
    chunks = chunks_of(file, invocation)
    if invocation.flag("verify-diagnostics"):
        chunks = [chunk for chunk in chunks if not expects_error(chunk)]
    traces = [Trace(chunk, (invocation,), suite.settings) for chunk in suite.share_of(chunks)]
    findings = [found for group in suite.run(traces) for found in first_guilty_only(group)]
    return suite.finish(findings, file.name, guilty_passes(findings))
