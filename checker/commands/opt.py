"""Run mlir-opt on a file, and check each pass and the pipeline as a whole."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.drivers.blame import guilty_passes
from mlir_prove.checker.drivers.chunks import chunks_of, expects_error
from mlir_prove.checker.drivers.custom_form import with_guilty_ir
from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.saved_stages import at_risk, save_stages
from mlir_prove.checker.drivers.spans import add_spans
from mlir_prove.checker.drivers.tool import find_tool
from mlir_prove.checker.drivers.trace import Snapshot, Trace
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
    parser.add_argument(
        "--save-stages", type=Path, metavar="FOLDER", help="save the IR after each pass"
    )
    add_tool_timeout_flag(parser)
    add_suite_flags(parser)


def run(arguments: Namespace) -> int:
    if not arguments.tool_flags:
        raise UsageError("give the tool's flags after '--', as in: opt FILE -- --canonicalize")
    tool = find_tool(arguments.tool, arguments.tool_timeout)
    invocation = Invocation(tool, tuple(flags_in(arguments.tool_flags, tool)))
    if stray := invocation.flag(""):
        raise UsageError(f"'{stray.value}' is not a flag; the input goes before '--'")
    suite, folder = Suite(arguments), arguments.save_stages
    suite.protect([arguments.file, *invocation.paths()], at_risk(folder) if folder else ())
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        file = Text.read(arguments.file)
    except InputError as error:
        return suite.finish([Problem(error.position.source.name, error.message)], "")
    chunks = list(enumerate(chunks_of(file, invocation), 1))
    share = suite.share_of([each for each in chunks if not expects_error(each[1], [invocation])])
    traces = [
        Trace(chunk, (invocation,), suite.settings, keeps_snapshots=True) for _, chunk in share
    ]
    groups = suite.run(traces)
    add_spans(suite, traces, groups)
    if folder:
        for (number, _), trace, group in zip(share, traces, groups, strict=True):
            save_stages(folder, number if len(chunks) > 1 else None, trace, group)
    findings = with_guilty_ir(suite, traces, groups)
    passes = sorted({(found.step, found.name) for found in findings if isinstance(found, Snapshot)})
    return suite.finish(findings, file.name, guilty_passes(findings), passes=passes)
