"""The `custom<...>` directives and the spellings in the formats of the LLVM dialect."""

from collections.abc import Callable, Sequence
from typing import Any

from mlir_prove.ir.aggregates import member_type
from mlir_prove.ir.attributes import (
    DYNAMIC_INDEX,
    ArrayAttr,
    Attribute,
    DenseArray,
    IntegerAttr,
    StringAttr,
)
from mlir_prove.ir.operation import Value
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.clauses import Choice, Flags, NoCustomForm, Spelling
from mlir_prove.ir.syntax.directives import CaseBranches
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.pieces import Piece, Reading, Writing
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import I32, Type, VectorType

# LLVM's constant indices have 29 bits.
_INDEX_BITS = 29


class _Quoted(Choice):
    """`"slt"`"""

    def write(self, attribute: Attribute) -> str | None:
        return (word := super().write(attribute)) and f'"{word}"'


class _NumberedFlags(Choice):
    """`keyword<a, b>` or `a|b`, held as a number."""

    def starts(self, reader: AttributeReader) -> bool:
        return reader.next_word() in ([self.enum.keyword] if self.enum.keyword else self.enum.cases)

    def read(self, reader: AttributeReader) -> Attribute:
        cases, keyword = self.enum.cases, self.enum.keyword
        if keyword:
            reader.expect_word(keyword)
            reader.expect("<")
        number = cases[reader.expect_word(*cases)]
        while reader.accept("," if keyword else "|"):
            number |= cases[reader.expect_word(*cases)]
        if keyword:
            reader.expect(">")
        return IntegerAttr(number, I32)

    def write(self, attribute: Attribute) -> str | None:
        held = {word: self.enum.cases[word] for word in self.enum.words(attribute) or ()}
        # A flag that stands for several is written without them.
        words = [w for w, a in held.items() if not any(a & b == a < b for b in held.values())]
        if words and self.enum.keyword:
            return f"{self.enum.keyword}<{', '.join(words)}>"
        return "|".join(words) or None


class _Implied(Piece):
    """No text: the type of `target` follows from that of `source` and from a list of numbers."""

    def __init__(
        self, rule: Callable[[Type, Sequence[int]], Type | None], target: str, source: str, of: str
    ) -> None:
        self.rule = rule
        self.typed = (target,)
        self.source = source
        self.numbers = of

    def read(self, state: Reading) -> None:
        (source,), numbers = state.types[self.source], state.op.attributes[self.numbers]
        if not isinstance(numbers, DenseArray) or not (found := self.rule(source, numbers.values)):
            raise state.op.invalid(f"has a {self.numbers} that does not fit {print_type(source)}")
        state.types[self.typed[0]] = [found]

    def text(self, state: Writing) -> str:
        found = self.rule(state.values[self.source][0].type, state.op.integers(self.numbers))
        if state.spell_types(self.typed[0]) != [found]:
            raise NoCustomForm
        return ""


def _shuffled(type: Type, mask: Sequence[int]) -> Type | None:
    if not isinstance(type, VectorType):
        return None
    return VectorType((len(mask),), type.element, type.scalable_axes)


class _Indices(Piece):
    """`%a, 4`"""

    def __init__(self, group: str, static: str) -> None:
        self.group = group
        self.attributes = (static,)

    def read(self, state: Reading) -> None:
        reader = state.reader

        def index() -> Use | int:
            return reader.use() if reader.at("%") else reader.integer(_INDEX_BITS)

        entries = [] if reader.at("]") else reader.separated(index)
        state.uses[self.group] = [entry for entry in entries if isinstance(entry, Use)]
        static = tuple(entry if isinstance(entry, int) else DYNAMIC_INDEX for entry in entries)
        state.op.attributes[self.attributes[0]] = DenseArray(I32, static)

    def text(self, state: Writing) -> str:
        entries = state.op.mixed(self.attributes[0], state.values[self.group], DYNAMIC_INDEX)
        if any(isinstance(e, int) and abs(e) >> (_INDEX_BITS - 1) for e in entries):
            raise NoCustomForm
        return ", ".join(
            str(e) if isinstance(e, int) else state.printer.values([e]) for e in entries
        )


class _Cases(CaseBranches):
    """`[1: ^a(%x : i8), 2: ^b]`"""

    def __init__(self, flag: str, labels: str, cases: str, passed: str, _types: str) -> None:
        self.flag, self.cases = flag, cases
        self.attributes = (labels, "case_operand_segments")
        self.typed = (passed,)

    def read(self, state: Reading) -> None:
        state.reader.expect("[")
        self.read_cases(state, more=not state.reader.at("]"))
        state.reader.expect("]")


def read_bundles(reader: Reader, op: Draft) -> list[Value]:
    """An optional `["tag"(%a : i8), ...]`. Gives the operands of them all."""

    def bundle() -> tuple[StringAttr, list[Value]]:
        return StringAttr(reader.string()), reader.typed_values()

    bundles = reader.enclosed("[", bundle) if reader.at("[") else []
    op.attributes["op_bundle_sizes"] = DenseArray(I32, tuple(len(v) for _, v in bundles))
    if bundles:
        op.attributes["op_bundle_tags"] = ArrayAttr(tuple(tag for tag, _ in bundles))
    return [value for _, values in bundles for value in values]


DIRECTIVES: dict[str, Callable[..., Piece]] = {
    "GEPIndices": _Indices,
    "InsertExtractValueElementType": lambda *names: _Implied(member_type, *names),
    "ShuffleType": lambda source, target, mask: _Implied(_shuffled, target, source, mask),
    "SwitchOpCases": _Cases,
}
SPELLINGS: dict[str, Callable[[Any], Spelling]] = {
    "dereferenceable": lambda declared: Flags("llvm.dereferenceable"),
    "noWrapFlags": lambda declared: _NumberedFlags(declared.enum),
    "overflowFlags": lambda declared: _NumberedFlags(declared.enum),
    "predicate": lambda declared: _Quoted(declared.enum),
}
