"""Running the specs of a command: what each comes to, and the report on them all."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import evolve, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Problem, Report, Result, Verdict
from mlir_prove.checker.specs.checking import Outcome, check_spec, outcome_of
from mlir_prove.checker.specs.files import read_specs, spec_files
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.ir.errors import InputError

# The search for a precondition may take as long as so many checks.
SUGGESTION_TIMEOUTS = 6

Finding = Outcome | Problem


@frozen
class Request:
    """`name` picks the specs of that name."""

    paths: Sequence[Path]
    options: Options
    name: str | None = None
    suggests: bool = False

    def specs(self) -> list[Spec | Problem]:
        return [spec for file in spec_files(self.paths) for spec in self.specs_in(file)]

    def specs_in(self, file: Path) -> list[Spec | Problem]:
        return [
            Problem.of(spec) if isinstance(spec, InputError) else spec
            for spec in read_specs(file, self.options)
            if isinstance(spec, InputError) or self.name in (None, spec.name, f"@{spec.name}")
        ]

    def finding(self, spec: Spec, kept: Result | None = None) -> Finding:
        """`kept` is the spec's result from an earlier run."""
        try:
            outcome = outcome_of(spec, kept) if kept else check_spec(spec)
            if not self.suggests or outcome.result.verdict is not Verdict.REFUTED:
                return outcome
            from mlir_prove.checker.specs.suggest.search import suggest

            seconds = spec.directives.options.timeout * SUGGESTION_TIMEOUTS
            return evolve(outcome, was_searched=True, suggestion=suggest(spec, seconds))
        except InputError as error:
            return Problem.of(error)


def report_on(findings: Iterable[Finding]) -> Report:
    """A result fails the report just if it is not the expected one."""
    results, errors = [], []
    for finding in findings:
        if isinstance(finding, Problem):
            errors.append(finding)
            continue
        result, fits = finding.result, finding.is_as_expected
        notes = [*result.notes, f"expected {finding.expected}"]
        if finding.suggestion:
            notes.append(f"suggested precondition: {finding.suggestion.condition}")
        is_known = fits and Report().fails(result)
        results.append(evolve(result, notes=tuple(notes), known=is_known, weakened=not fits))
    return Report(tuple(results), tuple(errors))


def exit_code(findings: Sequence[Finding]) -> int:
    if any(isinstance(finding, Outcome) and not finding.is_as_expected for finding in findings):
        return 1
    return 2 if any(isinstance(finding, Problem) for finding in findings) else 0
