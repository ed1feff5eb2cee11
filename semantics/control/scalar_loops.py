"""Proposes closed forms for loops that carry only scalars. `solutions.is_right` checks them."""

from collections.abc import Callable, Collection, Iterator

from attrs import evolve

from mlir_prove.semantics.control.rearranging import rearranged, without_idle_trips
from mlir_prove.semantics.control.solutions import Solution, closed, plain
from mlir_prove.semantics.control.tiles import join, split
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import binders
from mlir_prove.semantics.terms.binders import Fold, State
from mlir_prove.semantics.terms.comparisons import maximum, within
from mlir_prove.semantics.terms.connectives import all_of, any_of, conjuncts
from mlir_prove.semantics.terms.integers import ceil_divide, signed_width, wrap
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    fresh_name,
    mentions_state,
    variable,
    walk,
)
from mlir_prove.semantics.terms.polynomials import divide_out
from mlir_prove.semantics.terms.substitution import Substitution, substitute

_DEEPEST_SWAP = 6
_IDEMPOTENT = {"state", "read", "fmax", "fmin", "fmaxnum", "fminnum", "fabs", "min", "sum"}


def _closed(loop: Fold, after: Callable[[Term], Term]) -> Solution:
    return closed(loop, after(loop.count), after)


def written_when(step: Term, current: Term) -> Term:
    """A condition, free of this loop's state, without which `step` leaves `current` as it is."""
    if step is current:
        return FALSE
    if step.op != "ite":
        return TRUE
    condition, then, otherwise = step.args
    first, second = written_when(then, current), written_when(otherwise, current)
    if first is second:
        return first

    def stateless(term: Term) -> Term:
        return all_of([part for part in conjuncts(term) if not mentions_state(part)])

    return (stateless(condition) & first) | (stateless(~condition) & second)


def solve(run: RunState, loop: Fold, truths: Collection[Term] = ()) -> Solution:
    """The solution is used only where `truths` hold."""
    first = loop.states[0]
    if first.step is first.current or _keeps_constant(run, loop):
        return _closed(loop, lambda _: first.initial)
    written = any_of([written_when(state.step, state.current) for state in loop.states])
    steady = {part for part in conjuncts(written) if loop.counter not in part.free}
    if steady:
        return _under_guard(run, loop, steady, truths)
    if written is not TRUE and (trip := _only_trip(run, loop.counter, written)) is not None:
        return _one_trip(run, loop, written, trip)
    busy = without_idle_trips(run, loop, written, truths)
    found = _single(run, loop, written, busy) if len(loop.states) == 1 else None
    if found:
        return found
    # The result is used after the loop, whether or not that ran.
    with run.without(loop.count > 0):
        return plain(loop)._replace(final=rearranged(run, busy))


def _keeps_constant(run: RunState, loop: Fold) -> bool:
    """A flag, say, that is changed only under a condition which never holds."""
    first, *others = loop.states
    if others or first.array.sort != INT or not first.initial.is_constant or first.step.op != "ite":
        return False
    return not run.is_replaying and run.knows(_step_from(first, first.initial).eq(first.initial))


def _assuming(term: Term, truths: set[Term]) -> Term:
    """Drops the conditions in `truths` from the choices at the top of `term`."""
    if term.op != "ite":
        return term
    condition, then, otherwise = term.args
    if truths.issuperset(conjuncts(~condition)):
        return _assuming(otherwise, truths)
    rest = all_of([part for part in conjuncts(condition) if part not in truths])
    return ite(rest, _assuming(then, truths), _assuming(otherwise, truths))


def _under_guard(run: RunState, loop: Fold, truths: set[Term], outer: Collection[Term]) -> Solution:
    """The loop does nothing at all unless a condition holds that no trip changes."""
    guard, initial = all_of(truths), loop.states[0].initial
    states = tuple([evolve(state, step=_assuming(state.step, truths)) for state in loop.states])
    if all(new.step is old.step for new, old in zip(states, loop.states, strict=True)):
        return plain(loop)
    states = tuple([evolve(state, initial=_assuming(state.initial, truths)) for state in states])
    with run.under(guard):
        inner = solve(run, evolve(loop, states=states), [*outer, *conjuncts(guard)])
    final = ite(guard, inner.final, initial)
    initials = {state.array: state.initial for state in loop.states}
    steps = {array: ite(guard, step, initials[array]) for array, step in inner.steps.items()}
    return Solution(final, lambda n: ite(guard, inner.after(n), initial), steps, inner.is_closed)


def _only_trip(run: RunState, counter: Term, written: Term) -> Term | None:
    """The one trip that can write, if there is only one: the tile that holds an index, say."""
    for candidate in dict.fromkeys(_candidates(counter, written)):
        if counter not in candidate.free and run.knows(counter.eq(candidate), written):
            return candidate
    return None


def _candidates(counter: Term, written: Term) -> Iterator[Term]:
    atoms = [t for t in walk([written], lambda t: t.sort == BOOL) if counter in t.free]
    equations = [atom.args[0] for atom in atoms if atom.op == "zero"]
    bounds = [atom.args[0] for atom in atoms if atom.op == "nonnegative"]
    parts: dict[Term, list[Term]] = {}
    for polynomial in equations + bounds:
        yield from _roots(polynomial, counter, polynomial in equations)
        for part in walk([polynomial], lambda term: term.op in ("sum", "product")):
            if part.op in ("div", "mod") and counter in part.free:
                parts.setdefault(part, []).extend(_roots(polynomial, part, polynomial in equations))
    for part, values in parts.items():
        dividend, divisor = part.args
        slope, rest = divide_out(dividend, counter)
        if part.op == "mod" and slope in (ONE, -ONE):
            # The address of a strided access leaves the same remainder as the counter.
            yield (rest * -slope) % divisor
        if part.op == "mod" and dividend is counter:
            # The counter numbers the tiles of a grid.
            rows = parts.get(counter // divisor, [])
            yield from (row * divisor + value for row in rows for value in values)
        if part.op == "div":
            yield from _roots(dividend, counter, False)


def _roots(polynomial: Term, unknown: Term, is_exact: bool) -> list[Term]:
    """The values of `unknown` next to where `polynomial` changes sign."""
    slope, rest = divide_out(polynomial, unknown)
    if slope is ZERO or unknown in walk([slope, rest]):
        return []
    if slope.hi <= 0:
        slope, rest = -slope, -rest - (0 if is_exact else 1)
    if is_exact:
        return [-rest // slope]
    first = ceil_divide(-rest, slope)
    return [first - 1, first]


def _one_trip(run: RunState, loop: Fold, written: Term, trip: Term) -> Solution:
    first = loop.states[0]
    truths = set(conjuncts(written))
    states = tuple([evolve(state, step=_assuming(state.step, truths)) for state in loop.states])
    value = binders.stepped(evolve(loop, states=states), [s.initial for s in states], trip)[0]
    writes = substitute(written, {loop.counter: trip})
    runs = within(trip, loop.count)
    # The loop may have no trips, which the run's context rules out here.
    with run.without(loop.count > 0):
        runs = _unknown_parts(run, runs, TRUE)
        writes = _unknown_parts(run, writes, runs)
    guard = runs & writes
    return closed(
        loop,
        ite(guard, value, first.initial),
        lambda count: ite(guard & (trip < count), value, first.initial),
    )


def _unknown_parts(run: RunState, condition: Term, context: Term) -> Term:
    if run.knows(condition, context):
        return TRUE
    return all_of([part for part in conjuncts(condition) if not run.knows(part, context)])


def _single(run: RunState, loop: Fold, written: Term, busy: Fold) -> Solution | None:
    """`busy` is the loop without its idle trips."""
    state, counter = loop.states[0], loop.counter
    if state.array not in state.step.free:
        last = binders.definition([counter], state.step)
        return _closed(loop, lambda count: ite(count > 0, last([count - 1]), state.initial))
    value = _assuming(state.step, set(conjuncts(written)))
    if value.free.isdisjoint((counter, state.array)):
        sometimes = counter, written
        return _ever(run, loop, written, sometimes, lambda ever: ite(ever, value, state.initial))
    if state.array.sort == BOOL and _step_from(state, TRUE) is TRUE:
        sets, sometimes = (
            _step_from(state, FALSE),
            (busy.counter, _step_from(busy.states[0], FALSE)),
        )
        return _ever(run, loop, sets, sometimes, lambda ever: state.initial | ever)
    if state.array.sort == INT:
        width = signed_width(state.array)
        stride = wrap(state.step - state.current, width)
        if stride.free.isdisjoint((counter, state.array)):
            return _closed(loop, lambda n: wrap(state.initial + stride * maximum(n, ZERO), width))
    if counter not in state.step.free and _is_idempotent(run, state):
        once = _step_from(state, state.initial)
        return _closed(loop, lambda count: ite(count > 0, once, state.initial))
    return None


def _is_idempotent(run: RunState, state: State) -> bool:
    changing = {t.op for t in walk([state.step], mentions_state) if state.array in t.free}
    if not changing <= _IDEMPOTENT:
        return False
    differs = _step_from(state, state.step).ne(state.step)
    precision, budget = Precision(floats="ordered"), run.knowledge.budget.share(0.05)
    return run.knowledge.solver.check([differs], precision, budget).status == "unsat"


def _split_exists(run: RunState, counter: Term, condition: Term) -> Term:
    parts = split(counter, condition)
    if parts is None:
        return binders.exists(counter, condition)
    outer, inner, body = parts
    return _on_some_trip(run, outer, _on_some_trip(run, inner, body)[0])[0]


def _step_from(state: State, value: Term) -> Term:
    return Substitution({}, {state.array: lambda _: value})(state.step)


def _ever(
    run: RunState,
    loop: Fold,
    condition: Term,
    sometimes: tuple[Term, Term],
    result: Callable[[Term], Term],
) -> Solution:
    """A result that depends only on whether `condition` holds on some trip.

    `sometimes` is a counter and a condition that holds at some value of it just if that does.
    """

    def has_held(count: Term) -> Term:
        trip = variable(fresh_name(), count)
        return binders.exists(trip, substitute(condition, {loop.counter: trip}))

    # The result is used after the loop, whether or not that ran.
    with run.without(loop.count > 0):
        final = result(_on_some_trip(run, *sometimes)[0])
    steps = {loop.states[0].array: result(has_held(loop.counter) | condition)}
    return Solution(final, lambda count: result(has_held(count)), steps)


def _on_some_trip(run: RunState, tile: Term, condition: Term) -> tuple[Term, bool]:
    """`exists`, with the loop over tiles moved in to join the loop inside a tile, if it can."""
    joined, rest = [], []
    for part in condition.args if condition.op == "or" else (condition,):
        if part.op != "exists" or tile not in part.free:
            rest.append(part)
            continue
        inner = variable(fresh_name(), part.args[0])
        body = binders.open_exists(part, inner)
        if (whole := join(run, tile, inner, [body])) is not None:
            joined.append(_split_exists(run, whole[0], *whole[1]))
            continue
        may_swap = tile not in inner.free and part.data.depth <= _DEEPEST_SWAP
        moved, has_joined = _on_some_trip(run, tile, body) if may_swap else (FALSE, False)
        if has_joined:
            joined.append(binders.exists(inner, moved))
        else:
            rest.append(part)
    return any_of([*joined, _split_exists(run, tile, any_of(rest))]), bool(joined)
