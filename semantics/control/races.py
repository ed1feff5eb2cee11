"""What a race between the iterations of an unordered loop means for a run."""

from collections.abc import Hashable

from mlir_prove.semantics.state.race_freedom import RACE, Threads, race_freedom
from mlir_prove.semantics.state.records import CertainAccess, PossibleAccess
from mlir_prove.semantics.state.run_state import RunState


def forbid(run: RunState, threads: Threads) -> None:
    """A race is undefined behaviour. One that is only possible leaves out no input."""
    run.forbid_races(
        [(trip, [a for a in seen if isinstance(a, CertainAccess)]) for trip, seen in threads]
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
    for claim, *pair in race_freedom(threads, run.scope):
        unsure = frozenset(access.topic for access in pair if isinstance(access, PossibleAccess))
        run.state_of_all(claim, "promise", failure, (topic, unsure) if unsure else topic)
