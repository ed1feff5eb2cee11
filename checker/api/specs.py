"""The one place where the Python entry points meet `checker.specs`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TextIO

from mlir_prove.checker.api.results import Results, report_of, results_of
from mlir_prove.checker.api.running import OneWorker, plugin_problems
from mlir_prove.checker.batch.checks import Settings
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Problem
from mlir_prove.checker.specs.display import write_findings, write_totals
from mlir_prove.checker.specs.jobs import run_specs
from mlir_prove.checker.specs.judging import report_on
from mlir_prove.checker.specs.request import Finding, Request
from mlir_prove.ir.limits import long_integers


def check_specs(paths: Sequence[Path], options: Options, name: str | None) -> Results:
    request, settings = Request(paths, options, name), Settings(options, name)
    with long_integers():
        entries = request.specs()
    problems = plugin_problems(options) + [each for each in entries if isinstance(each, Problem)]
    if not entries:
        problems.append(Problem(str(paths[0]), request.why_empty))
    if problems:
        return results_of(report_of(problems))
    findings = run_specs(entries, request, settings, OneWorker().run)
    return results_of(report_on(findings), partial(_write, findings))


def _write(findings: Sequence[Finding], stream: TextIO) -> None:
    write_findings(findings, stream)
    write_totals(findings, stream)
