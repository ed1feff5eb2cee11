"""Which iterations of a loop make which calls."""

from collections.abc import Hashable, Sequence
from typing import Any

from mlir_prove.semantics.control.loops import NestBody
from mlir_prove.semantics.state.records import Timing
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, Index

_AT_ONCE = "the iterations of a parallel loop make a call at the same time"


class CallLog:
    """Of a loop that starts here. A body that runs again replaces what it noted before."""

    def __init__(self, run: RunState) -> None:
        self._run, self._first = run, len(run.calls)
        self._trips: dict[int, tuple[Term, ...]] = {}
        self._repeats: dict[int, bool] = {}

    def noting(self, body: NestBody) -> NestBody:
        def trip(trips: Index, carried: list[Any]) -> Sequence[AnyValue] | None:
            run, first, depth = self._run, len(self._run.calls), len(self._run.scope)
            results = body(trips, carried)
            for number, call in enumerate(run.calls[first:], first):
                self._trips[number] = tuple(trips)
                self._repeats[number] = number > first or len(call.scope) > depth
            return results

        return trip

    @property
    def numbers(self) -> range:
        return range(self._first, len(self._run.calls))

    @property
    def has_several_in_a_trip(self) -> bool:
        """`True` in doubt."""
        return any(self._repeats[number] for number in self.numbers)

    def promise_apart(self, is_short: Term) -> None:
        """Unless the loop `is_short`, threads may be inside one callee at the same time."""
        with self._run.on_entry():
            for callee in dict.fromkeys(self._run.calls[number].callee for number in self.numbers):
                self._run.no_worse_than_source((_AT_ONCE, callee), is_short, _AT_ONCE)

    def timing(self, subject: Hashable) -> Timing:
        calls = [(self._trips[number], self._run.calls[number]) for number in self.numbers]
        parts = [part for at, c in calls for part in (at, c.scope, (c.ordinal, c.context))]
        return Timing(subject, tuple(parts))
