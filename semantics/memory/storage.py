"""Whether a view that is handed to other code has storage for each of its elements."""

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory.addressing import (
    address_of,
    cells_of,
    cells_per_element,
    is_on_grid,
)
from mlir_prove.semantics.memory.cells import is_in_allocation
from mlir_prove.semantics.memory.layouts import is_row_major, surely_distinct
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term, boolean
from mlir_prove.semantics.values import Index, Tensor, has_elements, truth_value
from mlir_prove.semantics.values.memrefs import MemRef, Place


def allocated_part(run: RunState, memref: MemRef) -> Tensor | None:
    """Poison where the view leaves its allocation, or `None` if it cannot."""
    places = [place for place in memref.places if place.unchecked]
    if run.side == "source" and not run.is_replaying:
        # Its view may lie in the bytes beside the cells, so it excuses nothing.
        places = [p for p in places if not ((b := p.allocation.block) and b.has_more_bytes)]

    def is_inside(place: Place, index: Index) -> Term:
        holds = is_in_allocation(memref, place, index)
        is_whole = holds is not TRUE and cells_per_element(memref, place) == 1
        is_sure = is_whole and is_on_grid(run, place, address_of(memref, place, index))
        return TRUE if is_sure else holds

    if not places:
        return None
    return run.tabulate(
        memref.shape,
        lambda i: truth_value(TRUE).poisoned(~all_of([is_inside(place, i) for place in places])),
    )


def is_distinct(run: RunState, memref: MemRef) -> Term:
    """For proofs alone. Implies that no two elements share a cell that can be written."""
    if run.is_replaying or is_row_major(memref.descriptor):
        return TRUE
    places = [place for place in memref.places if not place.allocation.is_read_only]
    claims = [implies(place.guard, _is_distinct_at(run, memref, place)) for place in places]
    return implies(has_elements(memref.shape), all_of(claims))


def _is_distinct_at(run: RunState, memref: MemRef, place: Place) -> Term:
    if place.embedding is not None:
        return place.embedding.one_to_one
    with run.under(place.guard):
        if surely_distinct(run, memref.descriptor):
            return TRUE
        with run.over(memref.shape) as first, run.over(memref.shape) as second:
            try:
                cells = [cells_of(run, memref, place, index)[0] for index in (first, second)]
            except Inexpressible:
                return FALSE
            return boolean(run.knows(implies(all_equal(*cells), all_equal(first, second))))
