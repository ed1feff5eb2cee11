"""The parts of the DMA ops, and which wait ends which transfer."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.shapes import rank_of
from mlir_prove.ir.types import MemRefType

STARTS = ("affine.dma_start", "memref.dma_start")
WAITS = ("affine.dma_wait", "memref.dma_wait")


class Element(NamedTuple):
    """One of `memref`: at the `indices`, or at what `map` makes of them."""

    memref: Value
    indices: tuple[Value, ...]
    map: AffineMap | None


class Parts(NamedTuple):
    """`ends` are a start's source and destination. `striding` is its stride and chunk, if any."""

    ends: tuple[Element, ...]
    tag: Element
    size: Value
    striding: tuple[Value, ...]


def parts_of(op: Operation) -> Parts:
    """Raises `InvalidIR` if the operands are too few, or a memref is not in its place."""
    left = list(op.operands)

    def take(count: int) -> tuple[Value, ...]:
        if len(left) < count:
            raise op.invalid("has too few operands")
        return tuple([left.pop(0) for _ in range(count)])

    def element(name: str) -> Element:
        (memref,) = take(1)
        if not isinstance(memref.type, MemRefType) or memref.type.shape is None:
            raise op.invalid(f"needs {memref.name} to be a ranked memref")
        if op.name.startswith("memref."):
            return Element(memref, take(rank_of(memref.type)), None)
        map = op.attribute(f"{name}_map", AffineMap)
        return Element(memref, take(map.dims + map.symbols), map)

    ends = (element("src"), element("dst")) if op.name in STARTS else ()
    if op.name == "memref.dma_start":
        (size,), tag = take(1), element("tag")
    else:
        tag, (size,) = element("tag"), take(1)
    return Parts(ends, tag, size, tuple(left))


def transfers(block: Block) -> Iterator[tuple[Operation, ...]]:
    """The ops from each start to the wait on its tag, where the block has both.

    A wait goes with the start that spells its tag alike, or else the first with that memref.
    """
    pending: dict[int, Element] = {}
    for at, op in enumerate(block.operations):
        if op.name in STARTS:
            pending[at] = parts_of(op).tag
        elif op.name in WAITS:
            tag = parts_of(op).tag
            starts = [start for start, own in pending.items() if own.memref is tag.memref]
            if starts:
                start = next((start for start in starts if pending[start] == tag), starts[0])
                del pending[start]
                yield block.operations[start : at + 1]
