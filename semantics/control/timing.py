"""Which iterations of a loop make which calls."""

from collections.abc import Hashable, Sequence
from typing import Any

from mlir_prove.semantics.control.loops import NestBody
from mlir_prove.semantics.state.records import Timing
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, Index


class CallLog:
    """Of a loop that starts here. A body that runs again replaces what it noted before."""

    def __init__(self, run: RunState) -> None:
        self._run, self._first = run, len(run.calls)
        self._trips: dict[int, tuple[Term, ...]] = {}

    def noting(self, body: NestBody) -> NestBody:
        def trip(trips: Index, carried: list[Any]) -> Sequence[AnyValue] | None:
            first = len(self._run.calls)
            results = body(trips, carried)
            self._trips |= dict.fromkeys(range(first, len(self._run.calls)), tuple(trips))
            return results

        return trip

    @property
    def numbers(self) -> range:
        return range(self._first, len(self._run.calls))

    def timing(self, subject: Hashable) -> Timing:
        calls = [(self._trips[number], self._run.calls[number]) for number in self.numbers]
        parts = [part for at, c in calls for part in (at, c.scope, (c.ordinal, c.context))]
        return Timing(subject, tuple(parts))
