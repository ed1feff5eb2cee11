"""Promises, which the target may break only on inputs where the source breaks them too."""

from collections.abc import Hashable, Iterator
from itertools import islice

from checker.proof.prover import Doubt, Goal, Prover
from semantics.errors import Deadline
from semantics.records import CONTRACTS, WRITES, Condition, Narrowing
from semantics.run import Run
from semantics.terms.node import FALSE


def _by_topic(run: Run) -> dict[Hashable, list[Condition]]:
    found: dict[Hashable, list[Condition]] = {}
    for condition in run.conditions:
        if condition.severity == "promise":
            found.setdefault(condition.topic, []).append(condition)
    return found


def _waiver(topic: Hashable, source: Run) -> Narrowing | None:
    """The assumption under which a promise need not be kept."""
    if topic == CONTRACTS and "reduction" in source.notes and not source.modelling.strict_float:
        return Narrowing.REASSOCIATION
    return Narrowing.WRITABLE if isinstance(topic, tuple) and topic[0] == WRITES else None


def first_doubts(source: Run, target: Run, deadline: Deadline) -> list[tuple[Goal, Doubt]]:
    """A promise that no assumption waives and that was not shown to be kept, if there is one."""
    return list(islice(_in_doubt(source, target, None, deadline), 1))


def waivers(source: Run, target: Run, deadline: Deadline) -> set[Narrowing]:
    """The assumptions that the other promises call for."""
    found = (Narrowing.REASSOCIATION, Narrowing.WRITABLE)
    return {waiver for waiver in found if any(_in_doubt(source, target, waiver, deadline))}


def _in_doubt(
    source: Run, target: Run, waiver: Narrowing | None, deadline: Deadline
) -> Iterator[tuple[Goal, Doubt]]:
    made = _by_topic(source)
    for topic, promises in _by_topic(target).items():
        kept = {condition.claim: None for condition in made.get(topic, [])}
        if _waiver(topic, source) is not waiver or FALSE in kept:
            continue
        knowledge = source.knowledge.first(len(source.knowledge.facts))
        for claim in kept:
            knowledge.add(claim)
        for promise in {p.claim: p for p in promises if p.claim not in kept}.values():
            goal = Goal(promise.claim, suspicion=promise.suspicion)
            if (doubt := Prover(knowledge).quickly(goal, deadline)) is not None:
                yield goal, doubt
