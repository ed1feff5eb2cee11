"""What a loop is claimed to compute, and the induction that each claim must pass before use."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from attrs import evolve

from mlir_prove.semantics.control.outlines import outlines
from mlir_prove.semantics.state.records import Change
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import binders
from mlir_prove.semantics.terms.binders import Fold
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import equal, ite
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.terms.substitution import rebuild
from mlir_prove.semantics.values import has_elements

# A form that is not shown right is lost, so it is worth this many times the usual effort.
_EFFORT = 10


class Solution(NamedTuple):
    """The first state when the loop ends, and `after` some of its trips.

    `steps` says, for each state that it tracks, what it takes that to be when the arbitrary trip
    ends. A solution `is_closed` if it has no loop left in it, and so is worth putting in other
    steps. In any other, `final` is `after` all the trips, rearranged only by the rules of `tiles`.
    """

    final: Term
    after: Callable[[Term], Term]
    steps: Mapping[Term, Term]
    is_closed: bool = False


def plain(loop: Fold) -> Solution:
    steps = {state.array: state.step for state in loop.states}
    return Solution(binders.fold(loop), lambda n: binders.fold(evolve(loop, count=n)), steps)


def closed(loop: Fold, final: Term, after: Callable[[Term], Term]) -> Solution:
    return Solution(final, after, {loop.states[0].array: after(loop.counter + 1)}, is_closed=True)


def is_right(
    run: RunState, loop: Fold, solutions: Mapping[Term, Solution], on_entry: Change
) -> bool:
    """Whether the solutions hold at the start, and after any trip of `loop` if they did before."""
    states = {state.array: state for state in loop.states}
    steps = {step: None for solution in solutions.values() for step in solution.steps.items()}
    for array, claimed in steps:
        state = states[array]
        if claimed is not state.step and not _are_equal(
            run, loop.counter, on_entry(claimed), on_entry(state.step), has_elements(state.shape)
        ):
            return False
    for array, solution in solutions.items():
        state, runs = states[array], loop.count > 0
        if not solution.is_closed:
            continue
        ends = (
            equal(solution.after(ZERO), state.initial)
            & implies(runs, equal(solution.final, solution.after(loop.count)))
            & implies(~runs, equal(solution.final, state.initial))
        )
        with run.without(runs):
            if not run.knows(ends, has_elements(state.shape), _EFFORT):
                return False
    return True


def _are_equal(run: RunState, counter: Term, lhs: Term, rhs: Term, context: Term) -> bool:
    outer = [index for index in run.scope if index is not counter and not index.is_constant]
    for counters in dict.fromkeys([(counter,), (*outer, counter)]):
        if run.knows(equal(*outlines(counters, lhs, rhs)), context):
            return True
    if run.knows(equal(lhs, rhs), context):
        return True

    @cache
    def decided(term: Term, path: Term, is_operand: bool) -> Term:
        """A binder takes a constant operand into its body, so its operands are chosen first."""
        if counter not in term.free or term.op == "variable":
            return term
        if term.op != "ite":
            is_operand |= term.op in binders.BINDERS
            return rebuild(term, [decided(arg, path, is_operand) for arg in term.args])
        condition, then, otherwise = term.args
        for arm, taken in ((otherwise, ~condition), (then, condition)) if is_operand else ():
            if run.knows(taken, path):
                return decided(arm, path, True)
        first = decided(then, path & condition, is_operand)
        return ite(condition, first, decided(otherwise, path & ~condition, is_operand))

    sides = [decided(side, context, False) for side in (lhs, rhs)]
    return run.knows(equal(*sides), context, _EFFORT)
