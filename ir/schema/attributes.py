"""What an op declares about one of its attributes."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from types import UnionType
from typing import NamedTuple

from mlir_prove.ir.affine import AffineMap, IntegerSet
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DenseElements,
    DialectAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRef,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.types import Type

# The classes that may hold each kind but `enum`.
KINDS: dict[str, type[Attribute] | UnionType] = {
    "affine_map": AffineMap,
    "any": Attribute,
    "array": ArrayAttr,
    "boolean": IntegerAttr,
    "dialect": DialectAttr,
    "dictionary": DictionaryAttr,
    "elements": DenseElements | OpaqueAttr,
    "float": FloatAttr | OpaqueAttr,
    "integer": IntegerAttr,
    "integer_set": IntegerSet,
    # Older releases have a plain list for many of these.
    "integers": DenseArray | ArrayAttr,
    "name": StringAttr,
    "string": StringAttr,
    "symbol": SymbolRef,
    "type": TypeAttr,
    "typed": IntegerAttr | FloatAttr | DenseElements | OpaqueAttr,
    "unit": UnitAttr,
}


class Enum(NamedTuple):
    """A case is held as its number, of `type`, or else as a word in the dialect's `attribute`.

    With `flags`, any set of cases is a value. `old_cases` maps the words of older releases.
    A custom form writes numbered flags as `keyword<a, b>`, or else as `a|b`.
    """

    name: str
    cases: Mapping[str, int]
    old_cases: Mapping[str, str]
    type: Type | None = None
    attribute: str = ""
    brackets: bool = False
    flags: bool = False
    keyword: str = ""

    def value(self, word: str) -> Attribute:
        if self.type:
            return IntegerAttr(self.cases[word], self.type)
        if self.brackets:
            return DialectAttr(self.attribute, word)
        dialect, _, mnemonic = self.attribute.partition(".")
        return DialectAttr(dialect, f"{mnemonic} {word}")

    def words(self, value: Attribute) -> tuple[str, ...] | None:
        """The cases that `value` names, which is one unless they are flags. `None` if unknown."""
        if self.type and isinstance(value, IntegerAttr):
            return self._numbered(value.value)
        if self.type or not isinstance(value, DialectAttr):
            return None
        words = (value.body or "").replace(",", " ").split()
        words = words if self.brackets else words[-1:]
        is_known = all(word in self.cases or word in self.old_cases for word in words)
        return tuple(words) if is_known and (self.flags or len(words) == 1) else None

    def _numbered(self, number: int) -> tuple[str, ...] | None:
        if not (self.flags and number):
            return next(((word,) for word, case in self.cases.items() if case == number), None)
        # A case that stands for several flags comes with each of them.
        held = {word: case for word, case in self.cases.items() if case and not case & ~number}
        return tuple(held) if reduce(or_, held.values(), 0) == number else None


class AttributeSchema(NamedTuple):
    """`kind` is `enum` or one of `KINDS`. An `array` may have the `enum` of its elements.

    `type` is that of an `integer` or of `integers`, and the limits are on their values. A `bare`
    property is not an attribute to MLIR, which never takes it from an op's dictionary.
    """

    name: str
    kind: str
    optional: bool = False
    default: Attribute | None = None
    enum: Enum | None = None
    type: Type | None = None
    bare: bool = False
    minimum: int | None = None
    maximum: int | None = None
    power_of_two: bool = False
    increasing: bool = False
    length: int | None = None

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    def is_of_kind(self, value: Attribute) -> bool:
        if self.enum and self.kind == "enum":
            if isinstance(value, IntegerAttr):
                return value.type == self.enum.type
            return isinstance(value, DialectAttr) and not self.enum.type
        if isinstance(value, DenseArray | IntegerAttr) and self.type is not None:
            held = value.element if isinstance(value, DenseArray) else value.type
            return held == self.type and isinstance(value, KINDS[self.kind])
        return isinstance(value, KINDS[self.kind])

    def broken_limit(self, numbers: Sequence[int]) -> str | None:
        """What the value should be, if it is not."""
        if self.minimum is not None and any(number < self.minimum for number in numbers):
            return f"at least {self.minimum}"
        if self.maximum is not None and any(number > self.maximum for number in numbers):
            return f"at most {self.maximum}"
        if self.power_of_two and any(number.bit_count() != 1 for number in numbers):
            return "a power of two"
        if self.increasing and list(numbers) != sorted(set(numbers)):
            return "in increasing order"
        return None if self.length in (None, len(numbers)) else f"of length {self.length}"
