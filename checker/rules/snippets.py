"""Expanding the `...` in a rule's MLIR text, and tracing the result back to the rule."""

import re
from bisect import bisect_right
from collections.abc import Callable, Set

from attrs import evolve

from mlir_prove.checker.rules.errors import RuleError, position_at
from mlir_prove.checker.rules.rule import Snippet
from mlir_prove.ir.errors import InputError, Position, Source
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import parse

STRING = r'"(?:[^"\\\n]|\\.)*"'
_NOT_CODE = re.compile(rf"{STRING}|//.*")
_PIECE = re.compile(
    rf"""(?P<comment>//.*)
      | (?P<extent>\?|[0-9]+)\.\.\.x
      | (?P<arguments>%[A-Za-z_]\w*)\.\.\.\s*:\s*(?P<type>!?\w+)(?=\s*(?:,[^(){{}}]*)?\)\s*:)
      | (?P<repeated>{STRING}|%[A-Za-z_]\w*|\?|-?[0-9]+|[!A-Za-z_$][\w$]*)\.\.\.
      | (?P<stray>\.\.\.)
      | (?P<name>%\w+(?:[.$-]\w+)*)
      | {STRING} | \s+ | (?:\?|[0-9]+)x | \w+ | .""",
    re.VERBOSE,
)
_PACK = re.compile(r"(%[A-Za-z_]\w*)\.\.\.")


def code_of(text: str) -> str:
    """`text` with blanks in place of its comments and strings."""
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), text)


def packs_in(snippet: Snippet) -> set[str]:
    return set(_PACK.findall(code_of(snippet.text)))


def member(pack: str, axis: int) -> str:
    return f"{pack}_{axis}"


class Output:
    """MLIR text in the making, each piece with the offset in the rule file that it came from."""

    def __init__(self) -> None:
        self.text = ""
        self._starts: list[int] = []
        self._origins: list[int] = []

    def write(self, text: str, origin: int) -> None:
        self._starts.append(len(self.text))
        self._origins.append(origin)
        self.text += text

    def origin(self, offset: int) -> int:
        return self._origins[max(bisect_right(self._starts, offset) - 1, 0)]

    def parsed(self, file: Source) -> Operation:
        """Its positions, and those of its errors, are in `file`."""
        starts = [0]
        for line in self.text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)

        def in_file(position: Position) -> Position:
            return position_at(file, self.origin(starts[position.line - 1] + position.column - 1))

        try:
            return _relocated(parse(self.text, file.name), in_file)
        except InputError as error:
            raise error.__class__(error.message, in_file(error.position)) from None

    def expand(self, snippet: Snippet, rank: int, packs: Set[str] = frozenset()) -> None:
        pieces: list[tuple[str, int]] = []
        owes_comma = False
        for found in _PIECE.finditer(snippet.text):
            text, at = _expanded(found, rank, packs, snippet.offset), snippet.offset + found.start()
            if (found["repeated"] or found["arguments"]) and not rank:
                # A list of no entries takes one of the commas around it along.
                while pieces and pieces[-1][0].isspace():
                    pieces.pop()
                owes_comma = not pieces or pieces[-1][0] != ","
                pieces[len(pieces) - (not owes_comma) :] = [(" ", at)]
            elif not (owes_comma and text == ","):
                pieces.append((text, at))
                owes_comma &= text.isspace()
            else:
                owes_comma = False
        for text, at in pieces:
            self.write(text, at)


def _relocated(op: Operation, moved: Callable[[Position], Position]) -> Operation:
    def block(old: Block) -> Block:
        return Block(old.arguments, tuple(_relocated(inner, moved) for inner in old.operations))

    regions = tuple(Region(tuple(map(block, region.blocks))) for region in op.regions)
    return evolve(op, regions=regions, position=moved(op.position))


def _expanded(found: re.Match[str], rank: int, packs: Set[str], base: int) -> str:
    if found["stray"]:
        message = "'...' must follow a name, a number, a type, a string or '?'"
        raise RuleError(message, base + found.start())
    if found["name"] in packs:
        message = f"{found[0]} has a value for each axis: write {found[0]}..."
        raise RuleError(message, base + found.start())
    if found["extent"]:
        return f"{found['extent']}x" * rank
    if pack := found["arguments"]:
        return ", ".join(f"{member(pack, axis)}: {found['type']}" for axis in range(rank))
    if (item := found["repeated"]) is None:
        return " " if found["comment"] else found[0]
    if item.startswith("%"):
        return ", ".join(member(item, axis) for axis in range(rank))
    return ", ".join(item.replace("$", str(axis)) for axis in range(rank))
