"""Whether results stay in the argument buffers that they were meant for."""

from typing import TYPE_CHECKING

from attrs import evolve

from mlir_prove.checker.destinations.promises import Promises
from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.solver import Solver

if TYPE_CHECKING:
    from mlir_prove.checker.search.findings import Difference

__all__ = ["in_order_of_fit", "with_destinations"]

# A note is not worth a long search.
_NOTE_SECONDS = 0.5
# The check of values may have used up the budget.
_LEAST_SHARE_OF_TIMEOUT = 0.2


def in_order_of_fit(pairs: list[Pair]) -> list[Pair]:
    """A dropped result is most likely in the argument that is its destination."""
    if len(pairs) == 1:
        return pairs
    return sorted(pairs, key=lambda pair: len(Promises(pair).unsettled))


def with_destinations(
    result: Result, pair: Pair, options: Options, solver: Solver, budget: Budget
) -> "Result | Difference":
    """`result`, the verdict on values, with what there is to say about destinations."""
    if result.verdict.strength < Verdict.TESTED.strength or pair.is_unchanged:
        return result
    promises = Promises(pair)
    if not promises.unsettled:
        return result
    from mlir_prove.checker.destinations import settling  # Most checks never get this far.

    if "destinations" not in options.check:
        brief = Budget(_NOTE_SECONDS)
        return evolve(
            result, notes=(*result.notes, *settling.notes(promises, options, solver, brief))
        )
    seconds = max(budget.remaining, options.timeout * _LEAST_SHARE_OF_TIMEOUT)
    return settling.required(result, promises, options, solver, Budget(seconds))
