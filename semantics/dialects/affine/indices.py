"""The affine ops that convert between coordinates and positions, or move vectors."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects.affine.core import address
from mlir_prove.semantics.dialects.vector.memory import load_lanes, store_lanes
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.affine import (
    may_overflow_unless,
    require_sum,
    without_overflow,
)
from mlir_prove.semantics.primitives.shaping import Mixed
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, Term, integer
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Scalar, Tensor, index_value, index_width
from mlir_prove.semantics.values.memrefs import MemRef


def _split(run: Run, entries: Mixed, rank: int) -> tuple[Term | None, list[Term]]:
    """The bound of the outermost axis, if it has one, and the extents of the other axes."""
    basis = [run.index(extent) for extent in entries]
    return (basis[0], basis[1:]) if len(basis) == rank else (None, basis)


def _obeys(position: Term, bound: Term, stride: Term) -> Term:
    """The outermost coordinate may be negative, but MLIR folds it to 0 if its bound is 1."""
    return (position < bound * stride) & ((position >= 0) | bound.ne(1))


@meaning("affine.delinearize_index")
def delinearize_index(run: Run, op: Operation, linear_index: Scalar, basis: Mixed) -> list[Scalar]:
    """The row-major coordinates of a position; poison beyond an outer bound.

    It is a soft fault if an extent is not positive, or if their product overflows.
    """
    bound, extents = _split(run, basis, len(op.results))
    given = extents if bound is None else [bound, *extents]
    run.soft_fault_unless(all_of([extent > 0 for extent in given]), "an extent is not positive")
    run.soft_fault_unless(
        integers.fits(product(given), index_width()), "the product of the extents overflows"
    )
    rest, index = run.index(linear_index), []
    is_inside = TRUE if bound is None else _obeys(rest, bound, product(extents))
    is_beyond = FALSE if run.knows(is_inside) else ~is_inside
    for extent in reversed(extents):
        index.append(rest % extent)
        rest //= extent
    return [index_value(run.wrap_index(i)).poisoned(is_beyond) for i in reversed([*index, rest])]


@meaning("affine.linearize_index")
def linearize_index(
    run: Run, multi_index: Sequence[Scalar], basis: Mixed, disjoint: bool
) -> Scalar:
    """The row-major position of coordinates.

    `disjoint` makes it a soft fault to leave an axis, though the first coordinate may be negative.
    """
    bound, extents = _split(run, basis, len(multi_index))
    position, *inner = [run.index(value) for value in multi_index]
    if disjoint:
        outer = TRUE if bound is None else (bound >= 0) & _obeys(position, bound, ONE)
        failure = "a coordinate of a disjoint index leaves its axis"
        run.soft_fault_unless(outer & all_within(inner, extents), failure)
    _require_lowering_fits(run, [position, *inner], extents)
    for index, extent in zip(inner, extents, strict=True):
        position = without_overflow(run, without_overflow(run, position * extent) + index)
    return index_value(position)


def _require_lowering_fits(run: Run, index: Sequence[Term], extents: Sequence[Term]) -> None:
    """The lowering sums products with strides, which may overflow where the nested form cannot."""
    strides = [without_overflow(run, stride) for stride in accumulate(reversed(extents), mul)]
    static = [extent for extent in extents if extent.is_constant]
    is_plain = (
        all(n.value > 0 for n in static) and integers.fits(product(static), index_width()) is TRUE
    )
    if run.side == "target" and not is_plain:
        # It multiplies the static extents apart from the others.
        factors = [abs(e.value) or 1 if e.is_constant else e for e in reversed(extents)]
        for part in accumulate(map(integer, factors), mul):
            fits = integers.fits(part, index_width()) & integers.fits(-part, index_width())
            may_overflow_unless(run, fits, part)
    steps = zip(index, reversed(strides), strict=False)
    require_sum(run, [*[without_overflow(run, i * stride) for i, stride in steps], *index[1:][-1:]])


@meaning("affine.vector_load")
def vector_load(run: Run, memref: MemRef, map: AffineMap, indices: Sequence[Scalar]) -> Tensor:
    """`vector.load` at the map's results."""
    return load_lanes(run, memref, address(run, map, indices))


@meaning("affine.vector_store")
def vector_store(
    run: Run, value: Tensor, memref: MemRef, map: AffineMap, indices: Sequence[Scalar]
) -> None:
    """`vector.store` at the map's results."""
    store_lanes(run, memref, address(run, map, indices), value)
