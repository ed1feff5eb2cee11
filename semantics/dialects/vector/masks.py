"""Making masks, and running an op under one."""

from collections.abc import Sequence

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.types import VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.shaping import (
    extents,
    vscale,
)
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term
from mlir_prove.semantics.values import AnyValue, Index, Scalar, Tensor, choose, truth_value

structural("Gives the results of a masked op.", "vector.yield")

_MASKABLE = (
    "vector.transfer_read",
    "vector.transfer_write",
    "vector.reduction",
    "vector.multi_reduction",
    "vector.contract",
)


def is_active(run: Run, mask: Tensor | None, lane: Index) -> Term:
    """Whether an op that touches memory or reduces takes part in `lane`."""
    if mask is None:
        return TRUE
    run.soft_fault_unless(~mask[lane].poison, "a lane of the mask is poison")
    return mask[lane].truth


def enclosing_mask(run: Run) -> Tensor | None:
    return run.ambient.get(run.op)


@meaning("vector.create_mask")
def create_mask(run: Run, op: Operation, operands: Sequence[Scalar]) -> Tensor:
    """True in the lanes below the bound along every axis."""

    def lane(index: Index) -> Scalar:
        pairs = zip(index or [ZERO], operands, strict=True)
        return truth_value(all_of([i < bound.term for i, bound in pairs]), *operands)

    return run.tabulate(extents(run, op.results[0].type), lane)


@meaning("vector.constant_mask")
def constant_mask(run: Run, op: Operation, mask_dim_sizes: Sequence[int]) -> Tensor:
    """Like `create_mask`. The bound of a scalable axis is multiplied by `vscale`."""
    type, sizes = op.results[0].type, mask_dim_sizes
    assert isinstance(type, VectorType)
    bounds = [vscale(run) * n if axis in type.scalable_axes else n for axis, n in enumerate(sizes)]

    def lane(index: Index) -> Scalar:
        return truth_value(all_of([i < n for i, n in zip(index or [ZERO], bounds, strict=True)]))

    return run.tabulate(extents(run, type), lane)


@meaning("vector.mask")
def masked(run: Run, mask: Tensor, passthru: Tensor | None, mask_region: Region) -> list[AnyValue]:
    """Runs one op on the lanes that are true here and in any mask of its own.

    The other lanes of a result come from the passthrough.
    """
    body = mask_region.blocks[0]
    for inner in body.operations[:-1]:
        if inner.name not in _MASKABLE:
            raise Unsupported(f"op '{inner.name}' under a mask")
        run.ambient[inner] = mask
    results = run.block(body)
    if passthru is None:
        return results
    if mask.shape != results[0].shape or not all(map(_keeps_lanes, body.operations[:-1])):
        raise Unsupported("a passthrough whose lanes are not the mask's")

    def lane(i: Index) -> Scalar:
        return choose(mask[i].truth, results[0][i], passthru[i]).poisoned(mask[i].poison)

    return [run.tabulate(mask.shape, lane)]


def _keeps_lanes(op: Operation) -> bool:
    """Whether each lane of the op's result goes with the same lane of its mask."""
    if op.name != "vector.transfer_read":
        return False
    axes = op.attribute("permutation_map", AffineMap).results
    order = [axis.position for axis in axes if isinstance(axis, Dim)]
    return order == sorted(order)
