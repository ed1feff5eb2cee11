"""Running the lark grammar on one type or attribute."""

from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ir.syntax.literals import BadLiteral

_STARTS = ["type", "attribute", "affine_map", "subscripts", "bounds"]

# The first entry whose token could come next names what is missing.
_EXPECTATIONS = {
    "OTHER": "a closing bracket",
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


@cache
def _parser() -> Lark:
    # The tables are pickled, so they go beside the bytecode, which is trusted just as far.
    folder = Path(__file__).parent
    return Lark(
        (folder / "grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=_STARTS,
        maybe_placeholders=False,
        cache=str(folder / "__pycache__" / "grammar.tables"),
    )


def build(text: str, start: str, builder: object) -> Any:
    """Parses `text`, then calls the builder's method for each rule, children first."""
    try:
        root = _parser().parse(text, start)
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
        return "nothing more here"
    patterns = [_parser().get_terminal(name).pattern for name in accepted]
    words = {pattern.value for pattern in patterns if pattern.type == "str"}
    closers = words & set(">)]}")
    return " or ".join(f"'{word}'" for word in sorted(closers or words)) or "a symbol"
