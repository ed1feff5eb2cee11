"""Check spec files against the verdicts that they expect."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.flags import add_check_flags, add_workers_flag, options_of
from checker.output import add_output_flags, emit
from checker.reports import files
from checker.results import Problem
from checker.specs.display import write_findings, write_totals
from checker.specs.request import Request, exit_code, report_on
from checker.usage import UsageError
from semantics import plugins


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help=".mlir or .rule files, or folders")
    add("--function", metavar="NAME", help="check only the rule of this name")
    add("--suggest", action="store_true", help="look for a precondition for each refuted spec")
    add("--watch", action="store_true", help="check again what changes, until interrupted")
    add_workers_flag(parser)
    add_check_flags(parser)
    add_output_flags(parser)


def run(arguments: Namespace) -> int:
    request = Request(arguments.paths, options_of(arguments), arguments.function, arguments.suggest)
    for plugin in request.options.plugins:
        plugins.load_file(plugin)
    if arguments.watch:
        return _watch(request, arguments)
    findings = request.findings(arguments.workers)
    if not findings:
        message = f"there is no spec @{arguments.function.lstrip('@')}"
        findings = [Problem(str(arguments.paths[0]), message)]
    if arguments.format == "text":
        write_findings(findings, sys.stdout)
        write_totals(findings, sys.stdout)
        files.write(report_on(findings), arguments)
    else:
        emit(report_on(findings), arguments)
    return exit_code(findings)


def _watch(request: Request, arguments: Namespace) -> int:
    from checker.specs.watch import Watcher

    if arguments.format != "text" or any(vars(arguments).get(n) for n in ("html", "reproducer")):
        raise UsageError("--watch prints text, and writes no other report")
    for path in request.paths:
        if not path.exists():
            raise UsageError(f"cannot watch {path}: there is no such file or folder")
    Watcher(request, sys.stdout).run()
    return 0
