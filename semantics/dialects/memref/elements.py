"""The memref ops that access one element, or promise where it lies."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.dialects.memref.buffers import address
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access, handles
from mlir_prove.semantics.memory.alignment import is_aligned, require_alignment
from mlir_prove.semantics.terms.node import ZERO
from mlir_prove.semantics.values import Scalar
from mlir_prove.semantics.values.memrefs import MemRef


@meaning("memref.load", reads="alignment", ignores="nontemporal")
def load(run: Run, op: Operation, memref: MemRef, indices: Sequence[Scalar]) -> Scalar | MemRef:
    """One element. Undefined outside the view or the allocation, after a free, or misaligned."""
    index = address(run, indices)
    element = access.load(run, memref, index)
    require_alignment(run, memref, index)
    type = op.results[0].type
    return handles.memref_for(run, element, type) if isinstance(type, MemRefType) else element


@meaning("memref.store", reads="alignment", ignores="nontemporal")
def store(
    run: Run, op: Operation, value: Scalar | MemRef, memref: MemRef, indices: Sequence[Scalar]
) -> None:
    """Writes one element. Undefined where a load is, and in a read-only buffer."""
    index = address(run, indices)
    if isinstance(value, MemRef):
        value = handles.handle_for(run, value, op.operands[0].type)
    access.store(run, memref, index, value)
    require_alignment(run, memref, index)


@meaning("memref.assume_alignment", forwards=True)
def assume_alignment(run: Run, op: Operation, memref: MemRef, alignment: int) -> list[MemRef]:
    """The same memref, or poison unless its first element is so aligned.

    The old form, which has no result, is undefined instead.
    """
    holds = is_aligned(run, memref, [ZERO] * memref.rank, alignment)
    if op.results:
        return [evolve(memref, poison=memref.poison | ~holds)]
    run.undefined_unless(~memref.poison, "the memref is poison")
    run.undefined_unless(holds, "the buffer is not aligned")
    return []
