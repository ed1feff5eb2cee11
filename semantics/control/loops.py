"""Loops. A body is run once, on an arbitrary iteration and state, unless it is unrolled."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from attrs import evolve

from semantics.control.branches import branch
from semantics.control.summaries import Summary
from semantics.errors import Inexpressible
from semantics.memory.store import Frame, UnexpectedWrite
from semantics.memory.views import MemRef
from semantics.records import Access
from semantics.terms import arrays
from semantics.terms.binders import Fold, State
from semantics.terms.logic import all_equal
from semantics.terms.node import BOOL, FALSE, HUGE, INT, TRUE, Term, integer, mentions_state
from semantics.values import AnyValue, Index, Scalar, Tensor, boxed, domain_of, same_shape

if TYPE_CHECKING:
    from semantics.run import Checkpoint, Run

Body = Callable[[Term, list[Any]], Sequence[AnyValue] | None]
NestBody = Callable[[Index, list[Any]], Sequence[AnyValue] | None]

# A loop that cannot be one term is unrolled after all, if it has no more trips than this.
_LONGEST_FALLBACK = 64

# Any number of trips. For each run of the source that ends there is one that is enough.
_ENOUGH_TRIPS = arrays.read(arrays.unknown("trips", INT, 0, HUGE // 2))


def nested(
    run: "Run", counts: Index, initial: Sequence[AnyValue], body: NestBody, parallel: bool = False
) -> list[Any]:
    """A nest of loops, the first outermost."""

    def level(outer: list[Term], carried: list[Any]) -> Sequence[AnyValue] | None:
        if len(outer) == len(counts):
            return body(outer, carried)
        count = counts[len(outer)]
        return counted(run, count, carried, lambda i, inner: level([*outer, i], inner), parallel)

    return list(level([], list(initial)) or ())


def counted(
    run: "Run", count: Term, initial: Sequence[AnyValue], body: Body, parallel: bool = False
) -> list[Any]:
    """Runs `body(0, initial)`, `body(1, ...)` and so on, `count` times."""
    count = run.decided(count)
    if count.hi <= 0:
        return list(initial)
    outer_slots = frozenset(run.memory.slots)
    with run.memory.watched() if parallel else nullcontext():
        results, threads = _run_somehow(run, count, list(initial), body)
    if parallel:
        shared = [(t, [a for a in seen if a.slot in outer_slots]) for t, seen in threads]
        run.forbid_races(shared)
    return results


Threads = list[tuple[Term, list[Access]]]


def _run_somehow(
    run: "Run", count: Term, initial: list[Any], body: Body
) -> tuple[list[Any], Threads]:
    if run.iterates(count):
        return _unrolled(run, count, count.value, initial, body)
    if run.modelling.bound and not count.is_constant:
        run.notes.add("bounded")
        run.given(count <= run.modelling.bound, "a loop runs past the bound")
        return _unrolled(run, count, run.modelling.bound, initial, body)
    start = run.checkpoint()
    try:
        return _folded(run, count, initial, body, start)
    except Inexpressible:
        if not count.is_constant or (count.value > _LONGEST_FALLBACK and not run.is_replaying):
            raise
        run.restore(start)
        return _unrolled(run, count, count.value, initial, body)


def _unrolled(
    run: "Run", count: Term, trips: int, values: list[Any], body: Body
) -> tuple[list[Any], Threads]:
    threads: Threads = []
    if trips > run.steps_left:
        run.step(trips)
    run.knowledge.deadline.require_room(trips, 5e-6)
    for trip in map(integer, range(trips)):
        run.step()
        first_access = len(run.accesses)
        values = _guarded(run, trip < count, values, lambda now, i=trip: body(i, now))
        if run.memory.watchers:
            threads.append((trip, run.accesses[first_access:]))
    return values, threads


def _guarded(
    run: "Run", condition: Term, values: list[Any], step: Callable[..., Sequence[AnyValue] | None]
) -> list[Any]:
    return branch(run, condition, lambda: step(values) or (), lambda: values)


def _folded(
    run: "Run", count: Term, initial: list[Any], body: Body, start: "Checkpoint"
) -> tuple[list[Any], Threads]:
    changed = run.memory.changed_by.setdefault((run.op, len(run.scope)), set())
    frame = Frame(frozenset(start.slots), changed)
    while True:
        try:
            with run.over([count]) as (counter,):
                trip = _ArbitraryTrip(run, counter, count, initial, frame)
                with run.memory.inside(frame):
                    trip.finish(body(counter, trip.values) or ())
                summary = trip.summarised()
            break
        except UnexpectedWrite as surprise:
            if surprise.frame is not frame:
                raise
            run.restore(start)
    run.memory.slots = dict(start.slots)
    results = trip.results(summary)
    _restate(run, start, summary)
    return results, [(counter, run.accesses[start.accesses :])]


def _restate(run: "Run", start: "Checkpoint", summary: Summary) -> None:
    """Rewrites what the body recorded about its arbitrary state in terms of the actual one."""
    actual = summary.on_entry()
    conditions = run.conditions[start.conditions :]
    del run.conditions[start.conditions :]
    for condition in conditions:
        if mentions_state(condition.claim):
            run.record(condition.mapped(actual))
        else:
            run.conditions.append(condition)
    run.accesses[start.accesses :] = [a.mapped(actual) for a in run.accesses[start.accesses :]]
    run.calls[start.calls :] = [call.mapped(actual) for call in run.calls[start.calls :]]


class _ArbitraryTrip:
    """One iteration, from a state about which nothing is known but its shape."""

    def __init__(
        self, run: "Run", counter: Term, count: Term, initial: list[Any], frame: Frame
    ) -> None:
        self._run, self._counter, self._count, self._initial = run, counter, count, initial
        self._slots = [slot for slot in run.memory.slots if slot in frame.carried]
        self._depth = len(run.scope)
        self._entries: list[tuple[Tensor, Tensor, Term, Term]] = []
        self._states: list[State] = []
        self.values = [self._arbitrary(value) for value in initial]
        for slot in self._slots:
            run.memory.slots[slot] = self._arbitrary(run.memory[slot])

    def _arbitrary(self, value: Any) -> Any:
        if isinstance(value, MemRef):
            return value
        start = boxed(value) if isinstance(value, Scalar) else value
        type, name = start.element.type, f"{self._depth}.{len(self._entries)}"
        values, poisons = arrays.state(name, *domain_of(type)), arrays.state(f"{name}p", BOOL)
        now = self._run.tabulate(
            start.shape, lambda i: Scalar(type, arrays.read(values, i), arrays.read(poisons, i))
        )
        self._entries.append((start, now, values, poisons))
        return now.element if isinstance(value, Scalar) else evolve(now, broken=start.broken)

    def finish(self, yielded: Sequence[AnyValue]) -> None:
        ends = []
        for before, after in zip(self._initial, yielded, strict=True):
            if isinstance(after, MemRef):
                self._require_same_view(before, after)
            else:
                ends.append(boxed(after) if isinstance(after, Scalar) else after)
        ends += [self._run.memory[slot] for slot in self._slots]
        for (start, now, values, poisons), end in zip(self._entries, ends, strict=True):
            if end.broken not in (FALSE, start.broken):
                self._require_unbroken(end)
            if not self._run.knows(same_shape(start.shape, end.shape)):
                raise Inexpressible("a loop may change the shape of a tensor that it carries")
            first, last = start[now.indices], end[now.indices]
            self._states += [
                State(values, now.indices, now.shape, first.term, last.term),
                State(poisons, now.indices, now.shape, first.poison, last.poison),
            ]

    def _require_unbroken(self, tensor: Tensor) -> None:
        """Asking more of the target than it owes can only make a proof fail."""
        if self._run.side == "source" or self._run.is_replaying:
            raise Inexpressible("a loop carries a tensor that may be poison as a whole")
        self._run.require(~tensor.broken, "a loop carries a tensor that has no shape")

    def _require_same_view(self, before: MemRef, after: MemRef) -> None:
        same = before.rank == after.rank and [
            (place.allocation, place.base, place.guard) for place in before.places
        ] == [(place.allocation, place.base, place.guard) for place in after.places]
        fields = same and all_equal(before.descriptor.fields, after.descriptor.fields)
        if fields is False or not self._run.knows(fields & (before.poison | ~after.poison)):
            raise Inexpressible("a loop carries a different memref from trip to trip")

    def summarised(self) -> Summary:
        return Summary(self._run, Fold(self._count, self._counter, tuple(self._states)))

    def results(self, summary: Summary) -> list[Any]:
        def final(start: Tensor, now: Tensor, values: Term, poisons: Term) -> Tensor:
            element = Scalar(now.element.type, summary.final(values), summary.final(poisons))
            tensor = self._run.tabulate(
                now.shape, Tensor(now.shape, now.indices, element).__getitem__
            )
            return evolve(tensor, broken=start.broken)

        tensors = iter([final(*entry) for entry in self._entries])
        results = [
            value
            if isinstance(value, MemRef)
            else next(tensors).element
            if isinstance(value, Scalar)
            else next(tensors)
            for value in self._initial
        ]
        for slot, tensor in zip(self._slots, tensors, strict=True):
            self._run.memory[slot] = tensor
        return results


def conditional(
    run: "Run", state: list[Any], step: Callable[[list[Any]], Sequence[AnyValue]]
) -> list[Any]:
    """Applies `step` for as long as the first value of the state, an `i1`, is true."""
    trips = 0
    while (running := run.decided(state[0].truth)) is not FALSE:
        if not (running is TRUE and (run.is_replaying or run.iterates(integer(trips + 2)))):
            break
        run.step()
        state, trips = list(step(state)), trips + 1
    else:
        return state
    if run.is_replaying:
        raise Inexpressible("a loop with no trip count runs inside another")
    if run.modelling.bound:
        run.notes.add("bounded")
        for _ in range(run.modelling.bound):
            state = _guarded(run, state[0].truth, state, step)
        run.given(~state[0].truth, "a loop runs past the bound")
        return state
    state = counted(
        run, _ENOUGH_TRIPS, state, lambda _, now: _guarded(run, now[0].truth, now, step)
    )
    run.require(~state[0].truth, "the loop does not end")
    return state
