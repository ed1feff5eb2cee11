"""Positions in the input, and the errors that point at them."""

import re
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from mlir_prove.ir.types import Type


@frozen(eq=False)
class Source:
    name: str
    text: str = field(repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        """With one more, where a line after the last would start."""
        return [0, *[found.end() for found in re.finditer("\n", self.text)], len(self.text) + 1]


class Position(NamedTuple):
    """Lines and columns count from 1."""

    source: Source
    line: int
    column: int

    @property
    def line_text(self) -> str:
        text, starts, line = self.source.text, self.source.line_starts, self.line
        return text[starts[line - 1] : starts[line] - 1] if 0 < line < len(starts) else ""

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


class NoLayout(Exception):
    """The size of `type` in memory is not known."""

    def __init__(self, type: Type) -> None:
        super().__init__()
        self.type = type
