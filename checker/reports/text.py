"""The report for a terminal."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TextIO

from attrs import evolve

from mlir_prove.checker.reports.counts import alike, counted, tally, totals
from mlir_prove.checker.reports.lines import Line, pointed, style_of, wrapped, write_lines
from mlir_prove.checker.reports.passes import passes_of, table
from mlir_prove.checker.results import Problem, Report, Result, Verdict

# Beyond so many results, proved functions are only counted.
_FEW_RESULTS = 20

_MOST_MESSAGES = 15
_MOST_NAMES = 3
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


def plain_list(results: Sequence[Result]) -> str:
    """The same for many results, with each message once."""
    write_lines(_grouped_lines(results, partial(_names, names_file=True)), stream := io.StringIO())
    return stream.getvalue()


def _report_lines(report: Report) -> Iterator[Line]:
    results = report.results
    yield from _pipeline_lines(report) if report.passes else _listed_lines(report)
    for problem in report.errors:
        yield from _problem_lines(problem)
    closing = [totals(results)] if results else []
    if report.errors and (results or len(report.errors) > 1):
        closing.append(counted(len(report.errors), "error"))
    yield from wrapped("; ".join(closing), "", "  ")
    for entry in report.summary:
        for line in entry.split("\n"):
            yield [line]


def _listed_lines(report: Report) -> Iterator[Line]:
    """A few results are all shown. Of many, only what is wrong or has got weaker is."""
    results = report.results
    is_batch = len(results) > _FEW_RESULTS
    names_files = bool(report.errors) or len({result.before for result in results}) > 1
    rest = []
    for result in results:
        if result.verdict.is_failure or result.weakened:
            yield from _result_lines(result, names_files)
        elif result.verdict.is_unchecked and (is_batch or result.steps):
            # The totals count it, which is enough unless it is why the run fails.
            if report.fails(result):
                rest.append(result)
        elif not is_batch:
            yield from _result_lines(result, names_files)
        elif result.verdict is not Verdict.PROVED and not result.unchanged:
            rest.append(result)
    # The cut must not hide why the run fails.
    for fails in (True, False):
        chosen = [result for result in rest if report.fails(result) is fails]
        yield from _grouped_lines(chosen, partial(_names, names_file=names_files))


def _pipeline_lines(report: Report) -> Iterator[Line]:
    """The table has every verdict, so only what explains one follows it."""
    yield from table(report)
    rest = []
    for result in report.results:
        # A failure of several passes together keeps its IR only if none of them is guilty alone.
        is_repeat = result.steps and result.steps[0] < result.steps[1] and not result.ir_before
        has_message = result.reason or result.limits or result.assumptions or result.notes
        if result.weakened or (result.verdict.is_failure and not is_repeat):
            yield from _result_lines(result, names_file=False)
        elif has_message and not result.unchanged and not result.verdict.is_failure:
            rest.append(result)
    yield from _grouped_lines(rest, _names_and_passes)


def _grouped_lines(
    results: Sequence[Result], names: Callable[[Sequence[Result]], str]
) -> Iterator[Line]:
    groups = alike(results)
    for group in groups[:_MOST_MESSAGES]:
        first = group[0]
        yield from _head_lines(first.verdict, f" {names(group)}")
        reason = f"{first.unsupported} is not supported" if first.unsupported else first.reason
        limits = _few(["; ".join(result.limits) for result in group])
        yield from _message_lines(evolve(first, reason=reason, limits=(limits,)))
    if left := [result for group in groups[_MOST_MESSAGES:] for result in group]:
        yield [f"and more, which --format json lists: {tally(left)}"]


def _few(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _names(results: Sequence[Result], names_file: bool) -> str:
    """Each function once, however many passes met it."""
    firsts = {(r.before, r.line, r.function): r for r in reversed(results)}
    return _few([_name(firsts[r.before, r.line, r.function], names_file) for r in results])


def _names_and_passes(results: Sequence[Result]) -> str:
    return f"{_few([f'@{r.function}' for r in results if r.function])} ({passes_of(results)})"


def _name(result: Result, names_file: bool) -> str:
    line = f":{result.line}" if result.line else ""
    details = [f"{result.before}{line}"] if names_file and result.before else []
    details += [f"pass {result.pass_name}"] if result.pass_name else []
    details += ["unchanged"] * result.unchanged + ["in the baseline"] * result.known
    details += ["weaker than the baseline"] * result.weakened
    name = f"@{result.function}" if result.function else ""
    return f"{name} ({', '.join(details)})".lstrip() if details else name


def _head_lines(verdict: Verdict, head: str) -> Iterator[Line]:
    (first,), *rest = wrapped(verdict + head, "", "    ")
    yield [(verdict, style_of(verdict)), str(first).removeprefix(verdict)]
    yield from rest


def _message_lines(result: Result) -> Iterator[Line]:
    for paragraph in (result.reason or "").split("\n"):
        yield from wrapped(paragraph, "  ")
    yield from wrapped("; ".join(result.limits), "  limits: ")
    yield from wrapped(", ".join(result.assumptions), "  assuming: ")
    for note in result.notes:
        yield from wrapped(note, "  note: ")


def _result_lines(result: Result, names_file: bool) -> Iterator[Line]:
    yield from _head_lines(result.verdict, f" {_name(result, names_file)}")
    yield from _message_lines(result)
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
