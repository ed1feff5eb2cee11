"""LLVM's structs and arrays."""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.values.composites import AnyValue, Leaf, leaves_of, regrouped
from mlir_prove.semantics.values.tensors import Tensor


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


@frozen(eq=False)
class Rows:
    """An array of vectors, at any depth, held as the one vector that it is the lowering of."""

    type: Type
    lanes: Tensor

    def leaves(self) -> Sequence[Leaf]:
        return (self.lanes,)

    def rebuilt(self, leaves: Sequence[Leaf]) -> "Rows":
        return Rows(self.type, self.lanes.rebuilt(leaves))

    def has_type(self, type: Type) -> bool:
        return self.type == type
