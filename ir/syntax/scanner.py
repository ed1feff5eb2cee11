"""A cursor over MLIR text. What a token is depends on the op being read, so readers ask for one."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import TypeVar

from mlir_prove.ir.errors import InvalidIR, ParseError, Position, Source
from mlir_prove.ir.limits import MAX_BRACKET_NESTING
from mlir_prove.ir.syntax.literals import BadLiteral, integer_value, string_value

T = TypeVar("T")

# Groups repeat in `(?>...)`: before Python 3.11.5, a possessive repeat of one can end wrongly.
STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
COMMENT = r"//[^\n]*"
BLANKS = rf"(?>(?:[ \t\n]+|{COMMENT})*)"
WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")
NAME = r"(?:[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*)"
QUOTED = re.compile(STRING)
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}

_BLANK = re.compile(BLANKS)
_INTEGER = re.compile(r"-?(?:0x[0-9a-fA-F]+|[0-9]+)")
# The brackets of a constant's elements are passed in one step, as there can be millions.
_UP_TO_BRACKET = re.compile(
    rf'(?>(?:[^<>()\[\]{{}}"/-]++|{STRING}|{COMMENT}|->|<=|[-/]'
    r'|(?<=[^\w$.#!-]dense)<[^<>"/{}]*+(?<!-)>)*)'
)


def is_balanced(text: str) -> bool:
    waiting = []
    for mark in re.findall(r"->|[][(){}<>]", text):
        if mark in CLOSERS:
            waiting.append(CLOSERS[mark])
        elif mark != "->" and (not waiting or waiting.pop() != mark):
            return False
    return not waiting


class Scanner:
    """`offset` is where the next token starts, and `end` is where the last one ended."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.deepest_bracket = 0
        self.move_to(0)

    def move_to(self, end: int) -> None:
        self.end = end
        blank = _BLANK.match(self.text, end)
        self.offset = blank.end() if blank else end

    def position(self, offset: int) -> Position:
        line = bisect_right(starts := self.source.line_starts, offset)
        return Position(self.source, line, offset - starts[line - 1] + 1)

    def error(self, message: str, offset: int | None = None) -> ParseError:
        return ParseError(message, self.position(self.offset if offset is None else offset))

    def invalid(self, message: str, offset: int) -> InvalidIR:
        return InvalidIR(message, self.position(offset))

    def expected(self, what: str) -> ParseError:
        """What is missing at the end of a line is reported there, not on the next line."""
        return self.error(f"expected {what}", self.end if self.at_line_start() else self.offset)

    def at_line_start(self) -> bool:
        return self.text.find("\n", self.end, self.offset) >= 0

    def at_end(self) -> bool:
        return self.offset >= len(self.text)

    def at(self, prefix: str | tuple[str, ...]) -> bool:
        return self.text.startswith(prefix, self.offset)

    def accept(self, punctuation: str) -> bool:
        if found := self.text.startswith(punctuation, self.offset):
            self.move_to(self.offset + len(punctuation))
        return found

    def expect(self, punctuation: str) -> None:
        if not self.accept(punctuation):
            raise self.expected(f"'{punctuation}'")

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.offset)

    def take(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        found = pattern.match(self.text, self.offset)
        if found is None:
            raise self.expected(what)
        self.move_to(found.end())
        return found

    def next_word(self) -> str:
        found = WORD.match(self.text, self.offset)
        return found[0] if found else ""

    def accept_word(self, word: str) -> bool:
        return self.at(word) and self.next_word() == word and self.accept(word)

    def expect_word(self, *words: str) -> str:
        """Takes one of `words`."""
        word = self.next_word()
        if word not in words:
            raise self.expected(" or ".join(f"'{word}'" for word in words))
        self.accept(word)
        return word

    def integer(self, width: int = 64) -> int:
        return self._literal(_INTEGER, "an integer", lambda text: integer_value(text, width, "s"))

    def string(self) -> str:
        return self._literal(QUOTED, "a string", string_value)

    def _literal(self, pattern: re.Pattern[str], what: str, value: Callable[[str], T]) -> T:
        token = self.take(pattern, what)
        try:
            return value(token[0])
        except BadLiteral as error:
            raise self.error(str(error), token.start()) from None

    def separated(self, item: Callable[[], T]) -> list[T]:
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def enclosed(self, opener: str, item: Callable[[], T]) -> list[T]:
        """A list between brackets, which may be empty."""
        self.expect(opener)
        if self.accept(CLOSERS[opener]):
            return []
        items = self.separated(item)
        self.expect(CLOSERS[opener])
        return items

    def skip_brackets(self, *, of_attribute: bool = True) -> bool:
        """Passes the bracket here and all that it holds, or stops at the first wrong one.

        Outside types and attributes, `<` and `>` need not pair up.
        """
        text, offset = self.text, self.offset
        waiting: list[str] = []
        while True:
            bracket = text[offset : offset + 1]
            if bracket in CLOSERS and (of_attribute or bracket != "<"):
                waiting.append(CLOSERS[bracket])
                if of_attribute:
                    self.note_nesting(len(waiting), offset)
            elif waiting and bracket == waiting[-1]:
                waiting.pop()
            elif bracket not in ("<", ">"):
                self.move_to(offset)
                return False
            offset += 1
            if not waiting:
                self.move_to(offset)
                return True
            passed = _UP_TO_BRACKET.match(text, offset)
            offset = passed.end() if passed else offset

    def skip_balanced(self) -> None:
        start = self.offset
        if not self.skip_brackets(of_attribute=False):
            raise self.error(f"this '{self.text[start]}' is never closed", start)

    def skip_location(self) -> None:
        if self.accept_word("loc"):
            if not self.at("("):
                raise self.expected("'('")
            self.skip_balanced()

    def note_nesting(self, depth: int, offset: int) -> None:
        if depth > MAX_BRACKET_NESTING:
            raise self.error(
                f"brackets nest deeper than the limit of {MAX_BRACKET_NESTING}", offset
            )
        self.deepest_bracket = max(self.deepest_bracket, depth)
