"""Check spec files against the verdicts that they expect."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from mlir_prove.checker.baseline import Baseline
from mlir_prove.checker.batch.runner import INTERRUPTION, Runner, add_scale_flags
from mlir_prove.checker.batch.suite import INTERRUPTED
from mlir_prove.checker.flags import add_check_flags, add_require_flag, load_plugins, options_of
from mlir_prove.checker.output import add_output_flags, emit
from mlir_prove.checker.reports import files
from mlir_prove.checker.results import Problem
from mlir_prove.checker.specs.display import write_findings, write_totals
from mlir_prove.checker.specs.files import spec_files
from mlir_prove.checker.specs.jobs import run_specs
from mlir_prove.checker.specs.judging import exit_code, plain_report, report_on, with_baseline
from mlir_prove.checker.specs.pdll import Compiler
from mlir_prove.checker.specs.request import Request
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.checker.storage import is_among
from mlir_prove.checker.usage import UsageError


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help=".mlir, .rule or .pdll files, or folders",
    )
    add("--function", metavar="NAME", help="check only the spec of this name")
    add(
        "--suggest", action="store_true", help="look for a condition or flags for each refuted spec"
    )
    add("--watch", action="store_true", help="check again what changes, until interrupted")
    add("--tool", default=Compiler().tool, metavar="BIN", help="compiles PDLL (mlir-pdll)")
    add(
        "-I",
        dest="includes",
        type=Path,
        action="append",
        default=[],
        metavar="FOLDER",
        help="where PDLL's #include looks",
    )
    add_check_flags(parser)
    add_output_flags(parser)
    group = parser.add_argument_group("passing and failing")
    add_require_flag(group, default=None)
    add = group.add_argument
    add("--baseline", type=Path, metavar="FILE", help="fail only on what is new or weaker")
    add("--update-baseline", action="store_true", help="record this run in the baseline")
    add_scale_flags(parser)


def run(arguments: Namespace) -> int:
    options, name = options_of(arguments), arguments.function
    compiler = Compiler(arguments.tool, tuple(arguments.includes))
    request = Request(
        arguments.paths, options, name, arguments.suggest, arguments.require, compiler
    )
    load_plugins(options.plugins)
    if arguments.update_baseline and not arguments.baseline:
        raise UsageError("--update-baseline needs --baseline FILE")
    if arguments.watch:
        return _watch(request, arguments)
    inputs = [*spec_files(request.paths), *options.plugins, *filter(None, [arguments.baseline])]
    if arguments.html and is_among(arguments.html, inputs):
        raise UsageError(f"{arguments.html} is an input, and would be replaced; write elsewhere")
    baseline = arguments.baseline and Baseline(
        arguments.baseline, may_be_new=arguments.update_baseline
    )
    entries = request.specs()
    runner = Runner(arguments, _plugins_of(entries))
    findings = run_specs(runner.share_of(entries), request, runner.settings, runner.run)
    complaint = INTERRUPTION if runner.is_interrupted else None
    if not entries:
        complaint = request.why_empty
    if baseline:
        if arguments.update_baseline and not complaint:
            baseline.update(plain_report(findings), partly=runner.is_sharded or bool(name))
        findings = with_baseline(findings, baseline)
    if complaint:
        findings.append(Problem(str(arguments.paths[0]), complaint))
    if arguments.format == "text":
        write_findings(findings, sys.stdout)
        write_totals(findings, sys.stdout)
        files.write(report_on(findings), arguments, inputs)
    else:
        emit(report_on(findings), arguments, inputs)
    return INTERRUPTED if runner.is_interrupted else exit_code(findings)


def _plugins_of(entries: Sequence[Spec | Problem]) -> list[Path]:
    """A plugin stays loaded in its worker, so any verdict may lean on any spec's plugin."""
    options = [entry.directives.options for entry in entries if not isinstance(entry, Problem)]
    return sorted({file for given in options for file in given.plugins if file.is_file()})


def _watch(request: Request, arguments: Namespace) -> int:
    from mlir_prove.checker.specs.watch import Watcher

    if arguments.format != "text" or arguments.html or arguments.reproducer:
        raise UsageError("--watch prints text, and writes no other report")
    if arguments.cache or arguments.scheduler or arguments.shard != (1, 1):
        raise UsageError("--watch checks in one process, with no --cache, --shard or --scheduler")
    if arguments.baseline:
        raise UsageError("--watch shows each verdict as it is, with no --baseline")
    for path in request.paths:
        if not path.exists():
            raise UsageError(f"cannot watch {path}: there is no such file or folder")
    Watcher(request, sys.stdout).run()
    return 0
