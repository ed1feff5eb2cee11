"""Whether a run of specs passes: by what each expects, by `--require`, and by the baseline."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from mlir_prove.checker.baseline import Baseline
from mlir_prove.checker.results import Problem, Report, Result
from mlir_prove.checker.specs.checking import Outcome
from mlir_prove.checker.specs.request import Finding


def plain_report(findings: Sequence[Finding]) -> Report:
    """For a baseline. An expected fault gets no entry, since one would excuse its loss."""
    results = [
        evolve(found.result, advisory=found.is_as_expected and not found.should_hold)
        for found in findings
        if isinstance(found, Outcome)
    ]
    return Report(tuple(results), tuple(found for found in findings if isinstance(found, Problem)))


def with_baseline(findings: Sequence[Finding], baseline: Baseline) -> list[Finding]:
    report = baseline.applied_to(plain_report(findings))
    results, errors = iter(report.results), iter(report.errors)

    def marked(outcome: Outcome, result: Result) -> Outcome:
        is_excused = result.known and not outcome.passes
        return evolve(outcome, result=evolve(result, known=is_excused, advisory=False))

    return [marked(f, next(results)) if isinstance(f, Outcome) else next(errors) for f in findings]


def report_on(findings: Iterable[Finding]) -> Report:
    """A result fails the report just if its outcome does not pass."""
    results, errors = [], []
    for finding in findings:
        if isinstance(finding, Problem):
            errors.append(finding)
            continue
        result = finding.result
        notes = [*result.notes, *finding.demands]
        notes += [f"suggested {found.kind}: {found.condition}" for found in finding.suggestions]
        if finding.interruption:
            notes.append(f"the search for suggestions stopped: {finding.interruption}")
        is_known = result.known or (finding.passes and Report().fails(result))
        results.append(
            evolve(result, notes=tuple(notes), known=is_known, weakened=not finding.passes)
        )
    return Report(tuple(results), tuple(errors))


def exit_code(findings: Sequence[Finding]) -> int:
    failing = [found for found in findings if isinstance(found, Outcome) and not found.passes]
    if any(not outcome.is_as_expected for outcome in failing):
        return 1
    if any(isinstance(found, Problem) and not found.known for found in findings):
        return 2
    return 3 if failing else 0
