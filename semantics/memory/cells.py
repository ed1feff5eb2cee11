"""What memory holds at a view, with no conditions stated."""

from collections.abc import Hashable, Iterable

from mlir_prove.semantics.memory.addressing import (
    address_of,
    cells_of,
    cells_per_element,
    is_alike,
    is_on_grid,
)
from mlir_prove.semantics.memory.bytes import from_bytes
from mlir_prove.semantics.state.records import PossibleAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import Index, Scalar, choose, poison
from mlir_prove.semantics.values.memrefs import MemRef, Place


def is_live(run: RunState, memref: MemRef) -> Term:
    def live(place: Place) -> Term:
        return run.memory[place.allocation.live_slot][place.allocation.identity].truth

    return all_of([implies(place.guard, live(place)) for place in memref.places])


def is_in_allocation(memref: MemRef, place: Place, index: Index) -> Term:
    address = address_of(memref, place, index)
    end = address + cells_per_element(memref, place)
    return implies(place.guard, (address >= 0) & (end <= place.allocation.capacity))


def is_shown_in_allocation(run: RunState, memref: MemRef, place: Place, index: Index) -> Term:
    """The same, but true at sight if an element of the allocation's grid is sure to lie there."""
    holds = is_in_allocation(memref, place, index)
    is_whole = holds is not TRUE and cells_per_element(memref, place) == 1
    return TRUE if is_whole and is_on_grid(run, place, address_of(memref, place, index)) else holds


def peek(run: RunState, memref: MemRef, index: Index, released: bool = False) -> Scalar:
    """The element at `index`, with no conditions. `released` makes what was given away poison."""
    found = None
    for place in memref.places:
        allocation, cells = place.allocation, cells_of(run, memref, place, index)
        parts = [run.memory[allocation.slot][cell] for cell in cells]
        is_whole = is_alike(memref.element, allocation.element)
        element = parts[0] if is_whole else from_bytes(parts, memref.element)
        if element.type != memref.element:
            element = Scalar(memref.element, element.term, element.poison)
        if released and allocation.released_slot in run.memory.slots:
            element = element.poisoned(any_of(release_marks(run, memref, place, index)))
        found = element if found is None else choose(place.guard, element, found)
    return found or poison(memref.element)


def release_marks(run: RunState, memref: MemRef, place: Place, index: Index) -> list[Term]:
    """For each cell of an element, whether `to_tensor writable` has given it away."""
    marks = run.memory[place.allocation.released_slot]
    return [marks[cell].poison for cell in cells_of(run, memref, place, index)]


def may_touch(
    run: RunState, memref: MemRef, index: Index, is_write: bool, topic: Hashable = None
) -> None:
    """Records an access that may not be made, and so leaves out no input."""
    for place in memref.places if run.memory.watchers else ():
        allocation, context = place.allocation, run.here & place.guard
        for cell in cells_of(run, memref, place, index):
            run.record_access(PossibleAccess(allocation.slot, cell, context, is_write, topic))
    relies_on_life(run, memref.places)


def relies_on_life(run: RunState, places: Iterable[Place], where: Term = TRUE) -> None:
    """What the op does rests on whether these are live, which another thread may change."""
    for place in places if run.memory.watchers else ():
        allocation, context = place.allocation, run.here & where & place.guard
        run.record_access(PossibleAccess(allocation.live_slot, allocation.identity, context, False))


def same_allocation(lhs: Place, rhs: Place) -> Term:
    if lhs.allocation.slot != rhs.allocation.slot:
        return FALSE
    return all_equal(lhs.allocation.identity, rhs.allocation.identity)
