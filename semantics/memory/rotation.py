"""Loops that carry a different buffer from trip to trip: swapped, or newly allocated.

The carried memrefs are always in one of a few arrangements. In each, a memref is either a fixed
view of a buffer from before the loop, or the whole of a buffer that some trip has allocated. The
loop carries the number of the arrangement and each memref's contents, and no memref. Its body runs
once for each arrangement that a trip can lead to, so the list is closed under trips.

A buffer that a trip has allocated can be reached later only through what the trip yields. So the
next trip may get a new buffer in its place, with the same contents, life and alignment. The new
one's address is unknown, which allows the real one.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial, reduce
from typing import Any

from attrs import evolve, frozen

from mlir_prove.ir.types import I1
from mlir_prove.semantics.control import loops
from mlir_prove.semantics.control.branches import joined, joined_slots
from mlir_prove.semantics.control.trips import ChangingMemRef
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.memory.allocation import allocate, count_live, end_life
from mlir_prove.semantics.memory.cells import is_live, peek
from mlir_prove.semantics.memory.layouts import row_major
from mlir_prove.semantics.memory.sites import New, Seen, Site, Sites
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import (
    FALSE,
    ONE,
    TRUE,
    Term,
    integer,
    variables,
)
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    boxed,
    index_value,
    leaves_of,
    regrouped,
    truth_value,
)
from mlir_prove.semantics.values.memrefs import MemRef, Place

_MOST_ARRANGEMENTS = 8

Step = Callable[[list[Any]], Sequence[AnyValue] | None]
# Runs a loop from some values, with each trip passed through the wrapper.
_Loop = Callable[[list[Any], Callable[[Step, list[Any]], Any]], list[Any]]


def counted(run: RunState, count: Term, initial: Sequence[AnyValue], body: loops.Body) -> list[Any]:
    """`loops.counted`, for values that may be memrefs."""

    def loop(values: list[Any], trip: Callable[[Step, list[Any]], Any]) -> list[Any]:
        return loops.counted(run, count, values, lambda i, now: trip(partial(body, i), now))

    return _with_any_buffers(run, list(initial), loop)


def conditional(run: RunState, state: list[Any], step: Step) -> list[Any]:
    """`loops.conditional`, for values that may be memrefs."""
    return _with_any_buffers(
        run, state, lambda values, trip: loops.conditional(run, values, partial(trip, step))
    )


def _with_any_buffers(run: RunState, initial: list[Any], loop: _Loop) -> list[Any]:
    start = run.checkpoint()
    try:
        return loop(initial, lambda step, now: step(now))
    except ChangingMemRef:
        if run.is_replaying or not any(isinstance(leaf, MemRef) for leaf in leaves_of(initial)):
            raise
    unsettled: set[_Flag] = set()
    while True:
        run.restore(start)
        rotation = _Rotation(run, initial, unsettled)
        try:
            return rotation.results(loop(rotation.first_state(), rotation.trip))
        except _Unsettled as surprise:
            unsettled |= surprise.flags


# A truth in the state, by position, or the slot that says whether an old buffer is live.
_Flag = int | str


@frozen
class _Arrangement:
    """Where each memref lies, and the flags that this settles, such as who owns a buffer."""

    sites: tuple[Site, ...]
    flags: tuple[tuple[_Flag, Term], ...]


class _Unsettled(Exception):
    """These flags are not constants, and so are no part of an arrangement."""

    def __init__(self, flags: set[_Flag]) -> None:
        super().__init__()
        self.flags = flags


@frozen(eq=False)
class _Case:
    """What a run gives and leaves in memory where `guard` holds."""

    guard: Term
    values: Sequence[AnyValue]
    slots: dict[str, Tensor]


def _links(run: RunState) -> int:
    """Counts the other ways to a buffer. One made by a trip that is run alone outlives it."""
    return len(run.memory.stored) + len(run.memory.bridges)


class _Rotation:
    """Its state is the leaves, with contents for each memref, then their lives, then the number."""

    def __init__(self, run: RunState, initial: list[Any], unsettled: set[_Flag]) -> None:
        self._run, self._initial, self._unsettled = run, initial, unsettled
        leaves: list[Any] = leaves_of(initial)
        self._size, self._depth = len(leaves), len(run.scope)
        self._positions = [at for at, leaf in enumerate(leaves) if isinstance(leaf, MemRef)]
        self._ranks = [leaf.rank for leaf in leaves if isinstance(leaf, MemRef)]
        self._slots, self._sites = dict(run.memory.slots), Sites(run)
        first = [place.allocation for at in self._positions for place in leaves[at].places]
        self._lives = [allocation.live_slot for allocation in first if allocation.kind == "heap"]
        self._first_condition = len(run.conditions)
        self._arrangements: list[_Arrangement] = []

    def first_state(self) -> list[Any]:
        return self._state_of(self._initial, None)

    def trip(self, step: Step, state: list[Any]) -> list[Any]:
        def arm(arrangement: _Arrangement) -> list[Any]:
            memory, before = self._run.memory, dict(self._run.memory.slots)
            made, self._first_condition = len(memory.allocations), len(self._run.conditions)
            leaves, links = self._entered(arrangement, state), _links(self._run)
            shown = {slot: memory[slot] for slot in before}
            seen = [
                (leaves[at], s) for at, s in zip(self._positions, arrangement.sites, strict=True)
            ]
            after = self._state_of(step(regrouped(self._initial, leaves)) or (), seen)
            if len(self._run.scope) == self._depth and links != _links(self._run):
                raise Inexpressible("a loop swaps buffers that a tensor or a memref may hold too")
            memory.slots.update({s: before[s] for s, now in shown.items() if memory[s] is now})
            # A buffer must not stay beside the one that stands for it, or their addresses differ.
            for allocation in memory.allocations[made:]:
                for slot in (allocation.slot, allocation.live_slot, allocation.released_slot):
                    if allocation.kind == "heap":
                        memory.slots.pop(slot, None)
            return after

        return self._in_each_arrangement(state[-1].term, arm)

    def results(self, state: list[Any]) -> list[Any]:
        memory = self._run.memory
        # What the caller sees, and the loop has left alone, had better plainly be as it was.
        watched = {place.allocation.slot for own in memory.shared.values() for place in own.places}
        watched |= {allocation.slot for allocation in memory.allocations if allocation.is_protected}
        plain = {slot for slot in watched if memory[slot] is self._slots[slot]}
        leaves = self._in_each_arrangement(
            state[-1].term, lambda own: self._entered(own, state, plain)
        )
        return regrouped(self._initial, leaves)

    def _in_each_arrangement(
        self, number: Term, arm: Callable[[_Arrangement], Sequence[AnyValue]]
    ) -> list[Any]:
        """`arm` may add arrangements. Only one is real, so all may make the same choices."""
        run, cases = self._run, []
        slots, choices, used = run.memory.slots, run.choices, Counter[str]()
        for own, arrangement in enumerate(self._arrangements):
            if (guard := number.eq(own)) is not FALSE:
                run.memory.slots, run.choices = dict(slots), choices.copy()
                with run.under(guard):
                    values = arm(arrangement)
                cases.append(_Case(guard, values, run.memory.slots))
                used |= run.choices

        def either(otherwise: _Case, then: _Case) -> _Case:
            pairs = zip(then.values, otherwise.values, strict=True)
            values = [joined(run, then.guard, a, b) for a, b in pairs]
            return _Case(TRUE, values, joined_slots(run, then.guard, then.slots, otherwise.slots))

        whole = reduce(either, reversed(cases))
        run.memory.slots, run.choices = whole.slots, used
        return list(whole.values)

    # From the state to memrefs

    def _entered(
        self, arrangement: _Arrangement, state: list[Any], plain: Container[str] = ()
    ) -> list[Any]:
        state = list(state)
        for flag, truth in arrangement.flags:
            if isinstance(flag, int):
                state[flag] = truth_value(truth, state[flag])
            else:
                self._run.memory.slots[flag] = boxed(truth_value(truth))
        leaves, lives = state[: self._size], state[self._size : -1]
        for at, site, life in zip(self._positions, arrangement.sites, lives, strict=True):
            if isinstance(site, MemRef):
                leaves[at] = self._old_buffer(site, state[at], plain)
            elif self._positions[site.holder] == at:
                leaves[at] = self._new_buffer(site, state[at], life.truth)
            else:
                leaves[at] = leaves[self._positions[site.holder]]
        return leaves

    def _old_buffer(self, view: MemRef, contents: Tensor, plain: Container[str]) -> MemRef:
        """The view has these contents already. Saying so gives all arrangements the same terms."""
        run, (place,) = self._run, view.places
        slot, region = place.allocation.slot, place.embedding
        if region is not None and slot not in plain and run.knows(region.one_to_one):
            old = run.memory[slot]
            run.memory.slots[slot] = run.tabulate(
                old.shape, lambda cell: overlaid(old, cell, region, contents.__getitem__)
            )
        return evolve(view, descriptor=evolve(view.descriptor, sizes=contents.shape))

    def _new_buffer(self, site: New, contents: Tensor, is_alive: Term) -> MemRef:
        run, name = self._run, f"carried buffer {site.holder}"
        # The real allocation has stated its conditions, and has been counted.
        with run.muted():
            memref = allocate(
                run,
                "heap",
                contents.element.type,
                row_major(contents.shape),
                contents.__getitem__,
                alignment=site.alignment,
                name=name,
            )
        count_live(run, -ONE)
        (place,) = memref.places
        end_life(run, place.allocation, ~is_alive)
        if not site.is_clone:
            return memref
        clone = evolve(place.allocation, clone_of=site.original or memref)
        run.memory.allocations.append(clone)
        return evolve(memref, places=(evolve(place, allocation=clone),))

    # From memrefs to the state

    def _state_of(self, values: Sequence[AnyValue], seen: Seen) -> list[Any]:
        run, leaves = self._run, list[Any](leaves_of(values))
        memrefs: list[MemRef] = [leaves[at] for at in self._positions]
        if [memref.rank for memref in memrefs] != self._ranks:
            raise Inexpressible("a loop changes the rank of a memref")
        lives = []
        for at, memref in zip(self._positions, memrefs, strict=True):
            if run.side == "source" and not run.knows(~memref.poison):
                raise Inexpressible("a loop carries a memref that may be poison")
            run.maybe_undefined_unless(~memref.poison, "a loop carries a poison memref")
            leaves[at] = run.tabulate(memref.shape, partial(peek, run, memref))
            new = tuple([place for place in memref.places if self._sites.is_new(place.allocation)])
            lives.append(truth_value(is_live(run, evolve(memref, places=new))))
        number = None
        for guard, places in self._ways_to_lie(memrefs, TRUE):
            with run.under(guard):
                sites = self._sites.of(memrefs, places, seen)
                flags = self._settled([*leaves, *lives])
            own = self._number_of(_Arrangement(sites, flags))
            number = own if number is None else ite(guard, own, number)
        if number is None:
            raise Inexpressible("no path ends a trip of a loop")
        return [*leaves, *lives, index_value(number)]

    def _settled(self, state: list[Any]) -> tuple[tuple[_Flag, Term], ...]:
        run, truths = self._run, dict[_Flag, Term]()
        for at, leaf in enumerate(state):
            if isinstance(leaf, Scalar) and leaf.type == I1:
                truths[at] = leaf.truth
        truths |= {slot: run.memory[slot].element.truth for slot in self._lives}
        # That pointers differ is no fact yet where it speaks of the state.
        stated = [
            c.claim for c in run.conditions[self._first_condition :] if c.severity == "outside"
        ]
        given = all_of([claim for claim in stated if {*variables(claim)} <= {*run.scope}])
        found, unsettled = [], set[_Flag]()
        for flag in [flag for flag in truths if flag not in self._unsettled]:
            if run.knows(truths[flag], given):
                found.append((flag, TRUE))
            elif run.knows(~truths[flag], given):
                found.append((flag, FALSE))
            else:
                unsettled.add(flag)
        if unsettled:
            raise _Unsettled(unsettled)
        return tuple(found)

    def _ways_to_lie(
        self, memrefs: Sequence[MemRef], guard: Term
    ) -> Iterator[tuple[Term, list[Place]]]:
        if not memrefs:
            yield guard, []
            return
        for place in memrefs[0].places:
            if place.guard is TRUE or not self._run.knows(~(guard & place.guard)):
                for whole, others in self._ways_to_lie(memrefs[1:], guard & place.guard):
                    yield whole, [place, *others]

    def _number_of(self, arrangement: _Arrangement) -> Term:
        if arrangement not in self._arrangements:
            if len(self._arrangements) == _MOST_ARRANGEMENTS:
                raise Inexpressible("a loop arranges the memrefs that it carries in too many ways")
            self._arrangements.append(arrangement)
        return integer(self._arrangements.index(arrangement))
