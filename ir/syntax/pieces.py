"""The parts of an assembly format. Each reads and prints its share of an op."""

import re
from collections.abc import Sequence

from mlir_prove.ir.attributes import Attribute, DenseElements, FloatAttr, IntegerAttr, UnitAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.schema import OpSchema, known_schema
from mlir_prove.ir.schema.ops import Arity, Part, split
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_result_types, print_types
from mlir_prove.ir.syntax.clauses import Choice, NoCustomForm, Spelling
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import Type

# These stand in for a group's name where a format speaks of all operands or all results.
OPERANDS, RESULTS = "all operands", "all results"

_NEXT_OPS_RESULTS = re.compile(r"(?>(?:%[\w$.-]++(?::[0-9]+)?\s*+,?\s*+)+)=")


class Reading:
    """What has been read, by the names that the schema gives."""

    def __init__(self, reader: Reader, op: Draft) -> None:
        self.reader = reader
        self.op = op
        self.uses: dict[str, list[Use]] = {}
        self.types: dict[str, list[Type]] = {}
        self.regions: dict[str, list[Region]] = {}
        self.successors: dict[str, list[int]] = {}


class Writing:
    """`types` collects the types that have been spelled out."""

    def __init__(self, printer: Printer, op: Operation, schema: OpSchema, spelled: set[str]):
        self.printer = printer
        self.op = op
        self.spelled = spelled
        self.values: dict[str, tuple[Value, ...]] = {OPERANDS: op.operands, RESULTS: op.results}
        self.values |= schema.operands_of(op) | schema.results_of(op)
        self.regions = split(op, "regions", op.regions, schema.regions)
        self.successors = split(op, "successors", op.successors, schema.successors)
        self.types: dict[str, list[Type]] = {}

    def spell_types(self, group: str) -> list[Type]:
        self.types[group] = [value.type for value in self.values[group]]
        return self.types[group]


class Piece:
    """It spells `attributes`, and the types of the groups `typed`."""

    attributes: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    space = ""
    can_start = False

    def starts(self, reader: Reader) -> bool:
        """Whether the optional group that opens with this piece comes next, if it `can_start`."""
        raise NotImplementedError

    def has_content(self, state: Writing) -> bool:
        """Whether an optional group that holds this piece is printed."""
        return False

    def read(self, state: Reading) -> None:
        raise NotImplementedError

    def text(self, state: Writing) -> str:
        raise NoCustomForm


class Literal(Piece):
    can_start = True

    def __init__(self, word: str) -> None:
        self.word = word
        self.is_keyword = word.isidentifier()

    def starts(self, reader: Reader) -> bool:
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


class Series(Piece):
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.attributes = tuple(name for piece in pieces for name in piece.attributes)
        self.typed = tuple(name for piece in pieces for name in piece.typed)

    def starts(self, reader: Reader) -> bool:
        return self.pieces[0].starts(reader)

    def has_content(self, state: Writing) -> bool:
        return any(piece.has_content(state) for piece in self.pieces)

    def read(self, state: Reading) -> None:
        for piece in self.pieces:
            piece.read(state)

    def text(self, state: Writing) -> str:
        # A plain loop, since each frame here is paid for at every level of nested regions.
        whole = ""
        for piece in self.pieces:
            if text := piece.text(state):
                whole += piece.space + text
        return whole


class Optional(Series):
    """`(...)?`"""

    def read(self, state: Reading) -> None:
        if self.starts(state.reader):
            super().read(state)

    def text(self, state: Writing) -> str:
        return super().text(state) if self.has_content(state) else ""


class AnyOrder(Series):
    """`oilist(... | ...)`: optional clauses that each start with a keyword."""

    def read(self, state: Reading) -> None:
        while clause := next((c for c in self.pieces if c.starts(state.reader)), None):
            clause.read(state)

    def text(self, state: Writing) -> str:
        return "".join(clause.text(state) for clause in self.pieces if clause.has_content(state))


class Operands(Piece):
    can_start = True

    def __init__(self, group: str, arity: Arity) -> None:
        self.group = group
        self.arity = arity

    def starts(self, reader: Reader) -> bool:
        return reader.at("%") and not reader.peek(_NEXT_OPS_RESULTS)

    def has_content(self, state: Writing) -> bool:
        return bool(state.values[self.group])

    def read(self, state: Reading) -> None:
        reader = state.reader
        if self.arity == "many":
            state.uses[self.group] = reader.uses()
        elif self.arity == "one" or reader.at("%"):
            state.uses[self.group] = [reader.use()]

    def text(self, state: Writing) -> str:
        return state.printer.values(state.values[self.group])


class Types(Operands):
    can_start = False

    def __init__(self, group: str, arity: Arity) -> None:
        super().__init__(group, arity)
        self.typed = (group,)

    def read(self, state: Reading) -> None:
        reader = state.reader
        state.types[self.group] = reader.types() if self.arity == "many" else [reader.type()]

    def text(self, state: Writing) -> str:
        if not self.has_content(state):
            raise NoCustomForm
        return print_types(state.spell_types(self.group))


class Signature(Piece):
    """`functional-type(inputs, results)`"""

    def __init__(self, inputs: str, results: str) -> None:
        self.typed = (inputs, results)

    def read(self, state: Reading) -> None:
        found = state.reader.signature()
        state.types.update(zip(self.typed, map(list, (found.inputs, found.results)), strict=True))

    def text(self, state: Writing) -> str:
        inputs, results = map(state.spell_types, self.typed)
        return f"({print_types(inputs)}) -> {print_result_types(results)}"


class Spelled(Piece):
    """An attribute. An optional group leaves out its `default`."""

    def __init__(self, name: str, spelling: Spelling, default: Attribute | None) -> None:
        self.name = name
        self.spelling = spelling
        self.default = default
        self.attributes = (name,)
        self.can_start = isinstance(spelling, Choice) or bool(spelling.opener)

    def starts(self, reader: Reader) -> bool:
        return self.spelling.starts(reader)

    def has_content(self, state: Writing) -> bool:
        return state.op.attributes.get(self.name) not in (None, self.default)

    def read(self, state: Reading) -> None:
        state.op.attributes[self.name] = self.spelling.read(state.reader)

    def text(self, state: Writing) -> str:
        value = state.op.attributes.get(self.name)
        if value is None or (text := self.spelling.write(value)) is None:
            raise NoCustomForm
        return text


class Constant(Piece):
    """An attribute with a type, which others may follow from."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.attributes = self.typed = (name,)

    def read(self, state: Reading) -> None:
        start = state.reader.offset
        state.op.attributes[self.name], type = state.reader.attribute_and_type()
        if type is None:
            raise state.reader.error("expected a constant and its type", start)
        state.types[self.name] = [type]

    def text(self, state: Writing) -> str:
        value = state.op.attributes.get(self.name)
        if not isinstance(value, IntegerAttr | FloatAttr | DenseElements):
            raise NoCustomForm
        state.types[self.name] = [value.type]
        return print_attribute(value)


class Flag(Piece):
    """A unit attribute, which the keyword of its optional group stands for."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.attributes = (name,)

    def has_content(self, state: Writing) -> bool:
        return self.name in state.op.attributes

    def read(self, state: Reading) -> None:
        state.op.attributes[self.name] = UnitAttr()

    def text(self, state: Writing) -> str:
        if state.op.attributes.get(self.name) != UnitAttr():
            raise NoCustomForm
        return ""


class Dictionary(Piece):
    """`attr-dict`: the attributes that no other piece spells."""

    def __init__(self, keyword: str) -> None:
        self.keyword = keyword

    def read(self, state: Reading) -> None:
        if not self.keyword or state.reader.accept_word(self.keyword):
            state.reader.attributes(state.op)

    def text(self, state: Writing) -> str:
        return state.printer.attributes(
            state.op, state.spelled, self.keyword and f"{self.keyword} "
        )


class Regions(Piece):
    def __init__(self, part: Part, owner: OpSchema) -> None:
        self.part = part
        self.has_one_block = "SingleBlock" in owner.traits and not owner.terminator
        # One that needs an operand cannot be left out.
        needs = known_schema(owner.terminator).operands if owner.terminator else ()
        self.implied = None if any(g.arity == "one" for g in needs) else owner.terminator

    def read(self, state: Reading) -> None:
        reader = state.reader
        if self.part.arity == "one":
            state.regions[self.part.name] = [self._region(reader)]
        elif reader.at("{"):
            state.regions[self.part.name] = reader.separated(lambda: self._region(reader))

    def _region(self, reader: Reader) -> Region:
        region = reader.terminated_region(self.implied) if self.implied else reader.region()
        return Region((Block((), ()),)) if self.has_one_block and not region.blocks else region

    def text(self, state: Writing) -> str:
        texts = []
        for region in state.regions[self.part.name]:
            if self.implied:
                require_terminator(region, self.implied)
            if self.has_one_block and len(region.blocks) != 1:
                raise NoCustomForm
            declared = self.has_one_block and not region.blocks[0].arguments
            texts.append(state.printer.region(region, declared=declared))
        return ", ".join(texts)


class Successors(Piece):
    def __init__(self, part: Part) -> None:
        self.part = part

    def read(self, state: Reading) -> None:
        reader = state.reader
        if self.part.arity == "one":
            state.successors[self.part.name] = [reader.successor()]
        elif reader.at("^"):
            state.successors[self.part.name] = reader.separated(reader.successor)

    def text(self, state: Writing) -> str:
        return ", ".join(f"^bb{number}" for number in state.successors[self.part.name])


def require_terminator(region: Region, name: str) -> None:
    """Reading the custom form would add a missing terminator."""
    if [[op.name for op in block.operations[-1:]] for block in region.blocks] != [[name]]:
        raise NoCustomForm
