"""Promises, which the target may break only on inputs where the source breaks them too."""

from collections.abc import Hashable, Iterator

from mlir_prove.checker.proof.prover import Goal, Prover, Query
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.state.records import WRITES, Condition, Timing
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.node import FALSE, Term, variables


def _by_topic(run: Run) -> dict[Hashable, list[Condition]]:
    found: dict[Hashable, list[Condition]] = {}
    for condition in run.conditions:
        if condition.severity == "promise":
            found.setdefault(condition.topic, []).append(condition)
    return found


def open_goals(source: Run, target: Run, budget: Budget) -> list[tuple[Goal, Query]]:
    """The promises that were not shown to be kept. Those on writes come later."""
    return list(_unproved(source, target, budget, about_writes=False))


def may_write_more(source: Run, target: Run, budget: Budget) -> bool:
    """Whether the target may write an argument that the source leaves alone."""
    return any(_unproved(source, target, budget, about_writes=True))


def _unproved(
    source: Run, target: Run, budget: Budget, about_writes: bool
) -> Iterator[tuple[Goal, Query]]:
    made = _by_topic(source)
    for topic, promises in _by_topic(target).items():
        kept = {condition.claim: None for condition in made.get(topic, [])}
        if about_writes != (isinstance(topic, tuple) and topic[0] == WRITES) or FALSE in kept:
            continue
        knowledge = source.knowledge.first(len(source.knowledge.facts))
        # A fact holds at every index, so one index would excuse all others.
        local = [claim for claim in kept if isinstance(topic, Timing) and variables(claim)]
        for claim in [claim for claim in kept if claim not in local]:
            knowledge.add(claim)
        for promise in {p.claim: p for p in promises if p.claim not in kept}.values():
            goal = Goal(_given(local, promise), suspicion=promise.suspicion)
            if (query := Prover(knowledge).quickly(goal, budget)) is not None:
                yield goal, query


def _given(claims: list[Term], promise: Condition) -> Term:
    """An index of a claim alone might have no value to take, and then no goal could fail."""
    own = {*variables(promise.claim)}
    return implies(all_of([c for c in claims if own.issuperset(variables(c))]), promise.claim)
