"""The report for a terminal."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from mlir_prove.checker.reports.lines import Line, pointed, wrapped, write_lines
from mlir_prove.checker.results import Problem, Report, Result, Verdict

# Beyond so many results, proved functions are only counted.
_FEW_RESULTS = 20

# In a batch, so many results of one inconclusive verdict are listed.
_MOST_INCONCLUSIVE = 25

_MOST_IR_LINES = 40


def write(report: Report, stream: TextIO) -> None:
    write_lines(_report_lines(report), stream)


def write_result(result: Result, stream: TextIO) -> None:
    write_lines(_result_lines(result, names_file=True), stream)


def write_problem(problem: Problem, stream: TextIO) -> None:
    write_lines(_problem_lines(problem), stream)


def plain(found: Result | Problem) -> str:
    """What a terminal would show, without colour, for a report in another format."""
    stream = io.StringIO()
    if isinstance(found, Result):
        write_result(found, stream)
    else:
        write_problem(found, stream)
    return stream.getvalue()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def tally(results: Iterable[Result]) -> str:
    """How many have each verdict, from the best down."""
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[v]} {v}" for v in reversed(Verdict) if counts[v])


def totals(results: Sequence[Result]) -> str:
    marks = {
        "unchanged by the pass": sum(result.unchanged for result in results),
        "in the baseline": sum(result.known for result in results),
    }
    aside = ", ".join(f"{count} {mark}" for mark, count in marks.items() if count)
    return f"{counted(len(results), 'function')}: {tally(results)}" + (
        f" ({aside})" if aside else ""
    )


def _report_lines(report: Report) -> Iterator[Line]:
    results = report.results
    is_batch = len(results) > _FEW_RESULTS
    names_files = bool(report.errors) or len({result.before for result in results}) > 1
    seen: Counter[Verdict] = Counter()
    for result in results:
        seen[result.verdict] += 1
        is_listed = result.verdict.is_failure or seen[result.verdict] <= _MOST_INCONCLUSIVE
        if not is_batch or result.weakened or (is_listed and result.verdict is not Verdict.PROVED):
            yield from _result_lines(result, names_files)
    for verdict, count in seen.items():
        if count > _MOST_INCONCLUSIVE and not verdict.is_failure and verdict is not Verdict.PROVED:
            yield [f"and {count - _MOST_INCONCLUSIVE} more {verdict}, which --format json lists"]
    for problem in report.errors:
        yield from _problem_lines(problem)
    closing = [totals(results)] if results else []
    if report.errors and (results or len(report.errors) > 1):
        closing.append(counted(len(report.errors), "error"))
    yield from wrapped("; ".join(closing), "", "  ")
    for entry in report.summary:
        for line in entry.split("\n"):
            yield [line]


def _style(verdict: Verdict) -> str:
    colour = "red" if verdict.is_failure else "green" if verdict is Verdict.PROVED else "yellow"
    return f"bold {colour}"


def _result_lines(result: Result, names_file: bool) -> Iterator[Line]:
    line = f":{result.line}" if result.line else ""
    details = [f"{result.before}{line}"] if names_file and result.before else []
    details += [f"pass {result.pass_name}"] if result.pass_name else []
    details += ["unchanged"] * result.unchanged + ["in the baseline"] * result.known
    details += ["weaker than the baseline"] * result.weakened
    head = f" @{result.function}" if result.function else ""
    head += f" ({', '.join(details)})" if details else ""
    (first,), *rest = wrapped(result.verdict + head, "", "    ")
    yield [(result.verdict, _style(result.verdict)), str(first).removeprefix(result.verdict)]
    yield from rest
    for paragraph in (result.reason or "").split("\n"):
        yield from wrapped(paragraph, "  ")
    yield from wrapped("; ".join(result.limits), "  limits: ")
    yield from wrapped(", ".join(result.assumptions), "  assuming: ")
    for note in result.notes:
        yield from wrapped(note, "  note: ")
    if result.counterexample is not None and not result.known:
        from mlir_prove.checker.reports.explanation import counterexample_lines

        yield from counterexample_lines(result.counterexample)
    if result.verdict.is_failure and not result.known:
        yield from _ir_lines("IR before the pass", result.ir_before)
        yield from _ir_lines("IR after the pass", result.ir_after)
        yield []


def _ir_lines(title: str, text: str | None) -> Iterator[Line]:
    if text:
        lines = text.rstrip().split("\n")
        yield [(f"  {title}", "bold")]
        for line in lines[:_MOST_IR_LINES]:
            yield ["    ", line if len(line) <= 96 else f"{line[:93]}..."]
        if len(lines) > _MOST_IR_LINES:
            yield [f"    and {len(lines) - _MOST_IR_LINES} more lines, which --format json has"]


def _problem_lines(problem: Problem) -> Iterator[Line]:
    place = ":".join(str(part) for part in (problem.file, problem.line, problem.column) if part)
    first, *rest = problem.message.rstrip().split("\n")
    yield [(f"{place}: " if place else "", "bold"), ("error: ", "bold red"), first]
    for line in rest:
        yield ["  ", line.expandtabs()]
    if problem.source_line and problem.column:
        yield from pointed(problem.source_line, problem.column, "  ")
