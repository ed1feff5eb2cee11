"""The parts of a format's template. Anything not listed in `compile_template` is literal text."""

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from mlir_prove.ir.attributes import UnitAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.syntax.attribute_printer import print_result_types, print_types
from mlir_prove.ir.syntax.clauses import NoCustomForm, Spelling
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.scanner import CLOSERS
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import FunctionType, Type

if TYPE_CHECKING:
    from mlir_prove.ir.syntax.printer import Printer
    from mlir_prove.ir.syntax.reader import Reader

_PIECE = re.compile(r"( *)(?:\(\?(.*?)\?\)|(type|flag)\(([\w=]+)\)|([(\[]#\w+.|[%$]?\w+|->|\S))")
_NEXT_OPS_RESULTS = re.compile(r"(?:%[\w$.-]++(?::[0-9]+)?\s*+,?\s*+)++=")


class Reading:
    def __init__(self, reader: "Reader", op: Draft) -> None:
        self.reader = reader
        self.op = op
        self.uses: dict[str, list[Use]] = {}
        self.indices: dict[str, list[Value]] = {}
        self.types: dict[str, list[Type]] = {}
        self.signature: FunctionType | None = None


class Writing:
    """`types` collects the types spelled out. `regions` and `successors` are yet to print."""

    def __init__(
        self,
        printer: "Printer",
        op: Operation,
        values: dict[str, tuple[Value, ...]],
        spelled: set[str],
    ) -> None:
        self.printer = printer
        self.op = op
        self.values = values
        self.spelled = spelled
        self.types: dict[str, list[Type]] = {}
        self.regions = list(op.regions)
        self.successors = list(op.successors)


class Piece:
    attributes: tuple[str, ...] = ()
    space = ""

    def starts(self, reader: "Reader") -> bool:
        """Whether the optional group that opens with this piece comes next."""
        return True

    def has_content(self, state: Writing) -> bool:
        """Whether an optional group that holds this piece is printed."""
        return False

    def read(self, state: Reading) -> None:
        raise NotImplementedError

    def text(self, state: Writing) -> str:
        raise NotImplementedError

    def write(self, state: Writing) -> str:
        text = self.text(state)
        return self.space + text if text else ""


def compile_template(
    template: str, lists: Collection[str], spellings: Mapping[str, Spelling]
) -> list[Piece]:
    pieces = []
    for space, optional, directive, argument, word in _PIECE.findall(template):
        piece: Piece
        if optional:
            piece = _Optional(compile_template(optional, lists, spellings))
        elif directive == "type":
            piece = _Types(argument, argument in lists)
        elif directive == "flag":
            piece = _Flag(argument)
        elif word[1:2] == "#":
            piece = _Mixed(word[2:-1], opener=word[0])
        elif word[0] == "%":
            piece = _Operands(word[1:], word[1:] in lists)
        elif word[0] == "$":
            piece = _Attribute(word[1:], spellings[word[1:]])
        else:
            piece = _KEYWORDS[word]() if word in _KEYWORDS else _Literal(word)
        piece.space = space
        pieces.append(piece)
    return pieces


class _Literal(Piece):
    def __init__(self, word: str) -> None:
        self.word = word
        self.is_keyword = word.isidentifier()

    def starts(self, reader: "Reader") -> bool:
        return reader.next_word() == self.word if self.is_keyword else reader.at(self.word)

    def read(self, state: Reading) -> None:
        if self.is_keyword:
            state.reader.expect_word(self.word)
        elif self.word == ":":
            state.reader.colon()
        else:
            state.reader.expect(self.word)

    def text(self, state: Writing) -> str:
        return self.word


class _Optional(Piece):
    """`(?...?)`"""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.attributes = tuple(name for piece in pieces for name in piece.attributes)

    def read(self, state: Reading) -> None:
        if self.pieces[0].starts(state.reader):
            for piece in self.pieces:
                piece.read(state)

    def text(self, state: Writing) -> str:
        if not any(piece.has_content(state) for piece in self.pieces):
            return ""
        return "".join(piece.write(state) for piece in self.pieces)


class _Operands(Piece):
    """`%group`"""

    def __init__(self, group: str, is_list: bool) -> None:
        self.group = group
        self.is_list = is_list

    def starts(self, reader: "Reader") -> bool:
        return reader.at("%") and not reader.peek(_NEXT_OPS_RESULTS)

    def has_content(self, state: Writing) -> bool:
        return bool(state.values[self.group])

    def read(self, state: Reading) -> None:
        state.uses[self.group] = state.reader.uses() if self.is_list else [state.reader.use()]

    def text(self, state: Writing) -> str:
        return state.printer.values(state.values[self.group])


class _Types(_Operands):
    """`type(group)`"""

    def read(self, state: Reading) -> None:
        state.types[self.group] = state.reader.types() if self.is_list else [state.reader.type()]

    def text(self, state: Writing) -> str:
        if not self.has_content(state):
            raise NoCustomForm
        state.types[self.group] = [value.type for value in state.values[self.group]]
        return print_types(state.types[self.group])


class _Mixed(Piece):
    """`[#group]` or `(#group)`: a list such as `[%a, 4]`. `static_group` holds the numbers."""

    def __init__(self, group: str, opener: str) -> None:
        self.group = group
        self.opener = opener
        self.attributes = (f"static_{group}",)

    def has_content(self, state: Writing) -> bool:
        return self.attributes[0] in state.op.attributes or bool(state.values[self.group])

    def read(self, state: Reading) -> None:
        values, state.op.attributes[self.attributes[0]] = state.reader.mixed(self.opener)
        state.indices[self.group] = values

    def text(self, state: Writing) -> str:
        entries = state.op.mixed(self.attributes[0], state.values[self.group])
        words = (str(e) if isinstance(e, int) else state.printer.values([e]) for e in entries)
        return self.opener + ", ".join(words) + CLOSERS[self.opener]


class _Attribute(Piece):
    """`$name`, in the spelling that the declaration gives for that name."""

    def __init__(self, name: str, spelling: Spelling) -> None:
        self.name = name
        self.spelling = spelling
        self.attributes = (name,)

    def starts(self, reader: "Reader") -> bool:
        return self.spelling.starts(reader)

    def has_content(self, state: Writing) -> bool:
        found = state.op.attributes.get(self.name)
        return found is not None and found != self.spelling.unwritten

    def read(self, state: Reading) -> None:
        state.op.attributes[self.name] = self.spelling.read(state.reader)

    def text(self, state: Writing) -> str:
        if self.name not in state.op.attributes:
            raise NoCustomForm
        return self.spelling.write(state.op.attributes[self.name])


class _Flag(Piece):
    """`flag(word)` or `flag(word=name)`: an optional word that stands for a unit attribute."""

    def __init__(self, argument: str) -> None:
        self.word, _, name = argument.partition("=")
        self.attributes = (name or self.word,)

    def read(self, state: Reading) -> None:
        if state.reader.accept_word(self.word):
            state.op.attributes[self.attributes[0]] = UnitAttr()

    def text(self, state: Writing) -> str:
        found = state.op.attributes.get(self.attributes[0])
        if found not in (None, UnitAttr()):
            raise NoCustomForm
        return self.word if found else ""


class _Dictionary(Piece):
    """`attrs`: the attributes that no other piece spells."""

    def read(self, state: Reading) -> None:
        state.op.attributes |= state.reader.dictionary()

    def text(self, state: Writing) -> str:
        return state.printer.attributes(state.op, state.spelled).lstrip()


class _Signature(Piece):
    """`signature`: the types of all operands and results."""

    def read(self, state: Reading) -> None:
        state.signature = state.reader.signature()

    def text(self, state: Writing) -> str:
        state.types = {name: [v.type for v in values] for name, values in state.values.items()}
        inputs = print_types(value.type for value in state.op.operands)
        return f"({inputs}) -> {print_result_types([value.type for value in state.op.results])}"


class _Region(Piece):
    """`region`"""

    def read(self, state: Reading) -> None:
        state.op.regions.append(state.reader.region())

    def text(self, state: Writing) -> str:
        if not state.regions:
            raise NoCustomForm
        return state.printer.region(state.regions.pop(0))


class _Successor(Piece):
    """`successor`"""

    def read(self, state: Reading) -> None:
        state.op.successors.append(state.reader.successor())

    def text(self, state: Writing) -> str:
        if not state.successors:
            raise NoCustomForm
        return f"^bb{state.successors.pop(0)}"


_KEYWORDS: dict[str, type[Piece]] = {
    "attrs": _Dictionary,
    "signature": _Signature,
    "region": _Region,
    "successor": _Successor,
}
