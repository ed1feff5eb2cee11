"""Loops whose iterations may run in any order.

The usual order stands for all of them only if nothing can tell them apart: no two iterations
race, none has an effect, and what they give is combined in a way that ignores order and grouping.
Otherwise the order is a choice.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mlir_prove.semantics.control import grouping, races
from mlir_prove.semantics.control.grouping import GROUPED, Reducer
from mlir_prove.semantics.control.loops import NestBody, nested
from mlir_prove.semantics.control.timing import CallLog
from mlir_prove.semantics.state.race_freedom import RACE
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.state.run_state import Checkpoint, RunState
from mlir_prove.semantics.state.store import CALLS, LIVE_ALLOCATIONS
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.values import AnyValue, Index, Scalar, has_elements
from mlir_prove.semantics.values.memrefs import released_slot

_MIXED = "the calls or prints of parallel iterations interleave"


def _has_unwatched_write(run: RunState, start: Checkpoint) -> bool:
    """Whether a slot has changed that the check for races never saw written."""
    watched = {access.slot for access in run.accesses[start.accesses :] if access.is_write}
    watched |= {CALLS, LIVE_ALLOCATIONS, *map(released_slot, watched)}
    changed = [slot for slot, old in start.slots.items() if run.memory[slot] is not old]
    return not run.is_replaying and not watched.issuperset(changed)


def unordered(
    run: RunState,
    counts: Index,
    initial: Sequence[AnyValue],
    body: NestBody,
    reducers: Sequence[Reducer] = (),
) -> list[Any]:
    """Like `nested`. A race is undefined behaviour.

    `body` may add to `reducers` as it runs, and must give each trip's operands to `note_operands`.
    """
    start, watch = run.checkpoint(), [partial(races.forbid, run)] * len(counts)
    log = CallLog(run)
    with run.side_by_side():
        results = nested(run, counts, initial, log.noting(body), watch)
    steps = grouping.take_operands(run, start)
    has_effects = len(run.calls) > start.calls
    order_sensitive = [reducer for reducer in dict.fromkeys(reducers) if reducer.order != "free"]
    has_several = has_elements(counts) & any_of([count > 1 for count in counts])
    if _has_unwatched_write(run, start):
        has_effects = True
        with run.on_entry():
            run.maybe_undefined_unless(~has_several, RACE)
    if not (has_effects or order_sensitive) or run.knows(~has_several):
        return results
    if has_effects:
        run.notes.add("unordered calls")
    for reducer in order_sensitive:
        run.notes.add("unordered sum" if reducer.order == "rounded" else "unordered reducer")
    if run.modelling.reassociates and any(
        reducer.order == "rounded" for reducer in order_sensitive
    ):
        order_sensitive = [reducer for reducer in order_sensitive if reducer.order != "rounded"]
        if run.side == "target":
            run.narrowings.add(Narrowing.REASSOCIATION)
    if (has_effects or order_sensitive) and (order := run.order()) is not None:

        def permuted(trips: Index, carried: list[Any]) -> Sequence[AnyValue] | None:
            return body(order(trips, counts), carried)

        # The choices stay counted, so that no later loop shares this one.
        run.restore(start._replace(choices=run.choices))
        with run.side_by_side():
            results = nested(run, counts, initial, log.noting(permuted), watch)
        steps = grouping.take_operands(run, start)
    assert steps or run.is_replaying or not order_sensitive
    kinds = {reducer.order for reducer in order_sensitive}
    for at in dict.fromkeys(step.result for step, _ in steps if step.reducer.order in kinds):
        own, first = [noted for noted in steps if noted[0].result == at], initial[at]
        assert isinstance(first, Scalar)
        results[at] = grouping.regrouped(run, own, counts, first, results[at], has_several)
    with run.on_entry():
        if log.numbers:
            # An order has one call end before the next starts, which threads do not.
            run.no_worse_than_source(log.timing(_MIXED), ~has_several, _MIXED)
        for reducer in order_sensitive if log.numbers else ():
            # Threads combine results even if a call never returns.
            run.no_worse_than_source(log.timing(reducer), ~has_several, GROUPED)
    return results
