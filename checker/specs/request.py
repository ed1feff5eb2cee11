"""Running the specs of a command: what each comes to, and the report on them all."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from attrs import evolve, frozen

from checker.batch.jobs import Call, Lost
from checker.batch.pool import hard_limit, run_jobs
from checker.options import Options
from checker.results import Problem, Report, Result, Verdict
from checker.specs.checking import Outcome, check_spec, outcome_of
from checker.specs.files import read_specs, spec_files
from checker.specs.spec import Spec
from ir.errors import InputError

# The search for a precondition may take as long as so many checks.
_SUGGESTION_TIMEOUTS = 6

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

    def finding(self, spec: Spec) -> Finding:
        try:
            outcome = check_spec(spec)
            if not self.suggests or outcome.result.verdict is not Verdict.REFUTED:
                return outcome
            from checker.suggest.search import suggest

            seconds = spec.directives.options.timeout * _SUGGESTION_TIMEOUTS
            return evolve(outcome, was_searched=True, suggestion=suggest(spec, seconds))
        except InputError as error:
            return Problem.of(error)

    def findings(self, workers: int) -> list[Finding]:
        """Each spec runs in a worker, so that one that hangs or crashes costs only itself."""
        entries = self.specs()
        specs = [entry for entry in entries if not isinstance(entry, Problem)]
        if len(specs) > 1:
            # Loaded once here, the engines are shared by all workers.
            import_module("checker.functions")
        calls = [Call(partial(self.finding, spec), self._most_seconds(spec)) for spec in specs]
        found = iter(run_jobs(calls, workers))
        return [
            entry if isinstance(entry, Problem) else _recovered(entry, next(found)[0])
            for entry in entries
        ]

    def _most_seconds(self, spec: Spec) -> float:
        checks = spec.instance_count
        checks += (_SUGGESTION_TIMEOUTS + 2 * checks + 3) * self.suggests
        # One more, for loading the engines.
        return hard_limit(spec.directives.options.timeout) * checks + 5


def _recovered(spec: Spec, found: Finding | Lost) -> Finding:
    if isinstance(found, Lost):
        lost = outcome_of(spec, Result(verdict=Verdict.UNKNOWN, reason=found.reason))
        return evolve(lost, is_as_expected=False)
    return found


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
