"""What a call from Python gives."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, TextIO

from attrs import evolve

from mlir_prove.checker.results import REQUIREMENTS, Problem, Report, Result
from mlir_prove.ir.errors import InputError, Position, Source


class Results(list[Result]):
    """A list that prints as the command's report."""

    def __init__(self, report: Report, write: Callable[[TextIO], None] | None = None) -> None:
        super().__init__(report.results)
        self._report, self._write = report, write

    def require(self, weakest: Literal["proved", "bounded", "tested", "none"] = "tested") -> None:
        """Raises `AssertionError` with the report, if the command would fail under `--require`."""
        __tracebackhide__ = True
        if weakest not in REQUIREMENTS:
            raise ValueError(f"the weakest verdict must be one of {', '.join(REQUIREMENTS)}")
        report = evolve(self._report, required=REQUIREMENTS[weakest])
        if report.exit_code():
            raise AssertionError(f"not all results pass:\n{_printed(report, self._write)}")

    def __repr__(self) -> str:
        return _printed(self._report, self._write)


def results_of(report: Report, write: Callable[[TextIO], None] | None = None) -> Results:
    """Raises what the report has for errors."""
    for problem in report.errors:
        if not problem.is_compiler_failure:
            raise _error(problem)
    if report.errors:
        raise RuntimeError(_printed(report, write))
    return Results(report, write)


def _error(problem: Problem) -> InputError:
    position = Position(Source(problem.file, ""), problem.line or 1, problem.column or 1)
    return InputError(problem.message, position)


def _printed(report: Report, write: Callable[[TextIO], None] | None) -> str:
    from mlir_prove.checker.reports import text

    (write or partial(text.write, report))(stream := io.StringIO())
    return stream.getvalue().rstrip()


def report_of(findings: Iterable[object]) -> Report:
    findings = list(findings)
    results = tuple([found for found in findings if isinstance(found, Result)])
    return Report(results, tuple([found for found in findings if isinstance(found, Problem)]))
