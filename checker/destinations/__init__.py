"""Whether results stay in the argument buffers that they were meant for."""

from typing import TYPE_CHECKING

from attrs import evolve

from mlir_prove.checker.destinations.conflicts import named
from mlir_prove.checker.destinations.inquiry import Inquiry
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
_NOTE_TRIES = 2
_CHECK_TRIES = 18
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
    if "destinations" not in options.check:
        brief = Budget(_NOTE_SECONDS)
        return evolve(result, notes=(*result.notes, *_notes(promises, options, solver, brief)))
    seconds = max(budget.remaining, options.timeout * _LEAST_SHARE_OF_TIMEOUT)
    return _required(result, promises, options, solver, Budget(seconds))


def _notes(promises: Promises, options: Options, solver: Solver, budget: Budget) -> list[str]:
    notes = [
        f"{promise.subject} {promises.failure(promise, argument)}"
        for promise in promises.unsettled
        if promise.status == "lost"
        for argument in promise.old.arguments
    ]
    pending = [
        p for p in promises.unsettled if p.status == "open" and not promises.unpredictable(p)
    ]
    inquiry = Inquiry(promises, pending, options, solver)
    if pending and options.engine != "numpy":
        inquiry.prove(budget.share(0.6))
    found = inquiry.witness(_NOTE_TRIES, budget) if inquiry.pending else None
    if found is not None and found.observation is not None:
        notes.append(f"{found.observation.subject} {found.observation.failure}")
    return notes


def _required(
    result: Result, promises: Promises, options: Options, solver: Solver, budget: Budget
) -> "Result | Difference":
    obstacles = {promise: promises.unpredictable(promise) for promise in promises.unsettled}
    inquiry = Inquiry(promises, [p for p, op in obstacles.items() if not op], options, solver)
    if inquiry.pending:
        inquiry.prove(budget.share(0.5))
    if inquiry.pending and (found := inquiry.witness(_CHECK_TRIES, budget)):
        return found
    for promise, op in obstacles.items():
        if op is not None:
            reason = f"the buffer of {promise.subject} cannot be predicted through {named(op)}"
            return Result(verdict=Verdict.UNKNOWN, reason=reason)
    if not inquiry.pending:
        return result
    subject, runs = inquiry.pending[0].subject, inquiry.agreements
    reason = f"{subject} is not proved to keep its destination: {inquiry.obstacle}"
    if not runs:
        reason += ", and no concrete run settled it"
    if not runs or options.engine == "smt":
        return Result(verdict=Verdict.UNKNOWN, reason=reason)
    limit = f"destinations compared on {runs} concrete run{'s' * (runs > 1)}"
    return evolve(result, verdict=Verdict.TESTED, reason=reason, limits=(*result.limits, limit))
