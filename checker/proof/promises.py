"""Promises, which the target may break only on inputs where the source breaks them too."""

from collections.abc import Hashable, Iterator

from checker.proof.prover import Doubt, Goal, Prover
from semantics.errors import Deadline
from semantics.memory.access import WRITES
from semantics.records import Condition
from semantics.run import Run
from semantics.terms.node import FALSE


def _by_topic(run: Run) -> dict[Hashable, list[Condition]]:
    found: dict[Hashable, list[Condition]] = {}
    for condition in run.conditions:
        if condition.severity == "promise":
            found.setdefault(condition.topic, []).append(condition)
    return found


def in_doubt(
    source: Run, target: Run, deadline: Deadline, about_writes: bool
) -> Iterator[tuple[Goal, Doubt]]:
    """Either the promises not to write an argument, or all the others."""
    made = _by_topic(source)
    for topic, promises in _by_topic(target).items():
        kept = {condition.claim: None for condition in made.get(topic, [])}
        if about_writes != (isinstance(topic, tuple) and topic[0] == WRITES) or FALSE in kept:
            continue
        knowledge = source.knowledge.first(len(source.knowledge.facts))
        for claim in kept:
            knowledge.add(claim)
        for promise in {p.claim: p for p in promises if p.claim not in kept}.values():
            goal = Goal(promise.claim, suspicion=promise.suspicion)
            if (doubt := Prover(knowledge).quickly(goal, deadline)) is not None:
                yield goal, doubt
