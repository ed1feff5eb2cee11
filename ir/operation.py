"""Operations, blocks and values, in the generic form of release 22 however they were spelt."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from attrs import field, frozen

from mlir_prove.ir.attributes import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    DenseArray,
    DialectAttr,
    IntegerAttr,
    StringAttr,
)
from mlir_prove.ir.errors import NOWHERE, InvalidIR, Position
from mlir_prove.ir.shown import Shown
from mlir_prove.ir.types import Type

A = TypeVar("A", bound=Attribute)

FUNCTIONS = ("func.func", "llvm.func")
SEGMENTS = "operandSegmentSizes"
# Marks a `func.func` that was an `llvm.func`.
LIFTED = "mlir_prove.lifted"
# Marks a function that we put between two calling conventions.
ADAPTER = "mlir_prove.adapter"
# On an adapter: what a report calls each of its results.
RESULT_NAMES = "mlir_prove.result_names"
# The terminator that leads nowhere.
UNREACHABLE = "llvm.unreachable"
# Marks an op that stands in for text that was not read. Its value is that text.
UNREAD = "mlir_prove.unread"
# Marks an unknown op in custom form whose operands were found. It holds the text around them.
CUSTOM_TEXT = "mlir_prove.custom_text"
# Checks trust these marks, so no input may have a name that starts with one.
RESERVED = (LIFTED, ADAPTER, RESULT_NAMES, UNREAD, CUSTOM_TEXT, "mlir_prove.opaque")


@frozen(eq=False, repr=False)
class Value(Shown):
    """An SSA value. `name` is the user's, as a use spells it: `%x` or `%pair#1`."""

    name: str
    type: Type


@frozen(eq=False, repr=False)
class Block(Shown):
    arguments: tuple[Value, ...]
    operations: "tuple[Operation, ...]"


@frozen(eq=False, repr=False)
class Region(Shown):
    blocks: tuple[Block, ...]


@frozen(eq=False, repr=False)
class Operation(Shown):
    """`attributes` merges properties and attributes. `successors` number blocks of its region."""

    name: str
    operands: tuple[Value, ...] = ()
    results: tuple[Value, ...] = ()
    attributes: Mapping[str, Attribute] = field(factory=dict)
    regions: tuple[Region, ...] = ()
    successors: tuple[int, ...] = ()
    position: Position = NOWHERE
    # The attributes that the text gave as properties, in `<{...}>`.
    properties: tuple[str, ...] = ()

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def children(self) -> "list[Operation]":
        return [op for region in self.regions for b in region.blocks for op in b.operations]

    def walk(self) -> "Iterator[Operation]":
        """This op and all that it holds, in the order of the text."""
        pending = [self]
        while pending:
            op = pending.pop()
            yield op
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    pending.extend(reversed(block.operations))

    def invalid(self, message: str) -> InvalidIR:
        return InvalidIR(f"'{self.name}' {message}", self.position)

    def require(self, condition: object, message: str) -> None:
        if not condition:
            raise self.invalid(message)

    def same_count(self, what: str, actual: int, expected: int) -> None:
        if actual != expected:
            raise self.invalid(f"needs the number of {what} to be {expected}, not {actual}")

    def attribute(self, name: str, kind: type[A]) -> A:
        found = self.attributes.get(name)
        if not isinstance(found, kind):
            raise self.invalid(f"needs an attribute '{name}' of kind {kind.__name__}")
        return found

    def integer(self, name: str) -> int:
        return self.attribute(name, IntegerAttr).value

    def string(self, name: str) -> str:
        return self.attribute(name, StringAttr).value

    def array(self, name: str, kind: type[A]) -> tuple[A, ...]:
        return self._elements(name, self.attribute(name, ArrayAttr), kind)

    def integers(self, name: str) -> tuple[int, ...]:
        """Reads `array<i64: 1, 2>` and `[1, 2]` alike."""
        if isinstance(found := self.attributes.get(name), DenseArray):
            return found.values
        return tuple(element.value for element in self.array(name, IntegerAttr))

    def integer_groups(self, name: str) -> tuple[tuple[int, ...], ...]:
        """Reads `[[0, 1], [2]]`."""
        return tuple(
            tuple(element.value for element in self._elements(name, group, IntegerAttr))
            for group in self.array(name, ArrayAttr)
        )

    def flags(self, name: str) -> frozenset[str]:
        """The words of an optional attribute such as `#arith.overflow<nsw, nuw>`."""
        if name not in self.attributes:
            return frozenset()
        words = (self.attribute(name, DialectAttr).body or "").replace(",", " ").split()
        return frozenset(words) - {"none"}

    def operand_groups(self) -> list[tuple[Value, ...]]:
        """The operands, split by `operandSegmentSizes`."""
        sizes = self.integers(SEGMENTS)
        if sum(sizes) != len(self.operands) or min(sizes, default=0) < 0:
            raise self.invalid("has segment sizes that do not add up to its operands")
        operands = iter(self.operands)
        return [tuple(next(operands) for _ in range(size)) for size in sizes]

    def mixed(
        self, name: str, dynamic: tuple[Value, ...], gap: int = DYNAMIC
    ) -> tuple[int | Value, ...]:
        """A `static_*` array, with the operands `dynamic` put in its open places."""
        static = self.integers(name)
        if static.count(gap) != len(dynamic):
            raise self.invalid(f"needs {static.count(gap)} operands for '{name}'")
        operands = iter(dynamic)
        return tuple(next(operands) if entry == gap else entry for entry in static)

    def _elements(self, name: str, array: ArrayAttr, kind: type[A]) -> tuple[A, ...]:
        elements = tuple(element for element in array.elements if isinstance(element, kind))
        if len(elements) != len(array.elements):
            raise self.invalid(f"needs the elements of '{name}' to be of kind {kind.__name__}")
        return elements


def types_of(values: Iterable[Value]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])
