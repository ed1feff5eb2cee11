"""Viewing a buffer as vectors of another rank."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import row_bytes
from mlir_prove.ir.types import LanesType, MemRefType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.alignment import is_aligned
from mlir_prove.semantics.terms.node import ZERO
from mlir_prove.semantics.values import width_of
from mlir_prove.semantics.values.memrefs import MemRef


def _row(type: MemRefType) -> int:
    """How many lanes are packed together, before any padding."""
    return type.vector.shape[-1] if isinstance(type, LanesType) and type.vector.shape else 1


@meaning("vector.type_cast")
def type_cast(run: Run, op: Operation, memref: MemRef) -> MemRef:
    """The same scalars, with other axes inside the vectors. No padding may move."""
    old, new = op.operands[0].type, op.results[0].type
    assert isinstance(old, MemRefType) and isinstance(new, MemRefType)
    if old.layout or new.layout or (old.shape, old.element) != (new.shape, new.element):
        raise Unsupported("op 'vector.type_cast' with a layout, or to other scalars")
    if _row(old) == _row(new):
        return memref
    fills_bytes = width_of(old.element) == 8 * bytes_of(old.element)
    if not fills_bytes or (_row(old) * _row(new)).bit_count() != 1:
        raise Unsupported("op 'vector.type_cast' between scalars and padded or packed vectors")
    if isinstance(new, LanesType) and _row(new) > 1:
        size = row_bytes(new.vector)
        holds = is_aligned(run, memref, [ZERO] * memref.rank, size)
        topic = ("aligned vectors", size, *[place.allocation.kind for place in memref.places])
        run.no_worse_than_source(topic, holds, "the vectors of a `type_cast` are not aligned")
    return memref
