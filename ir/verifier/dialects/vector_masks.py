"""The ops of the vector dialect that make a mask, or put another op under one."""

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import Shape
from mlir_prove.ir.verifier.dialects.vector_memory import transfer_mask_shape
from mlir_prove.ir.verifier.rules import (
    block_of,
    checks_of,
    require,
    same_count,
    same_shape,
    same_types,
    types_of,
    yields,
)

checks = checks_of("vector")


@checks("create_mask")
def _create_mask(op: Operation) -> None:
    same_count(op, "operands", len(op.operands), len(shape_of(op.results[0].type)) or 1)


@checks("constant_mask")
def _constant_mask(op: Operation) -> None:
    shape, sizes = shape_of(op.results[0].type) or (1,), op.integers("mask_dim_sizes")
    same_count(op, "sizes", len(sizes), len(shape))
    fits = all(0 <= size <= (limit or 0) for size, limit in zip(sizes, shape, strict=True))
    require(op, fits, "needs sizes that lie within its shape")
    require(op, all(sizes) or not any(sizes), "needs all its sizes to be 0 if one is")


@checks("mask")
def _mask(op: Operation) -> None:
    block = block_of(op, 0)
    require(op, len(block.operations) <= 2, "can mask only one op")
    yields(block, types_of(op.results))
    if op.operands[1:]:
        same_types(op, "its result", op.results, [op.operands[1].type])
    for masked in block.operations[:-1]:
        same_types(op, "its results", op.results, types_of(masked.results))
        if shape := _lanes(masked):
            same_shape(op, op.operands[0], shape)


def _lanes(op: Operation) -> Shape | None:
    """The shape of the mask that `op` takes, if it is known."""
    if op.name in ("vector.transfer_read", "vector.transfer_write"):
        return transfer_mask_shape(op)
    if op.name in ("vector.reduction", "vector.multi_reduction"):
        return shape_of(op.operands[0].type)
    if op.name == "vector.outerproduct":
        return shape_of(op.results[0].type)
    if op.name != "vector.contract":
        return None
    extents = {
        index.position: size
        for value, map_ in zip(op.operands, op.array("indexing_maps", AffineMap), strict=False)
        for index, size in zip(map_.results, shape_of(value.type), strict=False)
        if isinstance(index, Dim)
    }
    return tuple(extents[loop] for loop in sorted(extents))
