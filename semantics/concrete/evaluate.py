"""Evaluates terms on grids of indices. Only the trips of a fold are a Python loop."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlir_prove.semantics.budget import METER, Budget
from mlir_prove.semantics.concrete.contraction import Contraction, contraction_of, summed
from mlir_prove.semantics.concrete.tables import elements_of, gather
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms import arrays, folding
from mlir_prove.semantics.terms.binders import Fold, open_exists, open_fold
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import (
    BOOL,
    INT,
    Term,
    fresh_name,
    make,
    variable,
    variables,
    walk,
)

# The most bytes in one concrete tensor, and the most points at which a condition is evaluated.
LARGEST_ARRAY = 2**30
LARGEST_GRID = 2**28

_CHUNK = 2**20
_MOST_IN_A_FACTOR = 2**24

_WORK_FOR_A_GRID = 30_000
_WORK_FOR_A_FOLD = 50_000
_WORK_FOR_AN_ARRAY = 5_000
_WORK_FOR_AN_ELEMENT = 0.7
_WORK_FOR_A_WIDE_ELEMENT = 60

# Below this many elements, a NumPy call per trip costs more than the arithmetic.
_FEW_ELEMENTS = 512


class Evaluator:
    """`bound` gives arrays for variables and states. What is free of them is left to `outer`."""

    def __init__(
        self, bound: dict[Term, Array], budget: Budget, outer: "Evaluator | None" = None
    ) -> None:
        self._values, self._own = dict(bound), frozenset(bound)
        self._budget, self._outer = budget, outer
        self._opened: dict[Term, Fold | tuple[Term, Term]] = outer._opened if outer else {}
        self._low_bits: dict[Term, Array] = {}

    def value(self, term: Term) -> Array:
        found = self._values.get(term)
        if found is None:
            if self._outer is not None and self._own.isdisjoint(term.free):
                return self._outer.value(term)
            found = self._values[term] = self._computed(term)
            _charge(found)
        return found

    def _computed(self, term: Term) -> Array:
        op = term.op
        if op == "const":
            return folding.array_of(term)
        if op == "read":
            return self._read(term)
        if op in ("sum", "product", "wrap"):
            return self._polynomial(term)
        if op == "fold":
            return self._fold(term)
        if op == "exists":
            return self._exists(term)
        if op == "variable":
            raise Inexpressible("an index has no value")
        if op == "ite" and (condition := self.value(term.args[0])).size:
            everywhere = condition.all()
            if everywhere or not condition.any():
                chosen = self.value(term.args[1 if everywhere else 2])
                return folding.as_integers(term, chosen) if term.sort == INT else chosen
        return folding.applied(term, [self.value(arg) for arg in term.args])

    def _read(self, term: Term) -> Array:
        array, *index = term.args
        if array.op == "state" and not index:
            return self.value(array)
        if array.op != "table":
            raise Inexpressible("an unknown has no value")
        found = gather(elements_of(array), [self.value(i) for i in index])
        return folding.as_integers(term, found) if term.sort == INT else found

    def _polynomial(self, term: Term) -> Array:
        if term.op == "wrap" and term.data <= 64:
            spare = 64 - term.data
            return np.asarray(self._modular(term.args[0]) << spare >> spare)
        if not numbers.is_wide(term.lo, term.hi):
            return self._modular(term)
        args = [self.value(arg).astype(object) for arg in term.args]
        if term.op == "wrap":
            return folding.as_integers(term, (args[0] - term.lo) % (1 << term.data) + term.lo)
        if term.op == "product":
            return folding.as_integers(term, math.prod(args))
        parts = [coefficient * arg for coefficient, arg in zip(term.data[1], args, strict=True)]
        return folding.as_integers(term, sum(parts, term.data[0]))

    def _modular(self, term: Term) -> Array:
        """The low 64 bits, which int64 arithmetic gets right however it overflows."""
        if term.op not in ("sum", "product"):
            return numbers.low_64_bits(self.value(term))
        if self._outer is not None and self._own.isdisjoint(term.free):
            return self._outer._modular(term)
        if term not in self._low_bits:
            parts = sorted(
                enumerate([self._modular(a) for a in term.args]), key=lambda p: p[1].size
            )
            if term.op == "product":
                total = math.prod([part for _, part in parts[1:]], start=parts[0][1])
            else:
                constant, coefficients = term.data
                total = _int64(constant)
                for at, part in parts:
                    total = total + (
                        part if coefficients[at] == 1 else part * _int64(coefficients[at])
                    )
            self._low_bits[term] = np.asarray(total)
            _charge(self._low_bits[term])
        return self._low_bits[term]

    def _fold(self, term: Term) -> Array:
        loop = self._opened.get(term) or self._opened.setdefault(term, open_fold(term))
        assert isinstance(loop, Fold)
        if any(state.shape for state in loop.states):
            raise Inexpressible("a loop over an array has no summary")
        METER.spent += _WORK_FOR_A_FOLD
        count = self.value(loop.count)
        trips, is_uniform = int(count.max()), count.min() == count.max()
        current = [self._state(s.array, self.value(s.initial)) for s in loop.states]
        shape = self._shape_of(term)
        if is_uniform and math.prod(shape) < _FEW_ELEMENTS:
            accumulated = self._accumulated(loop, trips, current[0], shape)
            if accumulated is not None:
                return accumulated
        if math.prod(shape) >= _FEW_ELEMENTS and (nest := contraction_of(loop)):
            contracted = self._contracted(nest, current[0], len(shape))
            if contracted is not None:
                return contracted
        self._budget.require_room(trips, 2e-6)
        for trip in range(trips):
            self._budget.check()
            bound = dict(zip([state.array for state in loop.states], current, strict=True))
            inner = Evaluator(bound | {loop.counter: np.asarray(trip)}, self._budget, self)
            stepped = [self._state(state.array, inner.value(state.step)) for state in loop.states]
            if not is_uniform:
                stepped = [np.where(trip < count, *p) for p in zip(stepped, current, strict=True)]
            current = stepped
        return current[0]

    def _contracted(self, nest: Contraction, start: Array, rank: int) -> Array | None:
        """Each factor is computed for all trips at once, unless that is too much to hold."""
        counts = [counter.args[0].value for counter in nest.counters]
        others = [[free for free in f.free if free not in nest.counters] for f in nest.factors]
        shapes = [np.broadcast_shapes(*[self.value(v).shape for v in free]) for free in others]
        if not 0 < math.prod(counts) * max(map(math.prod, shapes)) <= _MOST_IN_A_FACTOR:
            return None
        axes = np.ix_(*map(np.arange, counts), *[np.arange(1)] * rank)
        inner = Evaluator(dict(zip(nest.counters, axes, strict=False)), self._budget, self)
        factors = []
        for factor in nest.factors:
            values = np.abs(inner.value(factor)) if nest.is_absolute else inner.value(factor)
            own = ((1,) * rank + values.shape)[-rank:]
            factors.append(np.broadcast_to(values, (*counts, *own)).reshape(-1, *own))
        return summed(start, factors[0], factors[1], self._budget)

    @staticmethod
    def _state(array: Term, values: Array) -> Array:
        return folding.as_integers(array, values) if array.sort == INT else values

    def _accumulated(
        self, loop: Fold, trips: int, total: Array, shape: tuple[int, ...]
    ) -> Array | None:
        """A long sum or product of few elements, many trips at a time and still in order."""
        state = loop.states[0]
        if state.step.op == "wrap" and state.step.data <= 64:
            addend, operation = state.step.args[0] - state.current, np.add
        elif state.step.op in ("fadd", "fmul") and state.current in state.step.args:
            addend = state.step.args[state.step.args[0] is state.current]
            operation = np.add if state.step.op == "fadd" else np.multiply  # type: ignore[assignment]
        else:
            return None
        if len(loop.states) > 1 or state.array in addend.free:
            return None
        for inner, length in self._batches(loop.counter, trips, shape):
            parts = inner._modular(addend) if addend.sort == INT else inner.value(addend)
            rows = [np.broadcast_to(total, (1, *shape)), np.broadcast_to(parts, (length, *shape))]
            total = np.asarray(operation.accumulate(np.concatenate(rows))[-1])
        spare = 64 - state.step.data if addend.sort == INT else 0
        return np.asarray(total << spare >> spare) if spare else total

    def _exists(self, term: Term) -> Array:
        if term not in self._opened:
            counter = variable(fresh_name(), term.args[0])
            self._opened[term] = counter, open_exists(term, counter)
        opened = self._opened[term]
        assert isinstance(opened, tuple)
        counter, condition = opened
        count, shape = self.value(term.args[0]), self._shape_of(term)
        found = np.zeros(shape, bool)
        for inner, length in self._batches(counter, int(count.max()), shape):
            holds = inner.value(condition) & (inner.value(counter) < count)
            found = found | np.broadcast_to(holds, (length, *shape)).any(axis=0)
        return np.asarray(found)

    def _shape_of(self, term: Term) -> tuple[int, ...]:
        return np.broadcast_shapes(*[self.value(free).shape for free in term.free])

    def _batches(
        self, counter: Term, trips: int, shape: tuple[int, ...]
    ) -> Iterator[tuple["Evaluator", int]]:
        """Evaluators in which `counter` runs along a new leading axis."""
        size = max(_CHUNK // max(math.prod(shape), 1), 1)
        self._budget.require_room(trips, 1e-9)
        for start in range(0, trips, size):
            self._budget.check()
            batch = np.arange(start, min(start + size, trips)).reshape(-1, *[1] * len(shape))
            yield Evaluator({counter: batch}, self._budget, self), len(batch)


def _charge(values: Array) -> None:
    each = _WORK_FOR_A_WIDE_ELEMENT if values.dtype == object else _WORK_FOR_AN_ELEMENT
    METER.spent += _WORK_FOR_AN_ARRAY + int(each * values.size)


def _int64(value: int) -> Array:
    return np.asarray((value + 2**63) % 2**64 - 2**63, dtype=np.int64)


def constant_of(term: Term, budget: Budget | None = None) -> Term:
    """The value of a term that has no variables."""
    with np.errstate(all="ignore"):
        value = Evaluator({}, budget or Budget(math.inf)).value(term)
    return arrays.constant(value.reshape(())[()], term.sort)


def _chunks(
    term: Term, indices: Sequence[Term], shape: Sequence[int], budget: Budget
) -> Iterator[tuple[tuple[slice, ...], Evaluator]]:
    # Small chunks stay in the cache, but a fold pays its Python loop once for each.
    has_fold = any(part.op == "fold" for part in walk([term]))
    lengths, room = list(shape), _CHUNK if has_fold else _CHUNK // 4
    for axis in reversed(range(len(shape))):
        lengths[axis] = max(min(shape[axis], room), 1)
        room //= lengths[axis]
    for cell in np.ndindex(*[-(-n // length) for n, length in zip(shape, lengths, strict=True)]):
        budget.check()
        spans = [
            slice(c * length, min((c + 1) * length, n))
            for c, length, n in zip(cell, lengths, shape, strict=True)
        ]
        grid = np.ix_(*[np.arange(span.start, span.stop) for span in spans])
        bound = {i: axis for i, axis in zip(indices, grid, strict=True) if i.op == "variable"}
        yield tuple(spans), Evaluator(bound, budget)


def on_grid(term: Term, indices: Sequence[Term], budget: Budget) -> Array:
    """`term` at each value of `indices`. An axis that it ignores has length 1."""
    METER.spent += _WORK_FOR_A_GRID
    shape = [index.hi + 1 if index in term.free else 1 for index in indices]
    dtype = numbers.dtype_of(term.sort, term.lo, term.hi)
    if math.prod(shape) * dtype.itemsize > LARGEST_ARRAY:
        raise TooLarge(f"a concrete tensor would take more than {LARGEST_ARRAY >> 30} GiB")
    if _is_one_step(term):
        grid = zip(indices, np.ix_(*map(np.arange, shape)), strict=True)
        with np.errstate(all="ignore"):
            bound = {index: axis for index, axis in grid if index.op == "variable"}
            return np.broadcast_to(Evaluator(bound, budget).value(term), shape)
    values = np.empty(shape, dtype)
    with np.errstate(all="ignore"):
        for spans, evaluator in _chunks(term, indices, shape, budget):
            # Without the ellipsis, an array of rank 0 would itself become the element.
            part: Any = (*spans, ...)
            values[part] = evaluator.value(term)
    return values


def _is_one_step(term: Term) -> bool:
    """A float slice, or one op on slices, has no temporaries that chunks would keep small."""

    def is_slice(part: Term) -> bool:
        return part.is_constant or (part.op == "read" and all(len(i.free) <= 1 for i in part.args))

    is_simple = term.op in ("fadd", "fmul", "fdiv") and all(map(is_slice, term.args))
    return term.sort not in (INT, BOOL) and (is_slice(term) or is_simple)


def grid_size(*terms: Term) -> int:
    return math.prod([index.hi - index.lo + 1 for index in variables(*terms)])


def in_range(indices: Sequence[Term]) -> Term:
    """A grid is a box, so it may hold values that an index with a varying extent never takes."""
    bounds = []
    for index in indices:
        extent = index.args[0]
        if not extent.is_constant or extent.value <= 0:
            # The constructors would take this for granted.
            bounds.append(make("nonnegative", BOOL, (extent - 1 - index,)))
    return all_of(bounds)


def first_point(condition: Term, budget: Budget) -> dict[Term, int] | None:
    """Values of its variables at which `condition` holds, if there are any."""
    indices = variables(condition)
    if grid_size(condition) > LARGEST_GRID:
        raise TooLarge("a condition ranges over too many indices to evaluate")
    condition &= in_range(indices)
    with np.errstate(all="ignore"):
        for spans, evaluator in _chunks(
            condition, indices, [index.hi + 1 for index in indices], budget
        ):
            holds = evaluator.value(condition)
            if holds.any():
                holds = np.broadcast_to(holds, [span.stop - span.start for span in spans])
                point = np.unravel_index(holds.argmax(), holds.shape)
                return {i: s.start + int(p) for i, s, p in zip(indices, spans, point, strict=True)}
    return None
