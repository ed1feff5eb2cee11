"""Checking specs against the verdicts that they expect."""

import time
from pathlib import Path

from attrs import evolve, frozen

from checker.options import Options
from checker.results import Result, Verdict
from checker.specs.files import read_specs
from checker.specs.spec import Spec
from ir.errors import InputError


@frozen
class Outcome:
    result: Result
    expected: Verdict
    is_as_expected: bool

    def __str__(self) -> str:
        result = self.result
        details = "".join(f"; {text}" for text in (result.reason, *result.limits) if text)
        place = f"{result.before}:{result.line}"
        return f"{place}: {result.function} is {result.verdict}, expected {self.expected}{details}"


def check_spec(spec: Spec) -> Outcome:
    """Raises `InputError` if the spec's source is not valid."""
    started = time.monotonic()
    result = spec.check()
    file = spec.position.source.name
    labelled = evolve(
        result,
        before=file,
        after=file,
        function=spec.name,
        line=spec.position.line,
        seconds=time.monotonic() - started,
    )
    return Outcome(labelled, spec.directives.expected, spec.is_met_by(result))


def check_file(path: Path, options: Options | None = None) -> list[Outcome]:
    """Checks each spec of a file. Raises `InputError` at the first that cannot be read."""
    outcomes = []
    for spec in read_specs(path, options or Options()):
        if isinstance(spec, InputError):
            raise spec
        outcomes.append(check_spec(spec))
    return outcomes
