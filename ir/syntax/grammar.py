"""Running the lark grammar on one type or attribute."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex
from platformdirs import user_cache_path

from mlir_prove.ir.syntax.comments import without_comments
from mlir_prove.ir.syntax.literals import BadLiteral
from mlir_prove.ir.syntax.scanner import CLOSERS

_STARTS = ["type", "attribute", "affine_map", "subscripts", "bounds"]
_BODY_OPENERS = {"TYPE_NAME": "<", "ATTRIBUTE_NAME": "<", "LOCATION": "("}
# Each holds a bracket that it leaves open.
_OPENING = "TENSOR MEMREF VECTOR CONTAINER DISTINCT _STRIDED _AFFINE_MAP _AFFINE_SET _AS_SYMBOL"

# The first entry whose token could come next names what is missing.
_EXPECTATIONS = {
    "ELEMENTS": "an attribute",
    "TENSOR": "a type",
    "VALUE": "an affine expression",
    "QUESTION": "an integer or '?'",
    "WORD": "a name",
    "NUMBER": "a number",
}


class Mismatch(Exception):
    def __init__(self, message: str, offset: int) -> None:
        self.message = message
        self.offset = offset


class _Bodies(PostLex):
    """A dialect may write anything between its brackets, so they become one token."""

    always_accept = ("OTHER",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        previous = ""
        for token in stream:
            if token == _BODY_OPENERS.get(previous):
                token = self._body(token, stream)
            previous = token.type
            yield token

    def _body(self, first: Token, stream: Iterator[Token]) -> Token:
        waiting = [CLOSERS[first]]
        for token in stream:
            if token == waiting[-1]:
                waiting.pop()
            elif token in CLOSERS or token.type in _OPENING.split():
                waiting.append(CLOSERS.get(token[-1], ">"))
            if not waiting:
                return Token("BODY", "", first.start_pos, end_pos=token.end_pos)
        raise Mismatch(f"this '{first}' is never closed", first.start_pos or 0)


@cache
def _parser() -> Lark:
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=_STARTS,
        maybe_placeholders=False,
        postlex=_Bodies(),
        cache=_tables_file() or False,
    )


def _tables_file() -> str | None:
    """Lark pickles its tables, so they stay out of the shared folder that it would choose."""
    try:
        folder = user_cache_path("mlir-prove")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return str(folder / "grammar.tables")


def build(text: str, start: str, builder: object) -> Any:
    """Parses `text`, then calls the builder's method for each rule, children first."""
    try:
        root = _parser().parse(without_comments(text), start)
    except UnexpectedCharacters as error:
        raise Mismatch("this string is never closed", error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        offset = error.token.end_pos if error.token.type == "$END" else error.token.start_pos
        raise Mismatch(f"expected {_expectation(error)}", offset or 0) from None
    built: dict[int, Any] = {}
    for tree in _children_first(root):
        children = [built.get(id(child), child) for child in tree.children]
        try:
            built[id(tree)] = getattr(builder, tree.data)(*children)
        except BadLiteral as error:
            raise Mismatch(str(error), _first_offset(tree)) from None
    return built[id(root)]


def _children_first(root: Tree[Token]) -> list[Tree[Token]]:
    trees, pending = [], [root]
    while pending:
        trees.append(pending.pop())
        pending.extend(child for child in trees[-1].children if isinstance(child, Tree))
    return trees[::-1]


def _first_offset(root: Tree[Token]) -> int:
    children = (child for tree in _children_first(root) for child in tree.children)
    return min((child.start_pos or 0 for child in children if isinstance(child, Token)), default=0)


def _expectation(error: UnexpectedToken) -> str:
    accepted = error.accepts or error.expected
    for terminal, description in _EXPECTATIONS.items():
        if terminal in accepted:
            return description
    if "$END" in accepted:
        return "a well-formed type or attribute"
    patterns = [terminal.pattern for terminal in _parser().terminals if terminal.name in accepted]
    words = {pattern.value for pattern in patterns if pattern.type == "str"}
    closers = words & set(">)]}")
    return " or ".join(f"'{word}'" for word in sorted(closers or words)) or "a symbol"
