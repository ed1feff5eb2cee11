"""Starting a transfer between two buffers, and waiting for it."""

import math

from attrs import evolve

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.dma import Element, parts_of
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import row_major_strides, strides_and_offset
from mlir_prove.ir.types import LanesType, MemRefType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import dma
from mlir_prove.semantics.primitives.affine import apply_map
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index


def _number(run: Run, value: Value) -> Term:
    return run.undefined_if_poison(run[value], "an operand of a DMA")


def _lanes(element: Element) -> int:
    type = element.memref.type
    return math.prod(type.vector.shape) if isinstance(type, LanesType) else 1


def _index(run: Run, element: Element) -> Index:
    indices = [_number(run, index) for index in element.indices]
    with run.faults_are_undefined():
        return indices if element.map is None else apply_map(run, element.map, indices)


def _end(run: Run, element: Element) -> dma.End:
    type, memref = element.memref.type, run[element.memref]
    assert isinstance(type, MemRefType) and type.shape is not None
    layout, dense = strides_and_offset(type), row_major_strides(type.shape)
    if type.layout and (layout is None or None in dense or layout.strides != dense):
        raise Unsupported(f"op '{run.op.name}' on a memref that may not be contiguous")
    if run.program.releases_buffers or any(p.allocation.buffer_of for p in memref.places):
        raise Unsupported(f"op '{run.op.name}' beside the buffer of a tensor")
    return dma.End(memref, _index(run, element))


def _space(element: Element) -> int | None:
    assert isinstance(element.memref.type, MemRefType)
    space = element.memref.type.memory_space
    return 0 if space is None else space.value if isinstance(space, IntegerAttr) else None


@meaning("memref.dma_start", "affine.dma_start", reads="src_map dst_map tag_map")
def dma_start(run: Run, op: Operation) -> None:
    """Starts to copy elements in row-major order. Any stride is in the lower memory space."""
    parts = parts_of(op)
    if op not in run.program.dma_starts.values():
        raise Unsupported(f"op '{op.name}' with no wait later in its block")
    ends, lanes = [_end(run, element) for element in parts.ends], _lanes(parts.ends[0])
    if parts.striding:
        spaces = [space for space in map(_space, parts.ends) if space is not None]
        stride, chunk = [_number(run, value) * lanes for value in parts.striding]
        if len(set(spaces)) != 2:
            raise Unsupported(f"a stride in op '{op.name}' with no slower memory space")
        if not run.knows((chunk > 0) & (chunk <= stride)):
            raise Unsupported(f"op '{op.name}' whose chunks may be empty or overlap")
        slower = spaces.index(min(spaces))
        ends[slower] = evolve(ends[slower], stride=stride, chunk=chunk)
    size, tag = _number(run, parts.size), run[parts.tag.memref]
    transfer = dma.start(run, ends[0], ends[1], size * lanes, tag, _index(run, parts.tag))
    # A recursive call may start the same op before this wait.
    run.ambient.setdefault(op, {})[len(run.callers)] = evolve(transfer, size=size)


@meaning("memref.dma_wait", "affine.dma_wait", reads="tag_map")
def dma_wait(run: Run, op: Operation) -> None:
    """Ends the transfer that has this tag. To touch its elements before that is a race."""
    parts, start = parts_of(op), run.program.dma_starts.get(op)
    if start is None:
        raise Unsupported(f"op '{op.name}' with no start earlier in its block")
    transfer = run.ambient[start][len(run.callers)]
    dma.wait(run, transfer, run[parts.tag.memref], _index(run, parts.tag), _number(run, parts.size))
