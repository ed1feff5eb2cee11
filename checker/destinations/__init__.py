"""Whether results stay in the argument buffers that they were meant for."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from mlir_prove.checker.destinations.promises import Promises
from mlir_prove.checker.isolation import apart
from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.smt.solver import Solver

if TYPE_CHECKING:
    from mlir_prove.checker.search.findings import Difference

__all__ = ["in_order_of_fit", "with_destinations"]

# A note is not worth a long search.
_NOTE_SECONDS = 0.5
_MOST_CPU_SECONDS = 3
# The check of values may have used up the budget.
_LEAST_SHARE_OF_TIMEOUT = 0.2


def in_order_of_fit(pairs: list[Pair]) -> list[Pair]:
    """A dropped result is most likely in the argument that is its destination."""
    if len(pairs) > 1:
        # Any order is sound, so no fault of the analysis may end the check.
        with suppress(Exception):
            return sorted(pairs, key=lambda pair: len(Promises(pair).unsettled))
    return pairs


def with_destinations(
    result: Result, pair: Pair, options: Options, solver: Solver, budget: Budget
) -> "Result | Difference":
    """`result`, the verdict on values, with what there is to say about destinations."""
    if result.verdict.strength < Verdict.TESTED.strength or pair.is_unchanged:
        return result
    if "destinations" not in options.check:
        return evolve(result, notes=(*result.notes, *_notes(pair, options, solver)))
    try:
        promises = Promises(pair)
        if not promises.unsettled:
            return result
        from mlir_prove.checker.destinations import settling  # Most checks never get this far.

        seconds = max(budget.remaining, options.timeout * _LEAST_SHARE_OF_TIMEOUT)
        return settling.required(result, promises, options, solver, Budget(seconds))
    except TooLarge as obstacle:
        reason = (
            f"the values are {result.verdict}, but destinations cannot be predicted: {obstacle}"
        )
        return Result(verdict=Verdict.UNKNOWN, reason=reason)


def _notes(pair: Pair, options: Options, solver: Solver) -> list[str]:
    """Nobody asked for these, so they take none of the check's budget, and no fault ends it."""
    try:
        promises = Promises(pair)
        lost = [promise for promise in promises.unsettled if promise.status == "lost"]
        notes = [f"{p.subject} {promises.failure(p, a)}" for p in lost for a in p.old.arguments]
        pending = [
            p for p in promises.unsettled if p.status == "open" and not promises.unpredictable(p)
        ]
        if pending:
            from mlir_prove.checker.destinations import settling

            work = partial(settling.notes, promises, pending, options, solver, _NOTE_SECONDS)
            notes += apart(work, _MOST_CPU_SECONDS) or []
    except (TooLarge, MemoryError):
        return []
    except Exception as error:
        return [f"internal error in predicting destinations: {type(error).__name__}: {error}"]
    return notes
