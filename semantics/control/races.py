"""What a race between the iterations of an unordered loop means for a run."""

from collections.abc import Hashable

from attrs import evolve

from mlir_prove.semantics.state.race_freedom import RACE, Threads, race_freedom
from mlir_prove.semantics.state.records import CertainAccess, PossibleAccess
from mlir_prove.semantics.state.run_state import LAST_EFFECT, RunState
from mlir_prove.semantics.terms.node import HUGE, integer
from mlir_prove.semantics.terms.substitution import Substitution


def _side_by_side(run: RunState, threads: Threads) -> Threads:
    """No thread waits for another's call to return, so an access counts once the op is reached."""
    if not run.modelling.stops or run.is_replaying:
        return threads
    returning = Substitution({LAST_EFFECT: integer(HUGE)})
    with run.on_entry():
        entered = run.here
    return [
        (trip, [evolve(access, context=entered & returning(access.context)) for access in seen])
        for trip, seen in threads
    ]


def forbid(run: RunState, threads: Threads) -> None:
    """A race is undefined behaviour. One that is only possible leaves out no input."""
    in_order, threads = threads, _side_by_side(run, threads)
    counted = in_order if run.side == "source" else threads
    run.forbid_races(
        [(trip, [a for a in seen if isinstance(a, CertainAccess)]) for trip, seen in counted]
    )
    if run.is_replaying or all(isinstance(a, CertainAccess) for _, seen in threads for a in seen):
        return
    for claim, *pair in race_freedom(threads, run.scope):
        topics = frozenset(access.topic for access in pair if isinstance(access, PossibleAccess))
        is_half_certain = any(isinstance(access, CertainAccess) for access in pair)
        if topics - {None}:
            run.state_of_all(claim, "promise", RACE, (topics, is_half_certain))
        elif topics and run.side == "target":
            run.state_of_all(claim, "possible", RACE)


def no_worse_than_source(run: RunState, threads: Threads, topic: Hashable, failure: str) -> None:
    """A race that is only possible excuses no other kind."""
    for claim, *pair in race_freedom(_side_by_side(run, threads), run.scope):
        unsure = frozenset(access.topic for access in pair if isinstance(access, PossibleAccess))
        run.state_of_all(claim, "promise", failure, (topic, unsure) if unsure else topic)
