"""The value of a term at one point, with every binder unrolled in plain Python."""

import functools
import itertools

from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import open_exists, open_fold
from mlir_prove.semantics.terms.node import fresh_name, variable, variables
from mlir_prove.semantics.terms.substitution import rebuild


class Point:
    """`known` gives a constant for each variable, and a function for each input or state."""

    def __init__(self, known):
        self._known, self._values = known, {}

    def given(self, terms, values):
        bound = {t: v for t, v in zip(terms, values, strict=True) if not t.is_constant}
        return Point(self._known | bound)

    def value(self, term):
        if term not in self._values:
            self._values[term] = self._computed(term)
        return self._values[term]

    def _computed(self, term):
        if term.op in ("const", "table"):
            return term
        if term.op == "variable":
            return self._known[term]
        if term.op == "read" and term.args[0].op != "table":
            array, *index = term.args
            read = self._known[str(array.data) if array.op == "input" else array]
            return arrays.constant(read(*[self.value(i).value for i in index]), term.sort)
        if term.op == "ite":
            return self.value(term.args[1 if self.value(term.args[0]).value else 2])
        if term.op == "exists":
            counter = variable(fresh_name(), term.args[0])
            condition, trips = open_exists(term, counter), self._indices(term.args[0])
            found = any(self.given([counter], [i]).value(condition).value for i in trips)
            return arrays.constant(found, term.sort)
        if term.op == "fold":
            return arrays.constant(self._fold(open_fold(term)), term.sort)
        return rebuild(term, [self.value(arg) for arg in term.args])

    def _indices(self, extent):
        return _integers(range(self.value(extent).value))

    def _element(self, state, term):
        return functools.cache(lambda *i: self.given(state.indices, _integers(i)).value(term).value)

    def _fold(self, loop):
        now = [self._element(state, state.initial) for state in loop.states]
        for trip in self._indices(loop.count):
            inner = self.given([loop.counter, *[s.array for s in loop.states]], [trip, *now])
            now = [inner._element(state, state.step) for state in loop.states]
        return now[0](*[self.value(i).value for i in loop.index])

    def holds_everywhere(self, claim):
        def from_on(point, indices):
            if not indices:
                return point.value(claim).value
            first, *rest = indices
            return all(
                from_on(point.given([first], [i]), rest) for i in point._indices(first.args[0])
            )

        return from_on(self, variables(claim))


def _integers(numbers):
    return list(map(arrays.constant, numbers, itertools.repeat("Int")))
