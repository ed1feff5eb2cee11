"""The ops of the vector dialect that make a mask, or put another op under one."""

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.operation import Operation, types_of
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import Shape
from mlir_prove.ir.verifier.dialects.vector_memory import transfer_mask_shape
from mlir_prove.ir.verifier.rules import Checked, checks_of, yields

checks = checks_of("vector")


@checks("create_mask")
def _create_mask(op: Checked) -> None:
    op.same_count("operands", len(op.operands), len(shape_of(op.result.type)) or 1)


@checks("constant_mask")
def _constant_mask(op: Checked) -> None:
    shape, sizes = shape_of(op.result.type) or (1,), op.integers("mask_dim_sizes")
    op.same_count("sizes", len(sizes), len(shape))
    fits = all(0 <= size <= (limit or 0) for size, limit in zip(sizes, shape, strict=True))
    op.require(fits, "needs sizes that lie within its shape")
    op.require(all(sizes) or not any(sizes), "needs all its sizes to be 0 if one is")


@checks("mask")
def _mask(op: Checked) -> None:
    block = op.block(0)
    op.require(len(block.operations) <= 2, "can mask only one op")
    yields(block, types_of(op.results))
    if op.operands[1:]:
        op.same_types("its result", op.results, [op.operands[1].type])
    for masked in block.operations[:-1]:
        op.gives(types_of(masked.results))
        if shape := _lanes(masked):
            op.same_shape(op.source, shape)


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
