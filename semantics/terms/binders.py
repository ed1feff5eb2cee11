"""Terms that bind an index: `fold` (a loop) and `exists`.

A binder is stored closed: all that its body does not compute from the bound index is an operand,
and the body names it by a numbered `slot`. So equal binders are identical, substitution never
enters one, nothing can be captured, and Z3 sees a plain function of the operands. The operands
are the trip count, the index into the result (for a fold), then one for each slot.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from attrs import evolve, frozen

from mlir_prove.ir.shown import Shown
from mlir_prove.semantics.budget import METER
from mlir_prove.semantics.terms import (
    arrays,
    connectives,
    floats,
    integers,
    polynomials,
    substitution,
)
from mlir_prove.semantics.terms.extremes import is_beyond, is_huge
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    HUGE,
    INT,
    ONE,
    Term,
    fresh_name,
    make,
    variable,
    walk,
)

BINDERS = ("fold", "exists")
_DEEPEST_RECLOSED = 3
_ARRAYS = ("state", "array_slot")


@frozen(eq=False, repr=False)
class State(Shown):
    """One array that a loop carries; a scalar has no `indices`.

    `initial` and `step` give its element at `indices`. `step` may read any state's `array`.
    """

    array: Term
    indices: tuple[Term, ...]
    shape: tuple[Term, ...]
    initial: Term
    step: Term

    @property
    def current(self) -> Term:
        return arrays.read(self.array, self.indices)


@frozen(eq=False, repr=False)
class Fold(Shown):
    """An opened fold, whose value is its first state at `index` after `count` steps."""

    count: Term
    counter: Term
    states: tuple[State, ...]
    index: tuple[Term, ...] = ()


class Body(substitution.BinderBody):
    """The closed part of a binder. `reads` and `depth` help to tell which binders are alike."""

    __slots__ = ("__weakref__", "depth", "key", "reads", "slots", "states", "terms")

    def __init__(self, terms: tuple[Term, ...], states: tuple[tuple[Term, int], ...]) -> None:
        self.terms, self.states = terms, states
        self.key = hash(tuple([term.key for term in terms]))
        self.reads: frozenset[Term] = frozenset()
        self.depth = 1
        self.slots: list[Term] = []
        for term in walk(terms):
            if term.op in ("slot", "array_slot"):
                self.slots.append(term)
            elif term.op in ("input", "table"):
                self.reads |= {term}
            elif term.op in BINDERS:
                self.reads |= term.data.reads
                self.depth = max(self.depth, term.data.depth + 1)

    @property
    def rank(self) -> int:
        return self.states[0][1] if self.states else 0

    def applied(self, term: Term, args: list[Term]) -> Term:
        return applied(term, args)

    def transformed(self, term: Term, change: Callable[[Term], Term]) -> Term:
        return transformed(term, change)

    def __repr__(self) -> str:
        return f"body{self.key % 10**12}"


_bodies: WeakValueDictionary[object, Body] = WeakValueDictionary()


def _body(terms: tuple[Term, ...], states: tuple[tuple[Term, int], ...] = ()) -> Body:
    found = _bodies.get((terms, states))
    if found is None:
        # Whether it was still there is up to the collector, so this must not count as work.
        spent, found = METER.spent, Body(terms, states)
        METER.spent, _bodies[terms, states] = spent, found
    return found


def _slot(name: str | int, like: Term) -> Term:
    """Bodies are simplified with its bounds, which hold `like` but say little else of it."""
    if like.op in _ARRAYS:
        return make("array_slot", like.sort, (), name, like.lo, like.hi)
    bound = HUGE if like.sort == INT else 0
    while not -bound <= like.lo <= like.hi <= bound:
        bound *= bound
    return make("slot", like.sort, (), name, -bound, bound)


class _Closer:
    """Puts slots for the bound terms, and for the largest parts that do not depend on them."""

    def __init__(self, bound: dict[Term, Term]) -> None:
        self._done = {term: slot for term, slot in bound.items() if term.op != "const"}
        self._bound = frozenset(self._done)
        self.operands: list[Term] = []

    def close(self, term: Term) -> Term:
        found = self._done.get(term)
        if found is None:
            found = self._done[term] = self._closed(term)
        return found

    def _closed(self, term: Term) -> Term:
        if term.op in ("const", "input", "table"):
            return term
        if self._bound.isdisjoint(term.free):
            self.operands.append(term)
            return _slot(len(self.operands) - 1, term)
        if term.op == "sum":
            constant, monomials = polynomials.split(term)
            fixed = {m: c for m, c in monomials.items() if self._bound.isdisjoint(m.free)}
            parts = [(self.close(m), c) for m, c in monomials.items() if m not in fixed]
            parts.append((self.close(polynomials.join(constant, fixed)), 1))
            return polynomials.linear_combination(0, parts)
        return substitution.rebuild(term, [self.close(arg) for arg in term.args])


def _filled(body: Body, values: Mapping[Any, Term]) -> dict[Term, Term]:
    """Puts `values` for the slots of those names."""
    return {slot: values[slot.data] for slot in body.slots if slot.data in values}


def exists(counter: Term, condition: Term) -> Term:
    """Whether `condition` holds for some value of the variable `counter`."""
    if counter.op == "const":
        return condition
    count = counter.args[0]
    parts = condition.args if condition.op == "or" else (condition,)
    fixed = connectives.any_of([part for part in parts if counter not in part.free])
    varying = connectives.any_of([part for part in parts if counter in part.free])
    if varying is FALSE or count.hi <= 0:
        return (count > 0) & fixed
    closer = _Closer({counter: _slot("counter", counter)})
    body = _body((closer.close(varying),))
    return ((count > 0) & fixed) | make("exists", BOOL, (count, *closer.operands), body)


def open_exists(term: Term, counter: Term) -> Term:
    """The condition of an `exists`, at `counter`."""
    values = dict(enumerate(term.args[1:])) | {"counter": counter}
    return substitution.substitute(term.data.terms[0], _filled(term.data, values))


def needed_states(first: State, states: Iterable[State]) -> list[State]:
    """`first`, then the states that it depends on, in the order that they are met."""
    by_array = {state.array: state for state in states}
    needed = [first]
    for state in needed:
        for term in walk([state.step], lambda term: not term.free.isdisjoint(by_array)):
            if term in by_array and all(term is not other.array for other in needed):
                needed.append(by_array[term])
    return needed


def fold(loop: Fold) -> Term:
    """The term for `loop`, just as it stands."""
    states = [_in_range(state) for state in needed_states(loop.states[0], loop.states)]
    first = states[0]
    if loop.count.hi <= 0 or first.step is first.current:
        return substitution.substitute(first.initial, substitution.at(first.indices, loop.index))
    if loop.count is ONE:
        return after_one_step(loop)
    if len(states) == 1 and loop.count.lo >= 1 and not first.shape:
        states = [_from_infinity(first)]
    bound = {loop.counter: _slot("counter", loop.counter)}
    for number, state in enumerate(states):
        bound[state.array] = _slot(f"state{number}", state.array)
    # States may share an index variable, so each gets its own before they are closed together.
    opened: list[Term] = []
    for number, state in enumerate(states):
        own = [variable(fresh_name(), extent) for extent in state.shape]
        bound |= {i: _slot(f"index{number}.{axis}", i) for axis, i in enumerate(own)}
        rename = substitution.Substitution(substitution.at(state.indices, own))
        opened += [rename(state.step), rename(state.initial), *state.shape]
    closer = _Closer(bound)
    terms = tuple([closer.close(term) for term in opened])
    body = _body(terms, tuple([(bound[state.array], len(state.shape)) for state in states]))
    args = (loop.count, *loop.index, *closer.operands)
    return make("fold", first.array.sort, args, body, first.array.lo, first.array.hi)


def _from_infinity(state: State) -> State:
    """A maximum may start from the lowest finite float or from -inf, if its values are higher.

    So it is for a pooling after a ReLU. Likewise for a minimum.
    """
    start = state.initial
    if is_huge(start) and _passes(state.step, state, number := floats.value_of(start)):
        return evolve(state, initial=floats.number(math.copysign(math.inf, number), start.sort))
    return state


def _passes(step: Term, state: State, start: float) -> bool:
    """Whether `step` gives the same for `start` as for the infinity beyond it."""
    if step.op == "fold" and step.args[0].lo >= 1 and len(step.data.states) == 1:
        (inner,) = open_fold(step).states
        goes_on = (
            inner.initial is state.current
            and state.array not in inner.step.free | step.args[0].free
        )
        return goes_on and not inner.shape and _passes(inner.step, inner, start)
    others = [arg for arg in step.args if arg is not state.current]
    is_extreme = step.op == ("fmax" if start < 0 else "fmin") and len(others) == 1
    return is_extreme and state.array not in others[0].free and is_beyond(others[0], start)


def _in_range(state: State) -> State:
    """A fold claims the bounds of its state, so even meaningless values must keep to them."""
    if state.array.sort != INT:
        return state
    width = integers.signed_width(state.array)
    initial, step = integers.wrap(state.initial, width), integers.wrap(state.step, width)
    return evolve(state, initial=initial, step=step)


def open_fold(term: Term) -> Fold:
    """The loop of a `fold`, with new variables and states."""
    body: Body = term.data
    count, index = term.args[0], term.args[1 : 1 + body.rank]
    counter = variable(fresh_name(), count)
    values = _filled(body, dict(enumerate(term.args[1 + body.rank :])) | {"counter": counter})
    for slot, _ in body.states:
        values[slot] = arrays.state(fresh_name(), slot.sort, slot.lo, slot.hi)
    states, terms = [], iter(body.terms)
    for number, (slot, rank) in enumerate(body.states):
        step, initial = next(terms), next(terms)
        shape = tuple([substitution.substitute(next(terms), values) for _ in range(rank)])
        indices = tuple([variable(fresh_name(), extent) for extent in shape])
        values |= _filled(body, {f"index{number}.{axis}": i for axis, i in enumerate(indices)})
        put = substitution.Substitution(values)
        states.append(State(values[slot], indices, shape, put(initial), put(step)))
    return Fold(count, counter, tuple(states), index)


def definition(indices: Sequence[Term], element: Term) -> substitution.Definition:
    return lambda index: substitution.substitute(element, substitution.at(indices, index))


def stepped(loop: Fold, elements: Sequence[Term], counter: Term) -> list[Term]:
    """Each state's element after iteration `counter`, given its element before."""
    pairs = zip(loop.states, elements, strict=True)
    before = {state.array: definition(state.indices, element) for state, element in pairs}
    put = substitution.Substitution(substitution.at([loop.counter], [counter]), before)
    return [put(state.step) for state in loop.states]


def after_one_step(loop: Fold) -> Term:
    element = stepped(loop, [state.initial for state in loop.states], ONE - 1)[0]
    return definition(loop.states[0].indices, element)(loop.index)


def applied(term: Term, args: list[Term]) -> Term:
    """The same binder on other operands."""
    other = make(term.op, term.sort, tuple(args), term.data, term.lo, term.hi)
    captured = args[1 + term.data.rank :]
    # Built afresh, a body would hold a constant itself. Redoing a deep one costs too much.
    is_stale = term.data.depth <= _DEEPEST_RECLOSED and any(arg.is_constant for arg in captured)
    is_stale |= term.op == "fold" and any(map(is_huge, captured))
    if args[0].hi > 0 and args[0] is not ONE and not is_stale:
        return other
    return transformed(other, lambda part: part)


def transformed(term: Term, change: Callable[[Term], Term]) -> Term:
    """Opens a binder, changes each of its parts, and closes it again."""
    if term.op == "exists":
        counter = variable(fresh_name(), term.args[0])
        return exists(change(counter), change(open_exists(term, counter)))
    loop = open_fold(term)
    states = [
        State(
            state.array,
            tuple([change(index) for index in state.indices]),
            tuple([change(extent) for extent in state.shape]),
            change(state.initial),
            change(state.step),
        )
        for state in loop.states
    ]
    index = tuple([change(i) for i in loop.index])
    return fold(Fold(change(loop.count), change(loop.counter), tuple(states), index))
