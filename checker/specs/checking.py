"""Checking specs against the verdicts that they expect."""

import time
from pathlib import Path

from attrs import evolve, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.specs.files import read_specs
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.checker.specs.suggest.suggestion import Suggestion
from mlir_prove.ir.errors import InputError


@frozen
class Outcome:
    """`was_searched` says that suggestions were sought, and `interruption` why that ended early.

    `lacks` is the verdict that `--require` asks for, if the result is weaker.
    """

    result: Result
    expected: Verdict
    is_as_expected: bool
    was_searched: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    interruption: str | None = None
    lacks: Verdict | None = None

    @property
    def should_hold(self) -> bool:
        return self.expected.strength >= Verdict.TESTED.strength

    @property
    def passes(self) -> bool:
        result = self.result
        return result.known or (self.is_as_expected and not self.lacks and not result.weakened)

    @property
    def demands(self) -> list[str]:
        return [
            f"expected {self.expected}",
            *[f"--require asks for {self.lacks}"] * bool(self.lacks),
        ]

    def __str__(self) -> str:
        result = self.result
        details = "".join(f"; {text}" for text in (result.reason, *result.limits) if text)
        place = f"{result.before}:{result.line}"
        return f"{place}: {result.function} is {result.verdict}, expected {self.expected}{details}"


def check_spec(spec: Spec) -> Outcome:
    """Raises `InputError` if the spec's source is not valid."""
    started = time.monotonic()
    result = spec.check()
    return outcome_of(spec, evolve(result, seconds=time.monotonic() - started))


def outcome_of(spec: Spec, result: Result) -> Outcome:
    file, expected = spec.position.source.name, spec.directives.expected
    labelled = evolve(result, before=file, after=file, function=spec.name, line=spec.position.line)
    is_met = result.verdict is expected or (
        expected is Verdict.PROVED and spec.is_proved_by(result)
    )
    # These two state a limit of the checker, which a later release may lift.
    is_met |= (
        expected in (Verdict.BOUNDED, Verdict.UNSUPPORTED) and result.verdict is Verdict.PROVED
    )
    return Outcome(labelled, expected, is_met)


def held_to(required: Verdict | None, spec: Spec, outcome: Outcome) -> Outcome:
    """A spec that should hold must reach `required`. If it states no verdict, that is enough."""
    verdict = outcome.result.verdict
    if required is None or not outcome.should_hold or verdict.is_failure:
        return outcome
    lacks = required if verdict.strength < required.strength else None
    is_met = outcome.is_as_expected or not spec.directives.is_stated
    return evolve(outcome, is_as_expected=is_met, lacks=lacks)


def check_file(path: Path, options: Options | None = None) -> list[Outcome]:
    """Checks each spec of a file. Raises `InputError` at the first that cannot be read."""
    outcomes = []
    for spec in read_specs(path, options or Options()):
        if isinstance(spec, InputError):
            raise spec
        outcomes.append(check_spec(spec))
    return outcomes
