"""Errors that point into a rule file."""

from mlir_prove.ir.errors import ParseError, Position, Source


class RuleError(Exception):
    """Something is wrong at `offset` of the file that is being read."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message, offset)
        self.message, self.offset = message, offset

    def located(self, file: Source) -> ParseError:
        return ParseError(self.message, position_at(file, self.offset))


def position_at(file: Source, offset: int) -> Position:
    line = file.text.count("\n", 0, offset) + 1
    return Position(file, line, offset - file.text.rfind("\n", 0, offset))
