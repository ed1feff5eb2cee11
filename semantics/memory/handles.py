"""Memrefs that are stored in memory, which holds a number for each."""

from mlir_prove.ir.types import Type
from mlir_prove.semantics.control.branches import joined
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import Scalar, index_value
from mlir_prove.semantics.values.memrefs import MemRef


def handle_for(run: RunState, memref: MemRef, type: Type) -> Scalar:
    if run.scope:
        raise Inexpressible("a loop stores a memref")
    run.memory.stored.append((type, memref))
    return index_value(integer(len(run.memory.stored) - 1))


def memref_for(run: RunState, handle: Scalar, type: Type) -> MemRef:
    """Poison if the element was never written."""
    found: MemRef | None = None
    for number, (own, memref) in enumerate(run.memory.stored):
        # A try that was undone has left its memrefs behind, but not their buffers.
        if own == type and all(p.allocation.slot in run.memory.slots for p in memref.places):
            is_this = run.decided(handle.term.eq(number))
            found = memref if found is None else joined(run, is_this, memref, found)
    if found is None:
        raise Inexpressible("a memref is loaded before any is stored")
    return found.poisoned(run.decided(handle.poison))
