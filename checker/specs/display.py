"""What the `spec` command prints for a reader."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from attrs import evolve

from mlir_prove.checker.reports.counts import counted, tally
from mlir_prove.checker.reports.lines import Line, wrapped, write_lines
from mlir_prove.checker.reports.text import write_problem, write_result
from mlir_prove.checker.results import Problem, Verdict
from mlir_prove.checker.specs.checking import Outcome
from mlir_prove.checker.specs.request import Finding

# Beyond so many specs, those that are as expected are only counted.
_FEW_SPECS = 20


def write_findings(findings: Sequence[Finding], stream: TextIO) -> None:
    for finding in findings:
        if isinstance(finding, Problem):
            write_problem(finding, stream)
        elif len(findings) == 1 or not finding.passes:
            _write_in_full(finding, stream)
        elif len(findings) <= _FEW_SPECS or finding.was_searched or _is_limited(finding):
            write_lines(
                [_headline(finding), *_why_bounded(finding), *_suggestion_lines(finding)], stream
            )


def write_totals(findings: Sequence[Finding], stream: TextIO) -> None:
    outcomes = [finding for finding in findings if isinstance(finding, Outcome)]
    failing = [outcome for outcome in outcomes if not outcome.passes]
    counts = {
        "not as expected": sum(not outcome.is_as_expected for outcome in failing),
        "weaker than --require": sum(bool(outcome.lacks) for outcome in failing),
        "weaker than the baseline": sum(outcome.result.weakened for outcome in failing),
        "in the baseline": sum(outcome.result.known for outcome in outcomes),
    }
    parts = []
    if outcomes:
        verdicts = tally(
            evolve(outcome.result, known=False, weakened=False) for outcome in outcomes
        )
        parts.append(f"{counted(len(outcomes), 'spec')}: {verdicts}")
        parts += [f"{n} {text}" for text, n in counts.items() if n] or ["all as expected"]
    if errors := len(findings) - len(outcomes):
        parts.append(counted(errors, "error"))
    write_lines(wrapped("; ".join(parts), ""), stream)


def _is_limited(outcome: Outcome) -> bool:
    """It passes, but with less than it expects."""
    return outcome.expected is Verdict.PROVED and outcome.result.verdict is Verdict.BOUNDED


def _indented(texts: Sequence[str], depth: int) -> list[Line]:
    return [[" " * depth, text] for text in texts]


def _headline(outcome: Outcome) -> Line:
    result = outcome.result
    limits = f": {'; '.join(result.limits)}" if result.limits else ""
    assumed = f", assuming {', '.join(result.assumptions)}" if result.assumptions else ""
    place = f" @{result.function} ({result.before}:{result.line})"
    known = ", in the baseline" * result.known
    return [(result.verdict, "bold" if known else "bold green"), place, limits, assumed, known]


def _why_bounded(outcome: Outcome) -> Iterable[Line]:
    result = outcome.result
    return (
        wrapped(result.reason, "  ") if result.reason and result.verdict is Verdict.BOUNDED else ()
    )


def _write_in_full(outcome: Outcome, stream: TextIO) -> None:
    result = outcome.result
    notes = outcome.demands[outcome.is_as_expected :]
    shown = evolve(result, notes=(*notes, *result.notes), ir_before=None, ir_after=None)
    write_result(shown, stream)
    lines: list[Line] = []
    if result.ir_before and result.ir_after:
        instance = f"{result.ir_before}\n{result.ir_after.replace('@src', '@tgt', 1)}"
        lines += [[("  smallest failing instance", "bold")]]
        lines += [*_indented(instance.split("\n"), 4), []]
    write_lines([*lines, *_suggestion_lines(outcome)], stream)


def _suggestion_lines(outcome: Outcome) -> Iterator[Line]:
    for found in outcome.suggestions:
        yield [(f"  suggested {found.kind}: ", "bold"), found.meaning]
        yield [f"    {found.advice}:"]
        yield from _indented(found.lines, 6)
        details = [*found.result.limits, *[f"assuming {a}" for a in found.result.assumptions]]
        aside = f" ({'; '.join(details)})" if details else ""
        yield [f"    the verdict is then {found.result.verdict}{aside}"]
        if found.example:
            yield from wrapped(found.example, "    it still applies, such as where ", "      ")
        if found.needs_tiny_extents:
            yield ["    it seems to need an extent of 0 or 1, so the rewrite itself may be wrong"]
    if outcome.interruption:
        yield from wrapped(outcome.interruption, "  the search for suggestions stopped: ", "    ")
    elif outcome.was_searched and not outcome.suggestions:
        yield ["  no simple precondition or flag was found that makes it hold"]
