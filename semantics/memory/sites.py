"""Where a memref that a loop carries lies, in words that mean the same on every trip."""

from collections.abc import Sequence

from attrs import evolve, frozen

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory.cells import is_live
from mlir_prove.semantics.memory.layouts import row_major
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import (
    FALSE,
    TRUE,
    ZERO,
    mentions_state,
)
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    same_shape,
)
from mlir_prove.semantics.values.indexing import IDENTITY
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Place


@frozen
class New:
    """All of a dense heap buffer that a trip has made. `holder` is the first memref that has it.

    A clone has an `original` if that is from before the loop. Any other is out of reach.
    """

    holder: int
    alignment: int
    is_clone: bool
    original: MemRef | None


Site = MemRef | New

# The memrefs with which a trip began. There are none before the loop.
Seen = Sequence[tuple[MemRef, Site]] | None


class Sites:
    """Made just before the loop. It gives equal sites for memrefs that it knows to lie alike."""

    def __init__(self, run: RunState) -> None:
        self._run, self._slots, self._scope = run, {*run.memory.slots}, frozenset(run.scope)
        self._allocations, self._bridges = {*run.memory.allocations}, len(run.memory.bridges)
        self._views: list[MemRef] = []

    def of(self, memrefs: list[MemRef], places: list[Place], seen: Seen) -> tuple[Site, ...]:
        """Where the run is now, each memref lies in that one of its places."""
        sites = [self._site(m, p, places, seen) for m, p in zip(memrefs, places, strict=True)]
        self._require_one_shape(memrefs, sites)
        return tuple(sites)

    def _require_one_shape(self, memrefs: list[MemRef], sites: list[Site]) -> None:
        for memref, site in zip(memrefs, sites, strict=True):
            holder = memrefs[site.holder] if isinstance(site, New) else memref
            if not self._run.knows(same_shape(memref.shape, holder.shape)):
                raise Inexpressible("a loop carries a new buffer in two shapes")

    def is_new(self, allocation: Allocation) -> bool:
        return allocation.slot not in self._slots

    def _site(self, memref: MemRef, place: Place, places: list[Place], seen: Seen) -> Site:
        if self.is_new(place.allocation):
            return self._new_site(memref, place, places)
        for view, site in [*(seen or ()), *[(view, view) for view in self._views]]:
            if self._is_view(memref, place, view):
                return site
        own = evolve(memref, places=(evolve(place, guard=TRUE),), poison=FALSE)
        grid = place.allocation.grid
        whole = grid and MemRef(memref.element, grid, (Place(place.allocation, ZERO, IDENTITY),))
        if whole and self._is_view(memref, place, whole):
            own = whole
        elif seen is not None and not self._is_fixed(own):
            raise Inexpressible("a loop carries a view that moves from trip to trip")
        self._views.append(own)
        return own

    def _is_view(self, memref: MemRef, place: Place, view: MemRef) -> bool:
        (other,) = view.places
        if (place.allocation, place.base, memref.rank) != (other.allocation, other.base, view.rank):
            return False
        if (memref.element, place.embedding, place.unchecked) != (
            view.element,
            other.embedding,
            other.unchecked,
        ):
            return False
        fields = [(*own.descriptor.fields, own.is_retyped) for own in (memref, view)]
        return self._run.knows(all_equal(*fields))

    def _is_fixed(self, view: MemRef) -> bool:
        """Whether a view that a trip has made means the same on every trip, and after the loop."""
        if len(view.places) != 1:
            return False
        (place,) = view.places
        terms = (*view.descriptor.fields, view.poison, view.is_retyped, place.base, place.guard)
        return (
            place.allocation in self._allocations
            and place.embedding in (None, IDENTITY)
            and all(term.free <= self._scope and not mentions_state(term) for term in terms)
        )

    def _new_site(self, memref: MemRef, place: Place, places: list[Place]) -> New:
        run, allocation = self._run, place.allocation
        is_whole = (
            all_equal(memref.descriptor.fields, row_major(memref.shape).fields)
            & allocation.capacity.eq(product(memref.shape))
            & place.base.eq(0)
            & ~memref.is_retyped
        )
        is_plain = allocation.kind == "heap" and allocation.element == memref.element
        if place.unchecked or not is_plain or not run.knows(is_whole):
            raise Inexpressible(
                "a loop carries a new buffer that is not whole, dense and on the heap"
            )
        if len(run.memory.bridges) > self._bridges:
            raise Inexpressible("a loop carries a new buffer, and joins buffers to tensors")
        holder = [other.allocation.slot for other in places].index(allocation.slot)
        original = allocation.clone_of
        if original is None or self._is_out_of_reach(original, allocation, places):
            return New(holder, allocation.alignment, original is not None, None)
        if not self._is_fixed(original) or original.poison is not FALSE:
            raise Inexpressible("a loop carries a clone whose original is still in use")
        same = [view for view in self._views if self._is_view(original, original.places[0], view)]
        self._views += [] if same else [original]
        return New(holder, allocation.alignment, True, (*same, original)[0])

    def _is_out_of_reach(self, original: MemRef, clone: Allocation, carried: list[Place]) -> bool:
        """Whether no later op can write the original of a clone, or what that is a clone of."""
        own = [p for p in original.places if p.allocation.slot != clone.slot]
        kept = {place.allocation.slot for place in carried}
        return all(
            self._run.knows(~is_live(self._run, evolve(original, places=(place,))), place.guard)
            or (
                self.is_new(place.allocation)
                and place.allocation.slot not in kept
                and place.allocation.clone_of is None
            )
            for place in own
        )
