"""The affine ops that convert between coordinates and positions, or move vectors."""

from collections.abc import Sequence
from typing import Any

from ir.operation import Operation
from semantics.affine import without_overflow
from semantics.dialects.affine.core import address
from semantics.dialects.vector.memory import load_lanes, store_lanes
from semantics.memory.views import MemRef
from semantics.registry import meaning
from semantics.run import Run
from semantics.terms.comparisons import within
from semantics.terms.logic import all_of
from semantics.terms.node import ZERO, Term
from semantics.values import Scalar, Tensor, index_value


def _basis(run: Run, op: Operation, dynamic: Sequence[Any], rank: int) -> list[Term | None]:
    """One extent for each axis; `None` for an outermost axis that has no bound."""
    basis: list[Term | None] = [run.index(e) for e in op.mixed("static_basis", tuple(dynamic))]
    return [None] * (rank - len(basis)) + basis


@meaning("affine.delinearize_index", reads="static_basis")
def delinearize_index(run: Run, op: Operation, position: Scalar, *_: Scalar) -> list[Scalar]:
    """The row-major coordinates of a position. The outermost extent does not limit it."""
    inner = _basis(run, op, op.operands[1:], len(op.results))[1:]
    extents = [extent for extent in inner if extent is not None]
    run.expect(all_of([extent > 0 for extent in extents]), "an extent is not positive")
    rest, index = run.moderate(run.index(position)), []
    for extent in reversed(extents):
        index.append(rest % extent)
        rest //= extent
    return [index_value(run.wrap_index(i)) for i in reversed([*index, rest])]


@meaning("affine.linearize_index", reads="disjoint static_basis")
def linearize_index(run: Run, op: Operation, *_: Scalar) -> Scalar:
    """The row-major position of coordinates. `disjoint` makes it a soft fault to leave an axis."""
    coordinates, dynamic = op.operand_groups()
    position = ZERO
    for value, extent in zip(coordinates, _basis(run, op, dynamic, len(coordinates)), strict=True):
        index = run.index(value)
        if "disjoint" in op.attributes:
            in_range = index >= 0 if extent is None else within(index, extent)
            run.expect(in_range, "a coordinate of a disjoint index leaves its axis")
        scaled = position if extent is None else without_overflow(run, position * extent)
        position = without_overflow(run, scaled + index)
    return index_value(position)


@meaning("affine.vector_load", reads="map")
def vector_load(run: Run, op: Operation, memref: MemRef, *operands: Scalar) -> Tensor:
    """`vector.load` at the map's results."""
    return load_lanes(run, memref, address(run, op, operands))


@meaning("affine.vector_store", reads="map")
def vector_store(run: Run, op: Operation, lanes: Tensor, memref: MemRef, *operands: Scalar) -> None:
    """`vector.store` at the map's results."""
    store_lanes(run, memref, address(run, op, operands), lanes)
