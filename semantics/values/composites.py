"""Any value, as the scalars, tensors and memrefs that it is made of.

Branches, loops, calls, faults and concrete runs see only these leaves. So a new kind of value, such
as a struct, is a class with the three methods of `AnyValue`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.values.memrefs import MemRef
from mlir_prove.semantics.values.scalars import Scalar
from mlir_prove.semantics.values.tensors import Tensor

Leaf = Scalar | Tensor | MemRef


class AnyValue(Protocol):
    def leaves(self) -> Sequence[Leaf]:
        """All that it holds. Values of one type have leaves of the same kinds, in one order."""

    def rebuilt(self, leaves: Sequence[Leaf]) -> "AnyValue":
        """The value of the same type that holds `leaves`."""

    def has_type(self, type: Type) -> bool:
        """Whether later ops may take it for a value of `type`."""


def leaves_of(values: Iterable[AnyValue]) -> list[Leaf]:
    return [leaf for value in values for leaf in value.leaves()]


def regrouped(values: Iterable[AnyValue], leaves: Iterable[Leaf]) -> list[AnyValue]:
    """The reverse of `leaves_of`: values like `values` that hold `leaves`."""
    rest = iter(leaves)
    return [value.rebuilt([next(rest) for _ in value.leaves()]) for value in values]


def map_leaves(value: AnyValue, change: Callable[[Leaf], Leaf]) -> AnyValue:
    return value.rebuilt([change(leaf) for leaf in value.leaves()])


def as_leaf(value: AnyValue) -> Leaf:
    """For code that has no rule for a value with parts."""
    if not isinstance(value, Leaf):
        raise Unsupported("a composite value in this place")
    return value
