"""Why a run can stop short."""

import math
import time

from mlir_prove.ir.errors import Position


class Unsupported(Exception):
    """Something in the input has no meaning here. `subject` names the op, type or attribute."""

    def __init__(self, subject: str, position: Position | None = None) -> None:
        super().__init__(subject, position)
        self.subject = subject
        self.position = position

    def __str__(self) -> str:
        place = f" at {self.position.source.name}:{self.position.line}" if self.position else ""
        return f"{self.subject}{place} is not supported"


class Inexpressible(Exception):
    """This way of modelling the function cannot express it. Another way may."""


class TooLarge(Exception):
    """The run would take more steps or memory than it is allowed."""


class Stopped(Exception):
    """In a concrete run, an external function did not return."""


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise OutOfTime

    def require_room(self, trips: int, seconds_each: float) -> None:
        """Refuses at once a loop that cannot end in time, such as one up to the largest index."""
        if trips * seconds_each > max(self.remaining, 1):
            raise TooLarge(f"a loop of {trips} trips cannot be run within the time limit")

    def share(self, fraction: float, most: float = math.inf) -> "Deadline":
        """`most` keeps a step that should be quick from growing with a generous time limit."""
        return Deadline(min(self.remaining * fraction, most))
