"""How custom forms spell an attribute: each spelling reads and prints one kind."""

import re
from typing import TYPE_CHECKING

from mlir_prove.ir.attributes import (
    Attribute,
    DenseArray,
    DialectAttr,
    IntegerAttr,
    StringAttr,
    SymbolRef,
)
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.ir.syntax.builder import dialect_attribute
from mlir_prove.ir.syntax.literals import bit_width
from mlir_prove.ir.syntax.scanner import WORD
from mlir_prove.ir.types import I64, Type

if TYPE_CHECKING:
    from mlir_prove.ir.syntax.reader import Reader

_FLAGS = re.compile(r"<([\w\s,]*)>")


class NoCustomForm(Exception):
    """The custom form cannot express this op, so the generic form is printed."""


class Spelling:
    """An attribute of some kind, written in full."""

    # The value for which an optional clause is left out.
    unwritten: Attribute | None = None

    def __init__(self, kind: type[Attribute], description: str) -> None:
        self.kind = kind
        self.description = description

    def starts(self, reader: "Reader") -> bool:
        return True

    def read(self, reader: "Reader") -> Attribute:
        return reader.attribute_of(self.kind, self.description)

    def write(self, attribute: Attribute) -> str:
        if not isinstance(attribute, self.kind):
            raise NoCustomForm
        return print_attribute(attribute)


class Integer(Spelling):
    """`3`"""

    def __init__(self, type: Type = I64) -> None:
        self.type = type

    def read(self, reader: "Reader") -> Attribute:
        return IntegerAttr(reader.integer(bit_width(self.type) or 64), self.type)

    def write(self, attribute: Attribute) -> str:
        if not isinstance(attribute, IntegerAttr) or attribute.type != self.type:
            raise NoCustomForm
        return str(attribute.value)


class Integers(Spelling):
    """`[1, 2]`, held as a dense array."""

    def __init__(self, type: Type = I64) -> None:
        self.type = type

    def read(self, reader: "Reader") -> DenseArray:
        width = bit_width(self.type) or 64
        return DenseArray(self.type, tuple(reader.enclosed("[", lambda: reader.integer(width))))

    def write(self, attribute: Attribute) -> str:
        if not isinstance(attribute, DenseArray) or attribute.element != self.type:
            raise NoCustomForm
        return str(list(attribute.values))


class Choice(Spelling):
    """One of some words, held as its number unless `held_as` gives a dialect's attribute."""

    def __init__(
        self, words: str, type: Type = I64, held_as: DialectAttr | None = None, **old: str
    ) -> None:
        self.attributes: dict[str, Attribute] = {
            word: DialectAttr(held_as.name, f"{held_as.body} {word}")
            if held_as
            else IntegerAttr(number, type)
            for number, word in enumerate(words.split())
        }
        self.old = old

    def named(self, word: str) -> Attribute | None:
        return self.attributes.get(self.old.get(word, word))

    def starts(self, reader: "Reader") -> bool:
        return reader.next_word() in self.attributes

    def read(self, reader: "Reader") -> Attribute:
        start, what = reader.offset, f"one of {', '.join(self.attributes)}"
        word = reader.string() if reader.at('"') else reader.take(WORD, what)[0]
        if (found := self.named(word)) is None:
            raise reader.error(f"expected {what}", start)
        return found

    def write(self, attribute: Attribute) -> str:
        for word, candidate in self.attributes.items():
            if candidate == attribute:
                return word
        raise NoCustomForm


class Flags(Spelling):
    """`<a, b>`, short for `#name<a, b>`."""

    def __init__(self, name: str) -> None:
        super().__init__(DialectAttr, f"#{name}")
        self.name = name
        self.unwritten = DialectAttr(name, "none")

    def read(self, reader: "Reader") -> Attribute:
        if reader.at("#"):
            return super().read(reader)
        return dialect_attribute(
            self.name, reader.take(_FLAGS, "words between '<' and '>'")[1].strip()
        )

    def write(self, attribute: Attribute) -> str:
        if not isinstance(attribute, DialectAttr) or attribute.name != self.name:
            raise NoCustomForm
        if not _FLAGS.fullmatch(text := f"<{attribute.body}>") or attribute.body is None:
            raise NoCustomForm
        return text


STRING = Spelling(StringAttr, "a string")
SYMBOL = Spelling(SymbolRef, "a symbol such as @name")
FASTMATH = Flags("arith.fastmath")
ATOMIC_KIND = Choice(
    "addf addi andi assign maximumf maxnumf maxs maxu"
    " minimumf minnumf mins minu mulf muli ori xori",
    maxf="maximumf",
    minf="minimumf",
)
