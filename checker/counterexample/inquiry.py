"""What is known of one difference: how each side ran, and what led to the differing element."""

import contextlib
from typing import NamedTuple

from attrs import frozen

from mlir_prove.checker.counterexample import trail
from mlir_prove.checker.counterexample.counterparts import Counterparts
from mlir_prove.checker.counterexample.history import History, history_of
from mlir_prove.checker.counterexample.trail import Trail
from mlir_prove.checker.observations import observations
from mlir_prove.checker.search.findings import Difference
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.terms.node import TRUE, integer

# An op, and what there is to say about it.
Lead = tuple[Operation, str]


class Side(NamedTuple):
    """Only a failure in an element has a `trail`."""

    name: str
    history: History
    trail: Trail | None


@frozen(eq=False)
class Inquiry:
    difference: Difference
    before: Side
    after: Side
    counterparts: Counterparts

    @property
    def nearest(self) -> list[Operation]:
        """The target's op at which the failure starts, and those that wrote what it read."""
        if fault := self.difference.fault:
            return [fault.condition.op]
        return [self.after.trail.ops[0], *self.after.trail.suppliers] if self.after.trail else []


def inquiry_into(difference: Difference, index: tuple[int, ...] | None, budget: Budget) -> Inquiry:
    source, target = (
        history_of(difference, "source", budget),
        history_of(difference, "target", budget),
    )
    expected = actual = None
    with contextlib.suppress(OverBudget):
        if index is not None:
            expected, actual = _trails(difference, source, target, index)
    counterparts = Counterparts(difference.pair.source, difference.pair.target)
    sides = Side("before", source, expected), Side("after", target, actual)
    return Inquiry(difference, *sides, counterparts)


def _trails(
    difference: Difference, source: History, target: History, index: tuple[int, ...]
) -> tuple[Trail | None, Trail | None]:
    seen = difference.observation
    if seen is None or seen.failure or source.outcome is None or target.outcome is None:
        return None, None
    for again in observations(difference.pair, source.outcome, target.outcome):
        if (again.kind, again.subject, again.failure) == (seen.kind, seen.subject, None):
            old, new = [side[list(map(integer, index))] for side in (again.expected, again.actual)]
            expected = trail.of_value(source, target, old.term)
            if target.decided(new.poison) is TRUE:
                return expected, trail.of_poison(target, new.poison)
            return expected, trail.of_value(target, source, new.term)
    return None, None
