"""The memref ops that access one element, or promise where it lies."""

from ir.operation import Operation
from semantics.dialects.memref.buffers import address
from semantics.memory import access
from semantics.memory.allocation import (
    first_element_pointer,
)
from semantics.memory.views import MemRef
from semantics.registry import meaning
from semantics.run import Run
from semantics.values import Scalar


@meaning("memref.load", ignores="alignment nontemporal")
def load(run: Run, op: Operation, memref: MemRef, *position: Scalar) -> Scalar:
    """One element. Undefined outside the view or the allocation, and after a free."""
    return access.load(run, memref, address(run, position))


@meaning("memref.store", ignores="alignment nontemporal")
def store(run: Run, op: Operation, element: Scalar, memref: MemRef, *position: Scalar) -> None:
    """Writes one element. Undefined where a load is, and in a read-only buffer."""
    access.store(run, memref, address(run, position), element)


@meaning("memref.assume_alignment", reads="alignment")
def assume_alignment(run: Run, op: Operation, memref: MemRef) -> list[MemRef]:
    """The same memref. Undefined unless its first element is so aligned."""
    pointer = first_element_pointer(memref)
    run.require((pointer % op.integer("alignment")).eq(0), "the buffer is not aligned")
    return [memref] * len(op.results)
