"""Why a run can stop short."""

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
