"""Check spec files against the verdicts that they expect."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from mlir_prove.checker.batch.runner import INTERRUPTION, Runner, add_scale_flags
from mlir_prove.checker.batch.suite import INTERRUPTED
from mlir_prove.checker.flags import add_check_flags, load_plugins, options_of
from mlir_prove.checker.output import add_output_flags, emit
from mlir_prove.checker.reports import files
from mlir_prove.checker.results import Problem
from mlir_prove.checker.specs.display import write_findings, write_totals
from mlir_prove.checker.specs.jobs import SpecCheck
from mlir_prove.checker.specs.request import Finding, Request, exit_code, report_on
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.checker.usage import UsageError


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help=".mlir or .rule files, or folders")
    add("--function", metavar="NAME", help="check only the rule of this name")
    add("--suggest", action="store_true", help="look for a precondition for each refuted spec")
    add("--watch", action="store_true", help="check again what changes, until interrupted")
    add_check_flags(parser)
    add_output_flags(parser)
    add_scale_flags(parser)


def run(arguments: Namespace) -> int:
    request = Request(arguments.paths, options_of(arguments), arguments.function, arguments.suggest)
    load_plugins(request.options.plugins)
    if arguments.watch:
        return _watch(request, arguments)
    entries = request.specs()
    if not entries:
        message = f"there is no spec @{arguments.function.lstrip('@')}"
        entries = [Problem(str(arguments.paths[0]), message)]
    runner = Runner(arguments, _plugins_of(entries))
    findings = _findings(runner.share_of(entries), request, runner)
    if runner.is_interrupted:
        findings.append(Problem(str(arguments.paths[0]), INTERRUPTION))
    if arguments.format == "text":
        write_findings(findings, sys.stdout)
        write_totals(findings, sys.stdout)
        files.write(report_on(findings), arguments)
    else:
        emit(report_on(findings), arguments)
    return INTERRUPTED if runner.is_interrupted else exit_code(findings)


def _plugins_of(entries: Sequence[Spec | Problem]) -> list[Path]:
    """A plugin stays loaded in its worker, so any verdict may lean on any spec's plugin."""
    options = [entry.directives.options for entry in entries if not isinstance(entry, Problem)]
    return sorted({file for given in options for file in given.plugins if file.is_file()})


def _findings(entries: Sequence[Spec | Problem], request: Request, runner: Runner) -> list[Finding]:
    specs = [entry for entry in entries if not isinstance(entry, Problem)]
    checked = iter(runner.run([SpecCheck(spec, request, runner.settings) for spec in specs]))
    groups = [[entry] if isinstance(entry, Problem) else next(checked) for entry in entries]
    return [found for group in groups for found in group]


def _watch(request: Request, arguments: Namespace) -> int:
    from mlir_prove.checker.specs.watch import Watcher

    if arguments.format != "text" or arguments.html or arguments.reproducer:
        raise UsageError("--watch prints text, and writes no other report")
    if arguments.cache or arguments.scheduler or arguments.shard != (1, 1):
        raise UsageError("--watch checks in one process, with no --cache, --shard or --scheduler")
    for path in request.paths:
        if not path.exists():
            raise UsageError(f"cannot watch {path}: there is no such file or folder")
    Watcher(request, sys.stdout).run()
    return 0
