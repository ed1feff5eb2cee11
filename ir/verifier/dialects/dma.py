"""The DMA ops, which the affine and memref dialects both have."""

from mlir_prove.ir.dma import parts_of
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import rank_of
from mlir_prove.ir.verifier.rules import admitted, require, same_count, same_element


def check_dma(op: Operation) -> None:
    ends, tag, size, striding = parts_of(op)
    for memref, indices, map_ in (*ends, tag):
        admitted(op, "index", indices)
        same_count(op, "indices", len(map_.results if map_ else indices), rank_of(memref.type))
    admitted(op, "index", [size, *striding])
    fits = not striding or (ends and len(striding) == 2)
    require(op, fits, "has operands left over that are not a stride and a chunk")
    if ends:
        same_element(op, *[end.memref for end in ends])
