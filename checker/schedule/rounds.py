"""Taking the steps in rounds of growing budget.

No step's budget depends on the limit of the whole check, which only says where the sequence of
steps is cut. So a higher limit finds all that a lower one does.
"""

import contextlib

from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.results import Result
from mlir_prove.checker.schedule.case import Case
from mlir_prove.checker.schedule.evidence import Unfinished
from mlir_prove.checker.schedule.order import Step, schedule
from mlir_prove.checker.schedule.verdict import verdict
from mlir_prove.checker.search.findings import Difference
from mlir_prove.semantics.budget import Budget, OverBudget, OverLimit, limited_to
from mlir_prove.semantics.smt.solver import Solver

_GROWTH = 4


def decide(pair: Pair, options: Options, solver: Solver, seconds: float) -> Result | Difference:
    case, finished, scale = Case(pair, options, solver), set[Step](), 1
    with contextlib.suppress(OverLimit), limited_to(seconds):
        while scale <= max(_GROWTH * seconds, 1):
            if not _take_round(case, scale, finished):
                return verdict(case.evidence, options)
            scale *= _GROWTH
    return verdict([*case.evidence, Unfinished()], options)


def _take_round(case: Case, scale: int, finished: set[Step]) -> bool:
    """Says whether a step is left that could use a larger budget."""
    taken = set(finished)
    while step := next((step for step in schedule(case) if step not in taken), None):
        budget = Budget(step.seconds * (1 if step.is_brief else scale))
        taken.add(step)
        try:
            _take(step, case, budget)
        except OverBudget:
            budget.falls_short()
        if step.is_brief or not budget.ran_short:
            finished.add(step)
    return any(step not in finished and not step.is_brief for step in schedule(case))


def _take(step: Step, case: Case, budget: Budget) -> None:
    for found in step.action(case, budget, *step.arguments):
        case.evidence.append(found)
        if isinstance(found, Difference):
            break
