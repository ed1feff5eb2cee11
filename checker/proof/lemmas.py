"""True statements about binders, which Z3 otherwise sees as unknown functions.

Two folds are equal unless they differ in their trip counts, at the start, or in one step from
equal states. That step is a new variable, so the lemma has no quantifier; the folds in it are
paired in the next round.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mlir_prove.checker.proof.nests import Nest
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.terms import arrays, binders
from mlir_prove.semantics.terms.binders import (
    BINDERS,
    Fold,
    State,
    definition,
    open_exists,
    open_fold,
)
from mlir_prove.semantics.terms.comparisons import all_within, inhabited, within
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import all_equal, equal, ite
from mlir_prove.semantics.terms.node import (
    BOOL,
    INT,
    TRUE,
    ZERO,
    Term,
    default,
    fresh_name,
    integer,
    variable,
    walk,
)
from mlir_prove.semantics.terms.substitution import Definition, Substitution, at
from mlir_prove.semantics.values import has_elements

_MOST_PARTNERS = 4
_MOST_LEMMAS = 400
_LONGEST_UNFOLDING = 64


class _Sides(NamedTuple):
    """Terms whose binders are to be paired. `witnesses` are the indices chosen on the way here."""

    source: tuple[Term, ...]
    target: tuple[Term, ...]
    witnesses: tuple[Term, ...] = ()


def _binders(terms: Iterable[Term]) -> list[Term]:
    return [term for term in walk(terms) if term.op in BINDERS]


def _likeness(a: Term, b: Term) -> tuple[float, ...]:
    reads = a.data.reads | b.data.reads
    shared = len(a.data.reads & b.data.reads) / len(reads) if reads else 1
    return shared, -abs(a.data.depth - b.data.depth), a.data is b.data


class Lemmas:
    """`thorough` lemmas also unfold short loops and reorder reductions that allow it."""

    def __init__(
        self,
        source: Sequence[Term],
        target: Sequence[Term],
        knows: Callable[[Term], bool],
        budget: Budget,
        thorough: bool = False,
        reassociates: bool = False,
    ) -> None:
        self.formulas: list[Term] = []
        self.has_reassociated = False
        self._knows, self._thorough, self._reassociates = knows, thorough, reassociates
        self._budget = budget
        self._frontier = [_Sides(tuple(source), tuple(target))]
        self._done: set[object] = set()
        self._witnesses: dict[Term, Term] = {}
        self._agreements: dict[tuple[Term, Term], Term] = {}

    def deepen(self) -> bool:
        """Adds the next round of lemmas, and says whether there were any."""
        before, (frontier, self._frontier) = len(self.formulas), (self._frontier, [])
        for sides in frontier:
            if len(self.formulas) < _MOST_LEMMAS:
                self._expand(sides)
        return len(self.formulas) > before

    def _state(self, lemma: Term, *about: Term) -> None:
        lemma = implies(inhabited(*about), lemma)
        if lemma is not TRUE:
            self.formulas.append(lemma)

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._done
        self._done.add(key)
        return is_new

    def _expand(self, sides: _Sides) -> None:
        source, target = _binders(sides.source), _binders(sides.target)
        shared = {*source} & {*target}
        promises = [term for term in source if term.op == "exists"]
        for term in target:
            if term in shared:
                continue
            if term.op == "exists":
                self._witness(term, promises, sides)
                continue
            rivals = [t for t in source if t.op == "fold" and (self._thorough or t not in shared)]
            for partner in self._partners(term, rivals):
                if self._is_new(partner, term):
                    self._pair(partner, term, promises, sides)
        if self._thorough:
            for term in [term for term in (*source, *target) if term not in shared]:
                # Two orders that are taken as equal must not be worked out to different values.
                is_rounded = self._reassociates and term.sort not in (INT, BOOL)
                if not is_rounded and self._is_new(term) and not self._budget.is_spent():
                    self._unfold(term, sides, term in source)

    def _partners(self, term: Term, rivals: list[Term]) -> list[Term]:
        alike = [r for r in rivals if (r.sort, r.data.rank) == (term.sort, term.data.rank)]
        alike.sort(key=lambda rival: _likeness(rival, term), reverse=True)
        if not self._thorough:
            alike = [r for r in alike if _likeness(r, term) == _likeness(alike[0], term)]
        if len(alike) > _MOST_PARTNERS:
            alike.sort(key=lambda rival: -len({*rival.args} & {*term.args}))
        return alike[:_MOST_PARTNERS]

    def _witness(self, term: Term, promises: list[Term], sides: _Sides) -> None:
        """If `term` holds it holds somewhere; and there, each `exists` that fails does not."""
        is_first = term not in self._witnesses
        witness = self._witnesses.setdefault(term, variable(fresh_name(), term.args[0]))
        condition = open_exists(term, witness)
        if is_first:
            self._state(equal(term, (term.args[0] > 0) & condition), term)
        witnesses = (*sides.witnesses, witness)
        instances = self._instances(self._partners(term, promises), witnesses)
        if is_first or instances:
            kept = promises if self._thorough else []
            self._frontier.append(_Sides((*instances, *kept), (condition,), witnesses))

    def _instances(self, promises: list[Term], witnesses: Sequence[Term]) -> list[Term]:
        instances = []
        for promise in promises:
            alike = [w for w in witnesses[:-1] if self._thorough and w.args == promise.args[:1]]
            for witness in (*alike, witnesses[-1]):
                if self._is_new(promise, witness):
                    instances.append(open_exists(promise, witness))
                    holds = within(witness, promise.args[0]) & instances[-1]
                    self._state(implies(holds, promise), promise, witness)
        return instances

    def _pair(self, source: Term, target: Term, promises: list[Term], sides: _Sides) -> None:
        rank = source.data.rank
        # Elements of the same two array loops share one induction.
        key = tuple(
            [
                binders.applied(t, [t.args[0], *[ZERO] * rank, *t.args[1 + rank :]])
                for t in (source, target)
            ]
        )
        first, second = open_fold(source), open_fold(target)
        if (key[0], key[1]) not in self._agreements:
            # One way must hold on every trip, so no two may share their arbitrary trip or state.
            ways = [self._in_step(first, second, promises, sides)]
            ways += self._rearranged(open_fold(source), open_fold(target), promises, sides)
            self._agreements[key[0], key[1]] = any_of(ways)
        same_element = all_equal(first.index, second.index)
        inside = all_within(first.index, first.states[0].shape)
        agree = self._agreements[key[0], key[1]] & same_element & inside
        self._state(implies(agree, equal(source, target)), source, target)

    def _in_step(self, first: Fold, second: Fold, promises: list[Term], sides: _Sides) -> Term:
        """A condition under which two loops keep equal states from trip to trip."""
        pairs = list(zip(first.states, second.states, strict=False))
        pairs = [
            (a, b) for a, b in pairs if (a.array.sort, len(a.shape)) == (b.array.sort, len(b.shape))
        ]
        trip = first.counter
        actual = {
            state.array: definition((), _before(first, state))
            for state in first.states
            if not state.shape
        }
        own = Substitution({}, actual if self._thorough else {})
        moved = at([second.counter], [trip])
        for a, b in pairs:
            moved |= {b.array: a.array} | at(b.indices, a.indices)
        other = Substitution(moved)
        starts, steps, lefts, rights = (list[Term]() for _ in range(4))
        for a, b in pairs:
            left, right = [a.initial, own(a.step)], [other(b.initial), own(other(b.step))]
            exists = has_elements(a.shape)
            starts += [all_equal(a.shape, b.shape), implies(exists, equal(left[0], right[0]))]
            steps.append(implies(exists, equal(left[1], right[1])))
            lefts, rights = lefts + left, rights + right
        witnesses = (*sides.witnesses, trip)
        if self._thorough:
            lefts += self._instances(promises, witnesses)
        self._frontier.append(_Sides((*lefts, first.count), (*rights, second.count), witnesses))
        same_count = first.count.eq(second.count) & all_of(steps)
        neither_runs = (first.count <= 0) & (second.count <= 0)
        return all_of(starts) & (neither_runs | same_count)

    def _rearranged(
        self, first: Fold, second: Fold, promises: list[Term], sides: _Sides
    ) -> list[Term]:
        """Conditions under which two nests that are cut or ordered differently agree."""
        own, other = Nest.of(first), Nest.of(second)
        if own is None or other is None:
            return []
        ways = []
        if len(own.counters) != len(other.counters) and own.is_rectangular and other.is_rectangular:
            ways.append(self._in_step(own.as_one_loop(), other.as_one_loop(), promises, sides))
        operation = own.order_free_operation() if self._thorough else None
        is_rounded = operation in ("fadd", "fmul")
        if operation is None or (is_rounded and not self._reassociates):
            return ways
        own, other = own.with_tiles_joined(self._knows), other.with_tiles_joined(self._knows)
        if not (own.is_rectangular and other.is_rectangular):
            return ways
        for order in own.matchings(other):
            self.has_reassociated |= is_rounded
            trips = [variable(fresh_name(), counter.args[0]) for counter in own.counters]
            like = own.state.array
            array = arrays.state(fresh_name(), like.sort, like.lo, like.hi)
            steps = [
                Substitution(at(counters, trips) | {state.array: array})(state.step)
                for counters, state in ((own.counters, own.state), (order, other.state))
            ]
            counts = [[counter.args[0] for counter in side] for side in (own.counters, order)]
            same_steps = implies(has_elements(counts[0]), equal(*steps))
            ways.append(
                all_equal(*counts) & equal(own.state.initial, other.state.initial) & same_steps
            )
            left, right = (steps[0], own.state.initial), (steps[1], other.state.initial)
            self._frontier.append(_Sides(left, right, (*sides.witnesses, *trips)))
        return ways

    def _unfold(self, term: Term, sides: _Sides, is_source: bool) -> None:
        """What a binder is for a few small trip counts, or for its own if that is constant."""
        count = term.args[0]
        is_short = count.is_constant and count.value <= _LONGEST_UNFOLDING
        cases = [count.value] if is_short else [n for n in (0, 1, 2) if count.lo <= n]
        values = [_unfolded(term, trips) for trips in cases]
        for trips, (value, inside) in zip(cases, values, strict=True):
            holds = count <= 0 if trips == 0 else count.eq(trips)
            self._state(implies(holds & inside, equal(term, value)), term)
        if is_short or term.op == "exists":
            own = tuple([value for value, _ in values if is_short])
            if term.op == "exists" and is_source and not is_short:
                self._witness(term, [t for t in _binders(sides.target) if t.op == "exists"], sides)
            elif is_source:
                self._frontier.append(sides._replace(source=own))
            else:
                self._frontier.append(sides._replace(target=own))


def _before(loop: Fold, state: State) -> Term:
    """A scalar state on entry to the arbitrary trip, where the source's facts speak of it."""
    states = (state, *[other for other in loop.states if other is not state])
    return binders.fold(Fold(loop.counter, loop.counter, states))


def _unfolded(term: Term, trips: int) -> tuple[Term, Term]:
    if term.op == "exists":
        return any_of([open_exists(term, integer(trip)) for trip in range(trips)]), TRUE
    loop = open_fold(term)
    elements = [state.initial for state in loop.states]
    for trip in range(trips):
        pairs = zip(loop.states, elements, strict=True)
        before = {state.array: _within_shape(state, element) for state, element in pairs}
        put = Substitution(at([loop.counter], [integer(trip)]), before)
        elements = [put(state.step) for state in loop.states]
    first = loop.states[0]
    return definition(first.indices, elements[0])(loop.index), all_within(loop.index, first.shape)


def _within_shape(state: State, element: Term) -> Definition:
    """Loops in step are compared only inside their shapes, so outside all must hold the same."""
    inside, outside = definition(state.indices, element), default(state.array.sort)
    return lambda index: ite(all_within(index, state.shape), inside(index), outside)
