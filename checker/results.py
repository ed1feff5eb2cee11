"""The answers of a check, as plain data."""

from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from mlir_prove.ir.errors import InputError

if TYPE_CHECKING:
    from mlir_prove.checker.counterexample import Counterexample

# What is `unsupported` where no convention relates two signatures.
NEW_SIGNATURE = "a changed signature"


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

    @property
    def is_unchecked(self) -> bool:
        return self in (Verdict.UNSUPPORTED, Verdict.UNKNOWN, Verdict.VACUOUS)


# The weakest verdict that passes. Only wrong code is weaker than `unsupported`.
REQUIREMENTS = {
    "proved": Verdict.PROVED,
    "bounded": Verdict.BOUNDED,
    "tested": Verdict.TESTED,
    "none": Verdict.UNSUPPORTED,
}


@frozen(kw_only=True, repr=False)
class Result:
    """The verdict on one function. `line` is the function's line in `before`.

    `unchanged` says that a pass left the function alone. `ir_before` and `ir_after` hold the IR
    around the guilty pass. A verdict is `known` if the baseline has it or a worse one, and
    `weakened` if the baseline has a better one.

    `steps` numbers the first and the last pass that it covers. `required` is its test's own
    `--require`. It is `advisory` if other results already decide whether the run fails.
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
    weakened: bool = False
    ir_before: str | None = None
    ir_after: str | None = None
    steps: tuple[int, int] | None = None
    required: Verdict | None = None
    advisory: bool = False
    seconds: float = field(default=0.0, eq=False)

    @property
    def is_judged(self) -> bool:
        """Whether `--require` and the baseline apply to it."""
        return not self.advisory and (self.verdict.is_failure or not self.unchanged)

    def __repr__(self) -> str:
        """All that the command would say of it, so that a failing assert explains itself."""
        text = import_module("mlir_prove.checker.reports.text")
        return str(text.plain(evolve(self, known=False, weakened=False))).rstrip()


@frozen
class Problem:
    """An input that could not be read or checked. `source_line` is the text of that line."""

    file: str
    message: str
    line: int | None = None
    column: int | None = None
    source_line: str | None = None
    is_compiler_failure: bool = False
    known: bool = False

    @staticmethod
    def of(error: InputError) -> "Problem":
        at = error.position
        return Problem(at.source.name, error.message, at.line, at.column, at.line_text)

    @staticmethod
    def of_file(error: InputError) -> "Problem":
        """A file that could not be read has a line only if some of it was."""
        source = error.position.source
        return Problem.of(error) if source.text else Problem(source.name, error.message)


@frozen
class Skip:
    """A RUN line or a chunk that is not checked. `opted_out` says that the test asked for that."""

    file: str
    line: int
    reason: str
    opted_out: bool = False


@frozen
class Report:
    """`summary` holds closing lines for a reader. `passes` are those of one pipeline, by number."""

    results: tuple[Result, ...] = ()
    errors: tuple[Problem, ...] = ()
    summary: tuple[str, ...] = ()
    required: Verdict = Verdict.TESTED
    skipped: tuple[Skip, ...] = ()
    passes: tuple[tuple[int, str], ...] = ()

    def falls_short(self, result: Result) -> bool:
        return result.verdict.strength < (result.required or self.required).strength

    def fails(self, result: Result) -> bool:
        """Whether `result` makes the exit code non-zero."""
        return (
            result.is_judged and not result.known and (result.weakened or self.falls_short(result))
        )

    def exit_code(self) -> int:
        failing = [result for result in self.results if self.fails(result)]
        errors = [error for error in self.errors if not error.known]
        if any(result.verdict.is_failure for result in failing):
            return 1
        if any(not error.is_compiler_failure for error in errors):
            return 2
        if errors:
            return 4
        return 3 if failing else 0
