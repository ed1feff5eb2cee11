"""Positions in the input, and the errors that point at them."""

from typing import NamedTuple

from attrs import field, frozen


@frozen(eq=False)
class Source:
    name: str
    text: str = field(repr=False)


class Position(NamedTuple):
    """Lines and columns count from 1."""

    source: Source
    line: int
    column: int

    @property
    def line_text(self) -> str:
        lines = self.source.text.split("\n", self.line)
        return lines[self.line - 1] if self.line <= len(lines) else ""

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


NOWHERE = Position(Source("<generated>", ""), 1, 1)


class InputError(Exception):
    """Something is wrong with the input at `position`."""

    def __init__(self, message: str, position: Position) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"{self.position}: {self.message}"


class ParseError(InputError):
    """The text is not MLIR."""


class InvalidIR(InputError):
    """The text is well formed but breaks a rule of the IR."""
