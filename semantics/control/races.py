"""What a race between the iterations of an unordered loop means for a run."""

from collections.abc import Hashable, Iterable, Sequence

from attrs import evolve

from mlir_prove.semantics.state.race_freedom import RACE, Threads, race_freedom
from mlir_prove.semantics.state.records import Access, CertainAccess, PossibleAccess, Timing
from mlir_prove.semantics.state.run_state import LAST_EFFECT, RunState
from mlir_prove.semantics.terms.node import HUGE, Term, integer
from mlir_prove.semantics.terms.substitution import Substitution


def _schedules(run: RunState, threads: Threads) -> list[Threads]:
    """The threads in order, and side by side. A race in one excuses none in the other.

    Side by side none waits for another's call to return, so an access counts once the op starts.
    """
    if not run.modelling.stops or run.is_replaying:
        return [threads]
    returning = Substitution({LAST_EFFECT: integer(HUGE)})
    with run.on_entry():
        entered = run.here

    def unhindered(trip: Term, access: Access) -> Access:
        after = () if access.after == (run.ordinal_on_entry,) else (trip, *access.after)
        return evolve(access, context=entered & returning(access.context), after=after)

    return [threads, [(trip, [unhindered(trip, a) for a in seen]) for trip, seen in threads]]


def _kind(pair: Sequence[Access], schedule: int, subject: Hashable = None) -> Hashable:
    """Side by side, an access behind a call may never be made. So it excuses only its like."""
    kind = (subject, _topics(pair), _certain(pair), schedule)
    waits = tuple([access.after for access in pair])
    return Timing(kind, waits) if schedule and any(waits) else kind


def forbid(run: RunState, threads: Threads) -> None:
    """A race is undefined behaviour. One that is only possible leaves out no input."""
    schedules = _schedules(run, threads)
    counted = schedules[0 if run.side == "source" else -1]
    run.forbid_races(
        [(trip, [a for a in seen if isinstance(a, CertainAccess)]) for trip, seen in counted]
    )
    if run.is_replaying or all(isinstance(a, CertainAccess) for _, seen in threads for a in seen):
        return
    for number, schedule in enumerate(schedules):
        for claim, *pair in race_freedom(schedule, run.scope):
            topics = _topics(pair)
            if topics - {None}:
                run.state_of_all(claim, "promise", RACE, _kind(pair, number))
            elif topics and run.side == "target":
                run.state_of_all(claim, "possible", RACE)


def no_worse_than_source(run: RunState, threads: Threads, topic: Hashable, failure: str) -> None:
    """A race that is only possible excuses no other kind."""
    for number, schedule in enumerate(_schedules(run, threads)):
        for claim, *pair in race_freedom(schedule, run.scope):
            kind = _kind(pair, number, topic) if _topics(pair) or number else topic
            run.state_of_all(claim, "promise", failure, kind)


def _certain(accesses: Iterable[Access]) -> frozenset[bool]:
    """Whether those that are made write. A read beside a callee excuses no write there."""
    return frozenset(access.is_write for access in accesses if isinstance(access, CertainAccess))


def _topics(accesses: Iterable[Access]) -> frozenset[Hashable]:
    return frozenset(access.topic for access in accesses if isinstance(access, PossibleAccess))
