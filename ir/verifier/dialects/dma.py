"""The DMA ops, which the affine and memref dialects both have."""

from mlir_prove.ir.dma import parts_of
from mlir_prove.ir.shapes import rank_of
from mlir_prove.ir.verifier.rules import Checked


def check_dma(op: Checked) -> None:
    ends, tag, size, striding = parts_of(op)
    for memref, indices, map_ in (*ends, tag):
        op.admitted("index", indices)
        op.same_count("indices", len(map_.results if map_ else indices), rank_of(memref.type))
    op.admitted("index", [size, *striding])
    fits = not striding or (ends and len(striding) == 2)
    op.require(fits, "has operands left over that are not a stride and a chunk")
    if ends:
        op.same_element(*[end.memref for end in ends])
