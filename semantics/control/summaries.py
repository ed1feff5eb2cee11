"""Closed forms for what a loop leaves in each array that it carries.

An array whose step reads only the element that it writes is a separate scalar loop at each
index, and `scalar_loops` can often solve that. Any other stays one opaque `fold`, and so do all
if a proposed form fails its induction.
"""

from collections.abc import Callable

from attrs import evolve

from mlir_prove.semantics.control.scalar_loops import solve, written_when
from mlir_prove.semantics.control.solutions import Solution, closed, is_right, plain
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays, binders
from mlir_prove.semantics.terms.binders import BINDERS, Fold, State, definition, needed_states
from mlir_prove.semantics.terms.comparisons import all_within, inhabited
from mlir_prove.semantics.terms.logic import all_equal, ite
from mlir_prove.semantics.terms.node import TRUE, Term, fresh_name, variable, walk
from mlir_prove.semantics.terms.substitution import (
    Definition,
    Substitution,
    at,
    rebuild,
    substitute,
)
from mlir_prove.semantics.values import Index, has_elements


class Summary:
    def __init__(self, run: RunState, loop: Fold) -> None:
        self._run, self._loop = run, loop
        self._states = {state.array: state for state in loop.states}
        self._solutions: dict[Term, Solution] = {}
        self._resolved: set[Term] = set()
        self._settle_unchanged()
        unsolved = [state for state in self._states.values() if state.array not in self._solutions]
        order = sorted(unsolved, key=lambda state: len(needed_states(state, loop.states)))
        for state in order:
            self._solve(state.array)
        if not run.is_replaying and not is_right(run, loop, self._solutions, self.on_entry()):
            self._states = {state.array: state for state in loop.states}
            self._solutions = {array: self._opaque(self._group(array)) for array in self._states}

    def final(self, array: Term) -> Term:
        return self._solutions[array].final

    def on_entry(self) -> Callable[[Term], Term]:
        """Puts the actual state on entry to the arbitrary iteration for the arbitrary one."""
        return Substitution({}, {array: self._on_entry(array) for array in self._states}).__call__

    def _on_entry(self, array: Term) -> Definition:
        def element(index: Index) -> Term:
            before = self._solutions[array].after(self._loop.counter)
            return definition(self._states[array].indices, before)(index)

        return element

    def _settle_unchanged(self) -> None:
        """Finds the most scalars that keep their first values, if all of them have so far."""
        kept = [state for state in self._loop.states if not state.shape]
        while kept and not self._run.is_replaying:
            put = Substitution({}, {state.array: definition((), state.initial) for state in kept})
            still = [state for state in kept if put(state.step) is state.initial]
            if len(still) < len(kept):
                kept = still
                continue
            for state in kept:
                own = evolve(self._loop, states=(state,))
                self._solutions[state.array] = closed(own, state.initial, _always(state.initial))
            for array, state in self._states.items():
                self._states[array] = evolve(state, step=put(state.step))
            return

    def _solve(self, array: Term) -> None:
        group = self._group(array)
        first = group[0]
        may_summarise = not self._run.modelling.flat or not any(state.shape for state in group)
        if may_summarise and not self._is_pointwise(group):
            for state in group:
                self._resolve(state.array)
            group = self._group(array)
        if may_summarise and self._is_pointwise(group):
            with self._run.under(has_elements(first.shape)):
                solution = solve(self._run, self._at_one_index(group))
            indexed = Substitution({}, {s.array: _element(s) for s in group if s.shape})
            steps = {tracked: indexed(step) for tracked, step in solution.steps.items()}
            solution = solution._replace(steps=steps)
        elif first.step is first.current:
            solution = closed(
                evolve(self._loop, states=(first,)), first.initial, lambda _: first.initial
            )
        elif self._run.is_replaying:
            raise Inexpressible("a loop over an array has no summary")
        else:
            solution = self._opaque(group)
        self._solutions[array] = solution
        if solution.is_closed:
            known = Substitution({}, {array: self._on_entry(array)})
            for other, state in self._states.items():
                if other not in self._solutions:
                    self._states[other] = evolve(state, step=known(state.step))

    def _opaque(self, group: list[State]) -> Solution:
        return plain(evolve(self._loop, states=tuple(group), index=group[0].indices))

    def _group(self, array: Term) -> list[State]:
        return needed_states(self._states[array], self._states.values())

    def _is_pointwise(self, group: list[State]) -> bool:
        if any(state.shape and state.indices != group[0].indices for state in group):
            return False
        current = {state.current for state in group}
        carried = frozenset(state.array for state in group)
        terms = walk([state.step for state in group], lambda t: not carried.isdisjoint(t.free))
        return all(term in current or carried.isdisjoint(term.args) for term in terms)

    def _at_one_index(self, group: list[State]) -> Fold:
        scalars = Substitution({}, {s.array: _scalar(s.array) for s in group if s.shape})
        states = [State(s.array, (), (), s.initial, scalars(s.step)) for s in group]
        return evolve(self._loop, states=tuple(states))

    def _resolve(self, array: Term) -> None:
        if array not in self._resolved:
            self._resolved.add(array)
            state = self._states[array]
            resolver = _Resolver(self._run, self._loop.counter, self._states, state)
            step = resolver.resolved(state.step, has_elements(state.shape))
            self._states[array] = evolve(state, step=step)


def _always(value: Term) -> Callable[[Term], Term]:
    return lambda _: value


def _scalar(array: Term) -> Definition:
    return lambda _: arrays.read(array)


def _element(state: State) -> Definition:
    return lambda _: state.current


class _Resolver:
    """Rewrites the reads of carried arrays in one step as reads of its own element, or away."""

    def __init__(self, run: RunState, counter: Term, states: dict[Term, State], own: State) -> None:
        self._run, self._counter, self._states, self._own = run, counter, states, own
        self._arrays = frozenset(array for array, state in states.items() if state.shape)
        self._done: dict[tuple[Term, Term], Term] = {}

    def resolved(self, term: Term, context: Term) -> Term:
        if self._arrays.isdisjoint(term.free) or term in self._arrays or self._is_own(term):
            return term
        if (term, context) not in self._done:
            self._done[term, context] = self._rewritten(term, context)
        return self._done[term, context]

    def _is_own(self, term: Term) -> bool:
        state = self._states.get(term.args[0]) if term.op == "read" else None
        return state is not None and term is state.current and state.indices == self._own.indices

    def _is_resolved(self, term: Term) -> bool:
        terms = walk([term], lambda part: not self._arrays.isdisjoint(part.free))
        return all(self._arrays.isdisjoint(part.args) or self._is_own(part) for part in terms)

    def _rewritten(self, term: Term, context: Term) -> Term:
        if self._is_resolved(term):
            return term
        if term.op == "ite":
            return self._choice(term, context)
        if term.op in BINDERS and not self._arrays.isdisjoint(term.args):
            return binders.transformed(
                term, lambda part: self.resolved(part, context & inhabited(part))
            )
        args = [self.resolved(arg, context) for arg in term.args]
        if term.op == "read" and args[0] in self._arrays:
            return self._read(self._states[args[0]], args[1:], context)
        return rebuild(term, args)

    def _choice(self, term: Term, context: Term) -> Term:
        condition, then, otherwise = term.args
        condition = self.resolved(condition, context)
        if not self._is_resolved(otherwise) and self._run.knows(condition, context):
            return self.resolved(then, context)
        if not self._is_resolved(then) and self._run.knows(~condition, context):
            return self.resolved(otherwise, context)
        first = self.resolved(then, context & condition)
        return ite(condition, first, self.resolved(otherwise, context & ~condition))

    def _read(self, state: State, index: Index, context: Term) -> Term:
        knows = self._run.knows
        if state.indices == self._own.indices and knows(all_equal(index, state.indices), context):
            return state.current
        earlier = variable(fresh_name(), self._counter)
        values = at([self._counter, *state.indices], [earlier, *index])
        touched = substitute(written_when(state.step, state.current), values)
        if touched is not TRUE and knows(~touched, context & all_within(index, state.shape)):
            return definition(state.indices, state.initial)(index)
        return arrays.read(state.array, index)
