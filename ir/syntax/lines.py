"""An unknown op in custom form that fills one line and has no result, region or successor.

Its operands are the values that it names, so it can be an opaque step like a generic one.
"""

import re
from collections.abc import Callable, Iterable

from mlir_prove.ir.attributes import ArrayAttr, StringAttr
from mlir_prove.ir.operation import CUSTOM_TEXT, Operation, Value
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.scanner import NAME, STRING, WORD, is_balanced

_USE = rf"%{NAME}(?:#[0-9]+)?"
_LINE = re.compile(rf'(?>(?:[^"/\n]++|{STRING}|/(?!/))*)')
# A symbol, a block, a definition, a result's number set apart, or the start of another op.
_FOREIGN = re.compile(
    rf'[@^]|{_USE}\s*=|%{NAME}\s+#[0-9]|""\s*\(|'
    r"(?<![\w$.#!%])(?:[A-Za-z_]\w*\.|(?:return|call|call_indirect)\b)"
)
_NEXT_OP = re.compile(
    rf"[}}^]|%[^=(){{}}\[\]<>\n]*=(?!=)|{STRING}\s*\(|[A-Za-z_]\w*\.\w|(?:return|call)\b"
)


def read_line(reader: AttributeReader, find: Callable[[str], Value | None]) -> Operation | None:
    """Gives `None`, and stays where it is, unless the op plainly ends with its line."""
    start, before = reader.offset, reader.end
    name = reader.take(WORD, "an operation")[0]
    first, line = reader.end, _LINE.match(reader.text, reader.end)
    assert line is not None
    reader.move_to(first + len(line[0].rstrip()))
    if reader.at_line_start() and reader.peek(_NEXT_OP) and _is_whole(line[0]):
        text = re.sub(r"\s*loc\(unknown\)$", "", reader.standalone_text(first))
        pieces, uses = _split(text)
        operands = tuple([value for value in map(find, uses) if value])
        if len(operands) == len(uses) and not reader.resources.named_in(text):
            attributes = {CUSTOM_TEXT: ArrayAttr(tuple(map(StringAttr, pieces)))}
            return Operation(name, operands, (), attributes, position=reader.position(start))
    reader.move_to(before)
    return None


def _is_whole(line: str) -> bool:
    bare = re.sub(STRING, '""', line).rstrip()
    return is_balanced(bare) and not (bare.endswith((",", ":", "=", "->")) or _FOREIGN.search(bare))


def _split(text: str) -> tuple[list[str], list[str]]:
    """The text around the operands, and their names."""
    uses = [found for found in re.finditer(f"{STRING}|({_USE})", text) if found[1]]
    starts, ends = [0, *[use.end() for use in uses]], [*[use.start() for use in uses], len(text)]
    return [text[a:b] for a, b in zip(starts, ends, strict=True)], [use[0] for use in uses]


def print_line(op: Operation, operands: Iterable[str]) -> str:
    first, *rest = [piece.value for piece in op.array(CUSTOM_TEXT, StringAttr)]
    return op.name + first + "".join(map(str.__add__, operands, rest))
