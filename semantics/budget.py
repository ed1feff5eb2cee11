"""Budgets of work. Work is counted, never timed, so a busy machine changes no answer.

Amounts are nanoseconds of an idle core. `make bench` compares them with the time really taken.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from mlir_prove.semantics.errors import TooLarge

SECOND = 10**9


class OverBudget(Exception):
    """One step has used its budget. Others may go on."""


class OverLimit(Exception):
    """The whole check has used its budget."""


class _Meter:
    __slots__ = ("limit", "spent")

    def __init__(self) -> None:
        self.spent = 0
        self.limit: float = math.inf

    @property
    def left(self) -> float:
        return self.limit - self.spent

    def check(self) -> None:
        if self.spent >= self.limit:
            raise OverLimit


# Whatever does work adds to `METER.spent`.
METER = _Meter()


def _after(seconds: float) -> float:
    return METER.spent + int(seconds * SECOND) if seconds < math.inf else math.inf


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Budgets know nothing of this limit, so a higher one gives the same run, and then more."""
    outer, METER.limit = METER.limit, _after(seconds)
    try:
        yield
    finally:
        METER.limit = outer


class Budget:
    """It `ran_short` if it, or a share of it, ended some work that a larger one would let go on."""

    def __init__(self, seconds: float, owner: "Budget | None" = None) -> None:
        self.seconds, self.ran_short = seconds, False
        self._end, self._owner = _after(seconds), owner or self

    @property
    def remaining(self) -> float:
        """In seconds."""
        return (self._end - METER.spent) / SECOND

    @property
    def used(self) -> float:
        """At most all of it, so that what a larger budget leaves is never less."""
        return self.seconds - max(self.remaining, 0)

    def is_spent(self) -> bool:
        """Ask only where there is more to do."""
        METER.check()
        if METER.spent < self._end:
            return False
        self.falls_short()
        return True

    def falls_short(self) -> None:
        self._owner.ran_short = True

    def check(self) -> None:
        if self.is_spent():
            raise OverBudget

    def require_room(self, trips: int, seconds_each: float) -> None:
        """Refuses at once a loop that is far too long, such as one up to the largest index."""
        if trips * seconds_each > max(self.remaining, 1):
            self.falls_short()
            raise TooLarge(f"a loop of {trips} trips is too long to run")

    def share(self, fraction: float, most: float = math.inf) -> "Budget":
        """`most` keeps what should be quick from growing with the budget."""
        part = self.remaining * fraction
        return Budget(most) if most <= part else Budget(part, self._owner)

    def renewed(self, seconds: float) -> "Budget":
        """For work that is wasted if it is left half done."""
        return Budget(max(seconds, self.remaining), self._owner)
