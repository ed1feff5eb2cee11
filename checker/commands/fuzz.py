"""Look for miscompilations in a pass with generated programs."""

import os
import shlex
import sys
import time
from argparse import ArgumentParser, Namespace
from importlib import import_module
from itertools import count, islice
from pathlib import Path

from mlir_prove.checker.batch.checks import Settings
from mlir_prove.checker.batch.suite import INTERRUPTED
from mlir_prove.checker.drivers.tool import ToolFailure, find_tool
from mlir_prove.checker.flags import (
    add_check_flags,
    load_plugins,
    options_of,
    positive_integer,
    seconds,
)
from mlir_prove.checker.fuzz import findings
from mlir_prove.checker.fuzz.campaign import Campaign
from mlir_prove.checker.fuzz.generate import ALL_FAMILIES, FAMILIES, program
from mlir_prove.checker.fuzz.trial import Examiner
from mlir_prove.checker.output import add_output_flags, emit, require_outputs
from mlir_prove.checker.results import Problem, Report
from mlir_prove.checker.usage import UsageError

_WORKER_MEMORY = 4 << 30


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- FLAGS..."
    parser.set_defaults(tool_flags=[])
    add = parser.add_argument
    add("--tool", metavar="BIN", help="the compiler to run (mlir-opt)")
    add("--time", type=seconds, default=60, metavar="SECONDS", help="when to stop (60)")
    add("--programs", type=positive_integer, metavar="N", help="stop after N programs")
    add("--family", choices=ALL_FAMILIES, action="append", help="generate only such programs")
    add("--out", type=Path, default="findings", metavar="FOLDER", help="where to save (findings)")
    add_check_flags(parser)
    add_output_flags(parser)


def run(arguments: Namespace) -> int:
    flags, options = tuple(arguments.tool_flags), options_of(arguments)
    if not flags:
        raise UsageError("name the passes after '--', as in 'mlir-prove fuzz -- --canonicalize'")
    load_plugins(options.plugins)
    # Symbolising a stack makes a crash five times slower, and shrinking one causes dozens.
    os.environ.setdefault("LLVM_DISABLE_SYMBOLIZATION", "1")
    tool = find_tool(arguments.tool, max(options.timeout, 10))
    require_outputs(arguments, [*options.plugins, Path(tool.path)])
    try:
        tool.run(flags)
    except ToolFailure as failure:
        problem = Problem(tool.name, str(failure), is_compiler_failure=True)
        return _finish(Report(errors=(problem,)), arguments)
    arguments.out.mkdir(parents=True, exist_ok=True)
    # Loaded here, the engines are shared by each new worker.
    import_module("mlir_prove.checker.functions")
    examiner = Examiner(tool, flags, Settings(options, memory=_WORKER_MEMORY))
    campaign = Campaign(examiner, time.monotonic() + arguments.time)
    families = tuple(name for name in ALL_FAMILIES if name in (arguments.family or FAMILIES))
    programs = (program(f"{options.seed}/{number}", families) for number in count())
    folders, is_interrupted = {}, False
    try:
        for group in campaign.run(islice(programs, arguments.programs)):
            folders[group.number] = findings.save(group, [tool.name, *flags], arguments.out)
            print(f"program {group.number}: {folders[group.number]}", file=sys.stderr)
    except KeyboardInterrupt:
        is_interrupted = True
    finally:
        examiner.stop()
    code = _finish(findings.report(campaign, folders, shlex.join(flags)), arguments)
    return INTERRUPTED if is_interrupted else code


def _finish(report: Report, arguments: Namespace) -> int:
    emit(report, arguments)
    return report.exit_code()
