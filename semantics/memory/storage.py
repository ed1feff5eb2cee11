"""Whether a view that is handed to other code has storage for each of its elements."""

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory.addressing import (
    cells_of,
)
from mlir_prove.semantics.memory.cells import is_shown_in_allocation
from mlir_prove.semantics.memory.layouts import is_row_major, surely_distinct
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term, boolean
from mlir_prove.semantics.values import Index, Scalar, Tensor, has_elements, truth_value
from mlir_prove.semantics.values.memrefs import MemRef, Place


def allocated_part(run: RunState, memref: MemRef) -> Tensor | None:
    """Poison where the view leaves its allocation, or `None` if it cannot."""
    places = [place for place in memref.places if place.unchecked]
    if run.side == "source" and not run.is_replaying:
        # Its view may lie in the bytes beside the cells, so it excuses nothing.
        places = [p for p in places if not ((b := p.allocation.block) and b.has_more_bytes)]

    def element(index: Index) -> Scalar:
        is_inside = all_of([is_shown_in_allocation(run, memref, place, index) for place in places])
        return truth_value(TRUE).poisoned(~is_inside)

    return run.tabulate(memref.shape, element) if places else None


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
