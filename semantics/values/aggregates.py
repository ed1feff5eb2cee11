"""LLVM's structs and arrays."""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.values.composites import AnyValue, Leaf, leaves_of, regrouped


@frozen(eq=False)
class Aggregate:
    """Each of its `fields` is poison on its own."""

    type: Type
    fields: tuple[AnyValue, ...]

    def leaves(self) -> Sequence[Leaf]:
        return leaves_of(self.fields)

    def rebuilt(self, leaves: Sequence[Leaf]) -> "Aggregate":
        return Aggregate(self.type, tuple(regrouped(self.fields, leaves)))

    def has_type(self, type: Type) -> bool:
        return self.type == type

    def member(self, position: Sequence[int]) -> AnyValue:
        found: AnyValue = self
        for index in position:
            assert isinstance(found, Aggregate)
            found = found.fields[index]
        return found

    def with_member(self, position: Sequence[int], value: AnyValue) -> "Aggregate":
        first, *rest = position
        if rest:
            inner = self.fields[first]
            assert isinstance(inner, Aggregate)
            value = inner.with_member(rest, value)
        return Aggregate(self.type, (*self.fields[:first], value, *self.fields[first + 1 :]))
