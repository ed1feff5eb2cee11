"""The answers of a check, as plain data."""

from enum import StrEnum
from typing import TYPE_CHECKING

from attrs import field, frozen

from ir.errors import InputError

if TYPE_CHECKING:
    from checker.counterexample import Counterexample


class Verdict(StrEnum):
    """From the worst to the best."""

    INVALID = "invalid"
    REFUTED = "refuted"
    UNSUPPORTED = "unsupported"
    UNKNOWN = "unknown"
    VACUOUS = "vacuous"
    TESTED = "tested"
    BOUNDED = "bounded"
    PROVED = "proved"

    @property
    def strength(self) -> int:
        return list(Verdict).index(self)

    @property
    def is_failure(self) -> bool:
        return self in (Verdict.INVALID, Verdict.REFUTED)


@frozen(kw_only=True)
class Result:
    """The verdict on one function. `line` is the function's line in `before`.

    `unchanged` says that a pass left the function alone, and `known` that the baseline expects this
    verdict. `ir_before` and `ir_after` hold the IR around the guilty pass.
    """

    verdict: Verdict
    reason: str | None = None
    assumptions: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    counterexample: "Counterexample | None" = None
    before: str = ""
    after: str = ""
    function: str = ""
    line: int | None = None
    pass_name: str | None = None
    unsupported: str | None = None
    unchanged: bool = False
    known: bool = False
    ir_before: str | None = None
    ir_after: str | None = None
    seconds: float = field(default=0.0, eq=False)


@frozen
class Problem:
    """An input that could not be read or checked. `source_line` is the text of that line."""

    file: str
    message: str
    line: int | None = None
    column: int | None = None
    source_line: str | None = None
    is_compiler_failure: bool = False

    @staticmethod
    def of(error: InputError) -> "Problem":
        at = error.position
        return Problem(at.source.name, error.message, at.line, at.column, at.line_text)


@frozen
class Report:
    """`summary` holds closing lines for a reader."""

    results: tuple[Result, ...] = ()
    errors: tuple[Problem, ...] = ()
    summary: tuple[str, ...] = ()

    def exit_code(self, required: Verdict = Verdict.TESTED) -> int:
        if any(result.verdict.is_failure for result in self.results):
            return 1
        if any(not error.is_compiler_failure for error in self.errors):
            return 2
        if self.errors:
            return 4
        return 3 if any(r.verdict.strength < required.strength for r in self.results) else 0
