"""Run mlir-opt on a file, and check each pass and the pipeline as a whole."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.drivers.pipeline import (
    check_traces,
    files_written_by,
    invocation_of,
    traces_of,
    write_files,
)
from mlir_prove.checker.drivers.saved_stages import at_risk, save_stages
from mlir_prove.checker.flags import add_tool_timeout_flag
from mlir_prove.checker.modules import Text
from mlir_prove.checker.output import require_outputs
from mlir_prove.checker.results import Problem
from mlir_prove.checker.storage import note_loss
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
    invocation = invocation_of(arguments.tool, arguments.tool_timeout, arguments.tool_flags)
    suite, folder = Suite(arguments), arguments.save_stages
    written = files_written_by(invocation)
    inputs = [arguments.file, Path(invocation.tool.path), *invocation.paths()]
    suite.protect(inputs, [*written, *(at_risk(folder) if folder else ())])
    require_outputs(arguments, more=[path for path in written if not path.is_dir()])
    if Path("-") in invocation.outputs():
        print("standard output has the report, so the IR is not printed there", file=sys.stderr)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        file = Text.read(arguments.file, abridged=True)
    except InputError as error:
        return suite.finish([Problem.of_file(error)], "")
    traces = traces_of(file, invocation, suite.settings)
    suite.divide([file.name] * (len(traces) > 1))
    share = suite.share_of(traces)
    checked = check_traces(suite, [trace for _, trace in share])
    if folder:
        for (number, trace), group in zip(share, checked.groups, strict=True):
            save_stages(folder, number, trace, group)
    if not suite.is_interrupted and (cause := write_files(invocation, file, checked.findings)):
        note_loss(written[0], cause)
    return suite.finish(checked.findings, file.name, checked.summary, passes=checked.passes)
