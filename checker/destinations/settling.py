"""Settling the promises that the text alone leaves open."""

from attrs import evolve

from mlir_prove.checker.destinations.conflicts import named
from mlir_prove.checker.destinations.inquiry import Inquiry
from mlir_prove.checker.destinations.promises import Promise, Promises
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.search.findings import Difference
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.solver import Solver

_NOTE_TRIES = 2
_CHECK_TRIES = 18


def notes(
    promises: Promises, pending: list[Promise], options: Options, solver: Solver, seconds: float
) -> list[str]:
    inquiry, budget = Inquiry(promises, pending, options, solver), Budget(seconds)
    if options.engine != "numpy":
        inquiry.prove(budget.share(0.6))
    found = inquiry.witness(_NOTE_TRIES, budget) if inquiry.pending else None
    seen = found.observation if found else None
    return [f"{seen.subject} {seen.failure}"] if seen else []


def required(
    result: Result, promises: Promises, options: Options, solver: Solver, budget: Budget
) -> Result | Difference:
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
