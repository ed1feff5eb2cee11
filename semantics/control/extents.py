"""Loops that carry a tensor whose extents change from trip to trip.

Such an axis is carried as a number, and the tensor is padded along it to no end. Cutting the padded
tensor at that number gives the tensor back, so the loop computes what it did.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import UNBOUNDED, ZERO, integer
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    choose,
    index_value,
    is_moderate,
    largest_extent,
    leaves_of,
    regrouped,
    zero,
)

# For some of the leaves that a loop carries, by position, the axes whose extents change.
Axes = Mapping[int, frozenset[int]]


class ChangingExtents(Inexpressible):
    def __init__(self, axes: Axes) -> None:
        super().__init__("a loop may change the shape of a tensor that it carries")
        self.axes = axes


class Padding(NamedTuple):
    """Turns values like `initial` into leaves of fixed shape, and back."""

    run: RunState
    initial: Sequence[AnyValue]
    axes: Axes

    def widened(self, more: Axes) -> "Padding":
        axes = {at: self.axes.get(at, frozenset()) | own for at, own in more.items()}
        return self._replace(axes={**self.axes, **axes})

    def padded(self, values: Sequence[AnyValue]) -> list[Any]:
        leaves: list[Any] = leaves_of(values)
        for at, axes in sorted(self.axes.items()):
            leaves += [self._extent(leaves[at], axis) for axis in sorted(axes)]
            leaves[at] = self._padded(leaves[at], axes)
        return leaves

    def cut(self, padded: Sequence[Any]) -> list[Any]:
        leaves = list(padded[: len(leaves_of(self.initial))])
        extents = iter(padded[len(leaves) :])
        for at, axes in sorted(self.axes.items()):
            shape = list(leaves[at].shape)
            for axis in sorted(axes):
                # `_extent` has seen to it that these bounds hold.
                shape[axis] = minimum(maximum(next(extents).term, ZERO), integer(largest_extent()))
            tensor = self.run.tabulate(shape, leaves[at].__getitem__)
            leaves[at] = evolve(tensor, broken=leaves[at].broken, backing=leaves[at].backing)
        return regrouped(self.initial, leaves)

    def _extent(self, tensor: Tensor, axis: int) -> Scalar:
        extent = tensor.shape[axis]
        with self.run.under(~tensor.broken):
            self.run.assume_moderate(extent)
            self.run.maybe_undefined_unless(
                (extent >= 0) & is_moderate(extent), "a loop carries a huge extent"
            )
        return index_value(self.run.wrap_index(extent))

    def _padded(self, tensor: Tensor, axes: frozenset[int]) -> Tensor:
        def element(index: Index) -> Scalar:
            inside = all_of([index[axis] < tensor.shape[axis] for axis in sorted(axes)])
            return choose(inside, tensor[index], zero(tensor.element.type))

        shape = [UNBOUNDED if axis in axes else size for axis, size in enumerate(tensor.shape)]
        padded = self.run.tabulate(shape, element)
        return evolve(padded, broken=tensor.broken, backing=tensor.backing)
