"""How custom forms spell an attribute: each spelling reads and prints one kind."""

import re

from mlir_prove.ir.affine import AffineMap, IntegerSet
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DialectAttr,
    IntegerAttr,
    StringAttr,
    SymbolRef,
    TypeAttr,
)
from mlir_prove.ir.schema import AttributeSchema, Enum, known_schema
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_symbol
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.builder import dialect_attribute
from mlir_prove.ir.syntax.comments import without_comments
from mlir_prove.ir.syntax.literals import bit_width
from mlir_prove.ir.syntax.scanner import COMMENT, WORD
from mlir_prove.ir.types import I1, Type

_FLAGS = re.compile(rf"<((?>(?:[\w\s,=]++|{COMMENT})*))>")


class NoCustomForm(Exception):
    """The custom form cannot express this op, so the generic form is printed."""


class Spelling:
    """An attribute of some kind, written in full. Only one with an `opener` can start a group."""

    def __init__(self, kind: type[Attribute], description: str = "", opener: str = "") -> None:
        self.kind = kind
        self.description = description
        self.opener = opener

    def starts(self, reader: AttributeReader) -> bool:
        return reader.at(self.opener)

    def read(self, reader: AttributeReader) -> Attribute:
        if self.kind is Attribute:
            return reader.attribute()
        return reader.attribute_of(self.kind, self.description)

    def write(self, attribute: Attribute) -> str | None:
        """`None` if it cannot be spelt so."""
        return print_attribute(attribute) if isinstance(attribute, self.kind) else None


class Name(Spelling):
    """`@name`, held as a string."""

    def read(self, reader: AttributeReader) -> Attribute:
        return StringAttr(reader.symbol())

    def write(self, attribute: Attribute) -> str | None:
        return print_symbol(attribute.value) if isinstance(attribute, StringAttr) else None


class Integer(Spelling):
    """`3`"""

    opener = ""

    def __init__(self, type: Type) -> None:
        self.type = type

    def read(self, reader: AttributeReader) -> Attribute:
        return IntegerAttr(reader.integer(bit_width(self.type) or 64), self.type)

    def write(self, attribute: Attribute) -> str | None:
        if isinstance(attribute, IntegerAttr) and attribute.type == self.type:
            return str(attribute.value)
        return None


class Integers(Integer):
    """`[1, 2]`, held as a dense array."""

    opener = "["

    def read(self, reader: AttributeReader) -> DenseArray:
        width = bit_width(self.type) or 64
        return DenseArray(self.type, tuple(reader.enclosed("[", lambda: reader.integer(width))))

    def write(self, attribute: Attribute) -> str | None:
        if isinstance(attribute, DenseArray) and attribute.element == self.type:
            return str(list(attribute.values))
        return None


class Choice(Spelling):
    """One word of an enum."""

    def __init__(self, enum: Enum) -> None:
        self.attributes = {word: enum.value(word) for word in enum.cases}
        self.enum = enum

    def named(self, word: str) -> Attribute | None:
        return self.attributes.get(self.enum.old_cases.get(word, word))

    def starts(self, reader: AttributeReader) -> bool:
        return reader.next_word() in self.attributes

    def read(self, reader: AttributeReader) -> Attribute:
        start, what = reader.offset, f"one of {', '.join(self.attributes)}"
        word = reader.string() if reader.at('"') else reader.take(WORD, what)[0]
        if (found := self.named(word)) is None:
            raise reader.error(f"expected {what}", start)
        return found

    def write(self, attribute: Attribute) -> str | None:
        return next((word for word, held in self.attributes.items() if held == attribute), None)


class Flags(Spelling):
    """`<a, b>`, short for `#name<a, b>`."""

    def __init__(self, name: str) -> None:
        super().__init__(DialectAttr, f"#{name}")
        self.name = name

    def read(self, reader: AttributeReader) -> Attribute:
        if reader.at("#"):
            return super().read(reader)
        words = reader.take(_FLAGS, "words between '<' and '>'")[1]
        return dialect_attribute(self.name, without_comments(words).strip())

    def write(self, attribute: Attribute) -> str | None:
        text = print_attribute(attribute).removeprefix(f"#{self.name}")
        return text if isinstance(attribute, DialectAttr) and _FLAGS.fullmatch(text) else None


_BY_KIND = {
    "affine_map": Spelling(AffineMap, "an affine map"),
    "any": Spelling(Attribute, "an attribute"),
    "array": Spelling(ArrayAttr, "a list such as [[0, 1], [2]]", "["),
    "boolean": Choice(Enum("boolean", {"false": 0, "true": 1}, {}, I1)),
    "elements": Spelling(Attribute, "elements"),
    "integer_set": Spelling(IntegerSet, "an integer set"),
    "name": Name(StringAttr, "a symbol such as @name", "@"),
    "string": Spelling(StringAttr, "a string", '"'),
    "symbol": Spelling(SymbolRef, "a symbol such as @name", "@"),
    "type": Spelling(TypeAttr, "a type"),
}


def spelling_of(declared: AttributeSchema) -> Spelling | None:
    """`None` for a kind that no format may spell yet."""
    if declared.enum and declared.kind == "enum":
        if declared.enum.brackets:
            return Flags(declared.enum.attribute)
        return None if declared.enum.flags else Choice(declared.enum)
    if declared.type:
        return (Integer if declared.kind == "integer" else Integers)(declared.type)
    return _BY_KIND.get(declared.kind)


def choice_of(op_name: str, attribute: str) -> Choice:
    enum = known_schema(op_name).attributes[attribute].enum
    assert enum
    return Choice(enum)


ATOMIC_KIND = choice_of("memref.atomic_rmw", "kind")
