"""Noticing that a concrete run of a loop is back where it was, and so never ends."""

from collections.abc import Iterable, Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import FALSE
from mlir_prove.semantics.values import AnyValue, Leaf, Scalar, Tensor, leaves_of

ENDLESS = "the loop does not end"


class Repetition:
    """It keeps the state of trips 1, 2, 4 and so on, which finds a cycle of any length."""

    def __init__(self, run: RunState, loop: Operation) -> None:
        self._run, self._loop, self._trips = run, loop, 0
        self._kept: list[object] | None = None

    def rule_out(self, values: Sequence[AnyValue]) -> None:
        """Takes what the loop carries, on each trip. Memory counts calls and prints too."""
        if not self._run.is_replaying:
            return
        state = [_contents(leaf) for leaf in (*leaves_of(values), *self._run.memory.slots.values())]
        if state == self._kept:
            outer, self._run.op = self._run.op, self._loop
            self._run.undefined_unless(FALSE, ENDLESS)
            self._run.op = outer
        self._trips += 1
        if self._trips.bit_count() == 1:
            self._kept = state


def rule_out_silent_spin(run: RunState, body: Iterable[Operation]) -> None:
    """The current loop has no way out, so it never ends unless it calls something."""
    calls = any(has_trait(op.name, "ActsWithoutMemRef") for own in body for op in own.walk())
    if run.is_replaying and not calls:
        run.undefined_unless(FALSE, ENDLESS)


def _contents(leaf: Leaf) -> object:
    if isinstance(leaf, Tensor):
        return leaf.shape, leaf.broken, _contents(leaf.element)
    return (leaf.term, leaf.poison) if isinstance(leaf, Scalar) else leaf
