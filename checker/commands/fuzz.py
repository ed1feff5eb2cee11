"""Look for miscompilations in a pass with generated or mutated programs."""

import os
import shlex
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mlir_prove.checker.batch.checks import Settings, load_engines
from mlir_prove.checker.batch.suite import INTERRUPTED
from mlir_prove.checker.drivers.tool import Tool, ToolFailure, find_tool
from mlir_prove.checker.flags import (
    add_check_flags,
    add_workers_flag,
    load_plugins,
    options_of,
    positive_integer,
    seconds,
)
from mlir_prove.checker.fuzz import findings
from mlir_prove.checker.fuzz.campaign import Campaign, Group
from mlir_prove.checker.fuzz.generate import ALL_FAMILIES, FAMILIES
from mlir_prove.checker.fuzz.plan import Plan
from mlir_prove.checker.fuzz.progress import (
    Progress,
    processor_seconds,
    read_progress,
    save_progress,
)
from mlir_prove.checker.fuzz.samples import read_samples
from mlir_prove.checker.fuzz.signatures import read_known
from mlir_prove.checker.fuzz.trial import Examiner
from mlir_prove.checker.output import add_output_flags, emit, require_outputs
from mlir_prove.checker.results import Problem, Report
from mlir_prove.checker.usage import UsageError

_WORKER_MEMORY = 4 << 30


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [-- FLAGS...]"
    parser.set_defaults(tool_flags=[])
    add = parser.add_argument
    add("--tool", metavar="BIN", help="the compiler to run (mlir-opt)")
    add("--time", type=seconds, default=60, metavar="SECONDS", help="when to stop (60)")
    add("--programs", type=positive_integer, metavar="N", help="stop after N programs")
    add("--family", choices=ALL_FAMILIES, action="append", help="generate only such programs")
    paths: dict[str, Any] = {"type": Path, "action": "append", "default": [], "metavar": "PATH"}
    add("--mutate", **paths, help="mutate the tests in this file or folder")
    add("--draw", action="store_true", help="draw pipelines and options, from FLAGS if given")
    add("--known", **paths, help="skip faults like the specs or findings in this file or folder")
    add("--out", type=Path, default="findings", metavar="FOLDER", help="where to save (findings)")
    add("--resume", action="store_true", help="go on from where this campaign stopped in --out")
    add_workers_flag(parser)
    add_check_flags(parser)
    add_output_flags(parser)


def run(arguments: Namespace) -> int:
    options, out = options_of(arguments), arguments.out
    if not (arguments.tool_flags or arguments.draw or arguments.mutate):
        raise UsageError(
            "name the passes after '--', as in 'mlir-prove fuzz -- --canonicalize', or use --draw"
        )
    load_plugins(options.plugins)
    # Symbolising a stack makes a crash five times slower, and shrinking one causes dozens.
    os.environ.setdefault("LLVM_DISABLE_SYMBOLIZATION", "1")
    tool = find_tool(arguments.tool, max(options.timeout, 10))
    require_outputs(arguments, [*options.plugins, Path(tool.path), *arguments.mutate])
    began, plan = processor_seconds(), _plan(arguments, tool)
    try:
        plan.routes if plan.draws else tool.run(plan.flags)
    except ToolFailure as failure:
        problem = Problem(tool.name, str(failure), is_compiler_failure=True)
        return _finish(Report(errors=(problem,)), arguments)
    out.mkdir(parents=True, exist_ok=True)
    known = read_known([*arguments.known, *[out] * arguments.resume])
    name, earlier = _name(plan, arguments.mutate), read_progress(out)
    progress = earlier.get(name, Progress()) if arguments.resume else Progress()
    began -= progress.processor_seconds
    folders: dict[int, Path] = {}

    def keep(group: Group) -> None:
        folders[group.number] = findings.save(group, tool.name, out)
        print(f"program {group.number}: {folders[group.number]}", file=sys.stderr)

    def note_progress() -> None:
        progress.processor_seconds = round(processor_seconds() - began, 2)
        save_progress(out, name, progress)

    # Loaded here, the engines are shared by each new worker.
    load_engines()
    examiner = Examiner(tool, Settings(options, memory=_WORKER_MEMORY))
    campaign = Campaign(plan, examiner, time.monotonic() + arguments.time, keep, known, progress)
    is_interrupted = False
    try:
        campaign.run(arguments.programs, arguments.workers, note_progress)
    except KeyboardInterrupt:
        is_interrupted = True
    note_progress()
    code = _finish(findings.report(campaign, folders), arguments)
    return INTERRUPTED if is_interrupted else code


def _plan(arguments: Namespace, tool: Tool) -> Plan:
    flags, draws = tuple(arguments.tool_flags), arguments.draw
    if arguments.mutate and arguments.family and not draws:
        raise UsageError("--mutate generates no programs, so --family needs --draw")
    named = arguments.family or (ALL_FAMILIES if draws and not flags else FAMILIES)
    families = tuple(name for name in ALL_FAMILIES if name in named)
    samples = read_samples(arguments.mutate, needs_runs=not (flags or draws))
    return Plan(tool, arguments.seed, families, flags, draws, samples)


def _name(plan: Plan, mutated: Sequence[Path]) -> str:
    """All that decides which programs and passes a campaign tries."""
    words = [plan.tool.name, f"--seed={plan.seed}", *[f"--family={f}" for f in plan.families]]
    words += [f"--mutate={path.resolve()}" for path in mutated] + ["--draw"] * plan.draws
    return shlex.join([*words, "--", *plan.flags])


def _finish(report: Report, arguments: Namespace) -> int:
    emit(report, arguments)
    return report.exit_code()
