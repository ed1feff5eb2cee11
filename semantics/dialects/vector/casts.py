"""Viewing a buffer as vectors of another rank."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import type_of
from mlir_prove.ir.shapes import row_bytes
from mlir_prove.ir.types import LanesType, MemRefType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.alignment import STACK_ALIGNMENT, is_aligned
from mlir_prove.semantics.terms.node import ZERO
from mlir_prove.semantics.values import Tensor, width_of
from mlir_prove.semantics.values.memrefs import MemRef

# In bytes. A vector of one wider integer is padded more than the integer is.
_WIDEST_LANE = 16


def _row(type: Type) -> int:
    """How many lanes are packed together, before any padding."""
    return type.vector.shape[-1] if isinstance(type, LanesType) and type.vector.shape else 1


@meaning("vector.type_cast")
def type_cast(run: Run, op: Operation, memref: MemRef) -> MemRef:
    """The same scalars, with other axes inside the vectors. No padding may move."""
    old, new = op.operands[0].type, op.results[0].type
    assert isinstance(old, MemRefType) and isinstance(new, MemRefType)
    if old.layout or new.layout or (old.shape, old.element) != (new.shape, new.element):
        raise Unsupported("op 'vector.type_cast' with a layout, or to other scalars")
    size, rows = bytes_of(old.element), _row(old) * _row(new)
    keeps_rows = _row(old) == _row(new) and (rows > 1 or size <= _WIDEST_LANE)
    if not (keeps_rows or (width_of(old.element) == 8 * size and (size * rows).bit_count() == 1)):
        raise Unsupported("op 'vector.type_cast' between scalars and padded or packed vectors")
    if _is_from_scalars(old, new):
        _promise_aligned(run, "cast", memref, new)
    return memref


def access_rows(run: Run, base: Tensor | MemRef, is_certain: bool = True) -> None:
    """An access of whole vectors takes them to be aligned, which only a cast can make untrue."""
    may_be_cast = "vector.type_cast" in run.program.op_names
    if may_be_cast and isinstance(base, MemRef) and (is_certain or run.side == "target"):
        casts = [op for op in run.program.operations if op.name == "vector.type_cast"]
        if any(_is_from_scalars(op.operands[0].type, op.results[0].type) for op in casts):
            _promise_aligned(run, "access", base, type_of(run.op, "base"))


def _is_from_scalars(old: Type, new: Type) -> bool:
    return _row_bytes(new) > _row_bytes(old)


def _row_bytes(type: Type) -> int:
    """What the rows of a memref of vectors are aligned to."""
    assert isinstance(type, MemRefType)
    natural = min(bytes_of(type.element), STACK_ALIGNMENT)
    return max(row_bytes(type.vector), natural) if isinstance(type, LanesType) else natural


def _promise_aligned(run: Run, use: str, memref: MemRef, type: Type) -> None:
    if isinstance(type, LanesType):
        size = _row_bytes(type)
        holds = is_aligned(run, memref, [ZERO] * memref.rank, size)
        topic = ("aligned vectors", use, size, *[place.allocation.kind for place in memref.places])
        run.no_worse_than_source(topic, holds, "the vectors of a `type_cast` are not aligned")
