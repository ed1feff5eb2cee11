"""Loops. A body is run once, on an arbitrary iteration and state, unless it is unrolled."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.extents import ChangingExtents, Padding
from mlir_prove.semantics.control.repetition import ENDLESS, Repetition
from mlir_prove.semantics.control.speculation import note_skipped_body
from mlir_prove.semantics.control.summaries import Summary
from mlir_prove.semantics.control.trips import ArbitraryTrip, LeftBuffer
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.race_freedom import Threads
from mlir_prove.semantics.state.records import Narrowing, Timing
from mlir_prove.semantics.state.run_state import ENOUGH_TRIPS, Checkpoint, RunState
from mlir_prove.semantics.state.store import Frame, UnexpectedWrite
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.node import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    integer,
    mentions_state,
)
from mlir_prove.semantics.values import AnyValue, Index

Body = Callable[[Term, list[Any]], Sequence[AnyValue] | None]
NestBody = Callable[[Index, list[Any]], Sequence[AnyValue] | None]
# Is told, when a loop has ended, which memory outside it each trip accessed.
Watcher = Callable[[Threads], None]
# Is called inside a loop's arbitrary trip. What it gives is called after the loop, for its results.
Closer = Callable[[RunState, ArbitraryTrip, Checkpoint], Callable[[], list[Any]]]


def nested(
    run: RunState,
    counts: Index,
    initial: Sequence[AnyValue],
    body: NestBody,
    watchers: Sequence[Watcher | None] = (),
) -> list[Any]:
    """A nest of loops, the first outermost, each with its watcher if there are any."""

    def level(outer: list[Term], carried: list[Any]) -> Sequence[AnyValue] | None:
        if len(outer) == len(counts):
            return body(outer, carried)
        count, watcher = counts[len(outer)], watchers[len(outer)] if watchers else None
        return counted(run, count, carried, lambda i, inner: level([*outer, i], inner), watcher)

    return list(level([], list(initial)) or ())


def counted(
    run: RunState,
    count: Term,
    initial: Sequence[AnyValue],
    body: Body,
    watcher: Watcher | None = None,
) -> list[Any]:
    """Runs `body(0, initial)`, `body(1, ...)` and so on, `count` times."""
    count = run.decided(count)
    if run.is_replaying and count.lo <= 0:
        note_skipped_body(run)
    if count.hi <= 0:
        # Nothing is known of a body that is not run.
        run.hazards += 1
        return list(initial)
    outer_slots = frozenset(run.memory.slots)
    with run.memory.watched() if watcher else nullcontext():
        results, threads = _unrolled_or_folded(run, count, list(initial), body)
    if watcher:
        watcher([(trip, [a for a in seen if a.slot in outer_slots]) for trip, seen in threads])
    return results


def _unrolled_or_folded(
    run: RunState, count: Term, initial: list[Any], body: Body
) -> tuple[list[Any], Threads]:
    if run.iterates(count):
        return _unrolled(run, count, count.value, initial, body)
    if run.modelling.bound and not count.is_constant:
        run.narrow(Narrowing.TRIPS, count <= run.modelling.bound)
        return _unrolled(run, count, run.modelling.bound, initial, body)
    start = run.checkpoint()
    try:
        close = _summarised if run.traced_cells is None else _traced
        return _folded(run, count, initial, body, close)
    except Inexpressible as obstacle:
        if run.may_trace:
            run.restore(start)
            with suppress(Inexpressible), run.tracing():
                return _folded(run, count, initial, body, _traced)
        if count.is_constant and count.value <= _longest_fallback(run):
            run.restore(start)
            return _unrolled(run, count, count.value, initial, body)
        if run.is_replaying or not isinstance(obstacle, ChangingExtents):
            raise
        run.restore(start)
        return _folded_with_padding(run, count, Padding(run, initial, obstacle.axes), body)


def _folded_with_padding(
    run: RunState, count: Term, padding: Padding, body: Body
) -> tuple[list[Any], Threads]:
    def padded_body(trip: Term, now: list[Any]) -> list[Any]:
        return padding.padded(body(trip, padding.cut(now)) or ())

    start = run.checkpoint()
    try:
        initial = padding.padded(padding.initial)
        results, threads = _folded(run, count, initial, padded_body, _summarised)
    except ChangingExtents as obstacle:
        if (wider := padding.widened(obstacle.axes)).axes == padding.axes:
            raise
        run.restore(start)
        return _folded_with_padding(run, count, wider, body)
    return padding.cut(results), threads


def _longest_fallback(run: RunState) -> float:
    """A loop that cannot be one term is unrolled after all, if it has no more trips than this."""
    if not run.is_replaying:
        return 64
    # The terms of an arbitrary trip grow with each store, so the outer loop had better give way.
    return 8 if run.memory.frames else math.inf


def _unrolled(
    run: RunState, count: Term, trips: int, values: list[Any], body: Body
) -> tuple[list[Any], Threads]:
    threads = []
    if trips > run.steps_left:
        run.step(trips)
    run.knowledge.budget.require_room(trips, 5e-6)
    for trip in map(integer, range(trips)):
        run.step()
        first_access, steps = len(run.accesses), run.steps_left
        values = _guarded(run, trip < count, values, lambda now, i=trip: body(i, now))
        # Half of what the other trips will take, if they are like the first.
        ahead = (steps - run.steps_left) * (trips - 1) // 2
        if run.is_replaying and trip is ZERO and ahead > run.steps_left:
            run.step(ahead)
        if run.memory.watchers:
            threads.append((trip, run.accesses[first_access:]))
    return values, threads


def _guarded(
    run: RunState,
    condition: Term,
    values: list[Any],
    step: Callable[..., Sequence[AnyValue] | None],
) -> list[Any]:
    return branch(run, condition, lambda: step(values) or (), lambda: values)


def _folded(
    run: RunState, count: Term, initial: list[Any], body: Body, close: Closer
) -> tuple[list[Any], Threads]:
    start = run.checkpoint()
    changed = run.memory.changed_by.setdefault((run.op, len(run.scope)), set())
    frame = Frame(frozenset(start.slots), changed)
    while True:
        try:
            # Whatever trip is reached, the start of the loop was too.
            with run.under(run.perhaps_here), run.over([count]) as (counter,):
                trip = ArbitraryTrip(run, counter, count, initial, frame)
                with run.memory.inside(frame), trip.on_trial():
                    trip.finish(body(counter, trip.values) or ())
                finish = close(run, trip, start)
            break
        except UnexpectedWrite as surprise:
            if surprise.frame is not frame:
                raise
            run.restore(start)
        except LeftBuffer as left:
            initial = left.initial
            run.restore(start)
    run.memory.slots = dict(start.slots)
    return finish(), [(counter, run.accesses[start.accesses :])]


def _summarised(run: RunState, trip: ArbitraryTrip, start: Checkpoint) -> Callable[[], list[Any]]:
    summary = Summary(run, trip.loop)

    def finish() -> list[Any]:
        results = trip.results(summary.final)
        _restate(run, start, summary)
        return results

    return finish


def _traced(run: RunState, trip: ArbitraryTrip, start: Checkpoint) -> Callable[[], list[Any]]:
    from mlir_prove.semantics.control import tracing  # Only a concrete run gets here.

    if run.memory.watchers or len(run.calls) > start.calls:
        raise Inexpressible("a loop with no closed form is unordered, or has effects")
    loop = trip.loop
    nest = tracing.nest_of(run, loop, run.conditions[start.conditions :])
    del run.conditions[start.conditions :]
    pairs = zip(loop.states, nest.carried, strict=True)
    finals = {state.array: arrays.read(carried.result, state.indices) for state, carried in pairs}

    def finish() -> list[Any]:
        if run.scope:
            tracing.add_to_outer_loop(run, nest)
            return trip.results(finals.__getitem__)
        actual = run.results_of(nest)
        return trip.results(lambda array: actual(finals[array]))

    return finish


def _restate(run: RunState, start: Checkpoint, summary: Summary) -> None:
    """Rewrites what the body recorded about its arbitrary state in terms of the actual one."""
    actual = summary.on_entry()
    conditions = run.conditions[start.conditions :]
    del run.conditions[start.conditions :]
    for condition in conditions:
        if mentions_state(condition.claim) or isinstance(condition.topic, Timing):
            run.record(condition.mapped(actual))
        else:
            run.conditions.append(condition)
    run.accesses[start.accesses :] = [a.mapped(actual) for a in run.accesses[start.accesses :]]
    run.calls[start.calls :] = [call.mapped(actual) for call in run.calls[start.calls :]]


def conditional(
    run: RunState, state: list[Any], step: Callable[[list[Any]], Sequence[AnyValue]]
) -> list[Any]:
    """Applies `step` for as long as the first value of the state, an `i1`, is true."""
    trips, repetition = 0, Repetition(run, run.op)
    while (running := run.decided(state[0].truth)) is not FALSE:
        if not (running is TRUE and (run.is_replaying or run.iterates(integer(trips + 2)))):
            break
        run.step()
        repetition.rule_out(state)
        state, trips = list(step(state)), trips + 1
    else:
        return state
    if run.is_replaying:
        raise Inexpressible("a loop with no trip count runs inside another")
    if run.modelling.bound:
        for _ in range(run.modelling.bound):
            state = _guarded(run, state[0].truth, state, step)
        run.narrow(Narrowing.TRIPS, ~state[0].truth)
        return state
    state = counted(run, ENOUGH_TRIPS, state, lambda _, now: _guarded(run, now[0].truth, now, step))
    run.undefined_unless(~state[0].truth, ENDLESS)
    return state
