"""Loops whose iterations may run in any order.

The usual order stands for all of them only if nothing can tell them apart: no two iterations
race, none has an effect, and what they give is combined in a way that ignores order and grouping.
Otherwise the order is a choice.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import cycle
from typing import Any, Literal

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.control import races
from mlir_prove.semantics.control.loops import NestBody, nested
from mlir_prove.semantics.control.timing import CallLog
from mlir_prove.semantics.state.race_freedom import RACE
from mlir_prove.semantics.state.records import Narrowing, Timing
from mlir_prove.semantics.state.run_state import Checkpoint, RunState
from mlir_prove.semantics.state.store import CALLS, LIVE_ALLOCATIONS
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.values import AnyValue, Index, Scalar, has_elements
from mlir_prove.semantics.values.memrefs import released_slot

_MIXED = "the calls or prints of parallel iterations interleave"
_GROUPED = "the result depends on the order of a parallel loop"
_FREE = (
    *("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"),
    *("maximumf", "minimumf", "maxnumf", "minnumf"),
)


@frozen
class Reducer:
    """How much the order of combining matters. `identity` is equal for equal reducers."""

    order: Literal["free", "rounded", "matters"]
    identity: Hashable


def named_reducer(kind: str, type: Type) -> Reducer:
    """`kind` is arith's name for the operation."""
    if kind in _FREE:
        return Reducer("free", kind)
    return Reducer("rounded" if kind in ("addf", "mulf") else "matters", (kind, type))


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

    There is a reducer for each result. `body` may add such a set each time that it runs.
    """
    start, watch = run.checkpoint(), [partial(races.forbid, run)] * len(counts)
    log = CallLog(run)
    with run.side_by_side():
        results = nested(run, counts, initial, log.noting(body), watch)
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
    for reducer, first, total in zip(reducers, cycle(initial), cycle(results)):
        # An order leaves out how partial results are grouped, which the source must allow too.
        if reducer in order_sensitive:
            assert isinstance(first, Scalar)
            topic = Timing(reducer, (tuple(counts), (first.term, total.term)))
            run.no_worse_than_source(topic, ~has_several, _GROUPED)
    with run.on_entry():
        if log.numbers:
            # An order has one call end before the next starts, which threads do not.
            run.no_worse_than_source(log.timing(_MIXED), ~has_several, _MIXED)
        for reducer in order_sensitive if log.numbers else ():
            # Threads combine results even if a call never returns.
            run.no_worse_than_source(log.timing(reducer), ~has_several, _GROUPED)
    return results
