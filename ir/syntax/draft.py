"""An op while it is being read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from mlir_prove.ir.attributes import ArrayAttr, Attribute, DenseArray, IntegerAttr
from mlir_prove.ir.errors import InvalidIR, Position
from mlir_prove.ir.operation import SEGMENTS, Operation, Region, Value
from mlir_prove.ir.shapes import Shaped
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.types import I1, I32, I64, Type, VectorType


class Written(dict[str, Attribute]):
    """Notes each attribute that the text gives two values, so that no reader picks one unawares."""

    def __init__(self) -> None:
        self.conflicts: list[str] = []
        self.repeated: set[str] = set()

    def __setitem__(self, name: str, value: Attribute) -> None:
        name = SEGMENTS if name == "operand_segment_sizes" else name
        if name in self:
            self.repeated.add(name)
        if self.setdefault(name, value) != value:
            self.conflicts.append(name)

    def __ior__(self, more: Mapping[str, Attribute]) -> Self:  # type: ignore[override, misc]
        for name, value in more.items():
            self[name] = value
        return self

    def replace(self, name: str, value: Attribute) -> None:
        super().__setitem__(name, value)


class Draft:
    """`results` are types: the values are made once the op is whole."""

    def __init__(self, name: str, position: Position, *, names_results: bool = True) -> None:
        self.name = name
        self.position = position
        self.names_results = names_results
        self.operands: list[Value] = []
        self.results: list[Type] = []
        self.attributes = Written()
        self.properties: tuple[str, ...] = ()
        self.regions: list[Region] = []
        self.successors: list[int] = []

    def set_segments(self, *groups: Sequence[Value]) -> None:
        self.operands = [value for group in groups for value in group]
        self.attributes[SEGMENTS] = DenseArray(I32, tuple(map(len, groups)))

    def invalid(self, message: str) -> InvalidIR:
        return InvalidIR(f"'{self.name}' {message}", self.position)

    def shaped(self, type: Type) -> Shaped:
        if not isinstance(type, Shaped):
            raise self.invalid(f"needs a tensor, memref or vector, not {print_type(type)}")
        return type

    def vector(self, type: Type) -> VectorType:
        if not isinstance(type, VectorType):
            raise self.invalid(f"needs a vector, not {print_type(type)}")
        return type

    def finish(self, results: Iterable[Value] = ()) -> Operation:
        return Operation(
            self.name,
            tuple(self.operands),
            tuple(results),
            dict(self.attributes),
            tuple(self.regions),
            tuple(self.successors),
            self.position,
            self.properties,
        )


def boolean(value: bool) -> IntegerAttr:
    return IntegerAttr(int(value), I1)


def integer_list(values: Iterable[int]) -> ArrayAttr:
    return ArrayAttr(tuple(IntegerAttr(value, I64) for value in values))
