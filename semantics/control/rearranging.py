"""Other loops with the same result: without idle trips, with tiles joined, with axes split."""

from collections.abc import Collection, Sequence

from attrs import evolve

from mlir_prove.semantics.control.tiles import join, split
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays, binders
from mlir_prove.semantics.terms.binders import Fold, State
from mlir_prove.semantics.terms.comparisons import minimum
from mlir_prove.semantics.terms.connectives import all_of, any_of, conjuncts
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, Term, fresh_name, variable, walk
from mlir_prove.semantics.terms.substitution import Substitution, at, substitute


def without_idle_trips(run: RunState, loop: Fold, written: Term, truths: Collection[Term]) -> Fold:
    """A loop that does nothing from some trip on, as under a mask, may as well end there.

    A trip changes nothing unless `written` holds. The context holds `truths`.
    """
    count, known = loop.count, [*truths, *_implied(run, loop, truths)]
    for part in conjuncts(written):
        limit = _limit(part, loop.counter)
        if limit is not None and minimum(count, limit).hi > 1:
            count = minimum(count, limit)
            known.append(part)
    if not known:
        return loop
    # A variable must stay the same one, whatever its extent mentions.
    kept = {free: free for state in loop.states for free in state.step.free}
    assume = Substitution(kept | dict.fromkeys(known, TRUE) | {~truth: FALSE for truth in known})
    counter = loop.counter if count is loop.count else variable(fresh_name(), count)
    move = Substitution(at([loop.counter], [counter]))
    states = [evolve(state, step=move(assume(state.step))) for state in loop.states]
    return Fold(count, counter, tuple(states))


def _implied(run: RunState, loop: Fold, truths: Collection[Term]) -> list[Term]:
    """Other spellings of `truths`, such as the mask of a tile, in a loop around another."""
    subjects = frozenset().union(*[truth.free for truth in truths])
    parts = list(walk([state.step for state in loop.states])) if subjects else []
    if not any(part.op in binders.BINDERS for part in parts):
        return []
    tests = [p for p in parts if p.op == "nonnegative" and p.free and p.free <= subjects]
    return [truth for test in tests for truth in (~test, test) if run.knows(truth)]


def _limit(condition: Term, counter: Term) -> Term | None:
    """The `n` for which `condition` is `counter < n`."""
    if counter not in condition.free:
        return None
    if condition.op == "nonnegative":
        limit = condition.args[0] + counter + 1
    elif (~condition).op == "nonnegative":
        limit = counter - (~condition).args[0]
    else:
        return None
    return None if counter in limit.free else limit


def rearranged(run: RunState, loop: Fold) -> Term:
    """What a loop of scalars leaves in its first state."""
    loop = _with_tiles_joined(run, loop) or loop
    if len(loop.states) > 1:
        return binders.fold(loop)
    return _split_fold(loop.counter, loop.states[0])


def _split_fold(counter: Term, state: State) -> Term:
    """A loop over collapsed axes is a nest over the axes themselves."""
    parts = split(counter, state.step)
    if parts is None:
        return binders.fold(Fold(counter.args[0] if counter.args else ONE, counter, (state,)))
    outer, inner, step = parts
    array = arrays.state(fresh_name(), state.array.sort, state.array.lo, state.array.hi)
    own = State(array, (), (), state.current, substitute(step, {state.array: array}))
    return _split_fold(outer, evolve(state, step=_split_fold(inner, own)))


def _with_tiles_joined(run: RunState, loop: Fold) -> Fold | None:
    """Loops over consecutive ranges, each going on from all the states of the last, are one."""
    first = loop.states[0].step
    if first.op != "fold" or any(state.array in first.args[0].free for state in loop.states):
        return None
    inner, steps = variable(fresh_name(), first.args[0]), dict[Term, Term]()
    for state in loop.states:
        own = _inner_steps(state, loop.states, inner)
        # Each state's inner loop has its own copy of the states that it needs. All must agree.
        if not own or any(steps.setdefault(array, step) is not step for array, step in own):
            return None
    whole = join(run, loop.counter, inner, [steps[state.array] for state in loop.states])
    if whole is None:
        return None
    counter, joint = whole
    states = [evolve(state, step=step) for state, step in zip(loop.states, joint, strict=True)]
    return Fold(counter.args[0] if counter.args else ONE, counter, tuple(states))


def _inner_steps(state: State, states: Sequence[State], inner: Term) -> list[tuple[Term, Term]]:
    """If `state`'s step is a loop over `inner` that starts from `states`, its steps of those."""
    carried, step = frozenset(own.array for own in states), state.step
    if inner.is_constant:
        return []
    if step.op == "or" and state.current in step.args:
        parts = [part for part in step.args if part is not state.current]
        opened = [own for part in parts if (own := _on_one_trip(part, inner)) is not None]
        is_loop = len(opened) == len(parts) and all(carried.isdisjoint(p.free) for p in parts)
        return [(state.array, any_of([state.current, *opened]))] if is_loop else []
    if step.op != "fold" or step.args[0] is not inner.args[0]:
        return []
    loop, outer = binders.open_fold(step), {own.current: own.array for own in states}
    if loop.states[0].initial is not state.current or any(
        own.shape or own.initial not in outer or not carried.isdisjoint(own.step.free)
        for own in loop.states
    ):
        return []
    names = {own.array: outer[own.initial] for own in loop.states}
    if any((a.lo, a.hi) != (b.lo, b.hi) for a, b in names.items()):
        return []
    put = Substitution(names | at([loop.counter], [inner]))
    return [(names[own.array], put(own.step)) for own in loop.states]


def _on_one_trip(condition: Term, inner: Term) -> Term | None:
    """What holds on some trip of `inner` just if `condition` does."""
    if condition.op == "exists" and condition.args[0] is inner.args[0]:
        return binders.open_exists(condition, inner)
    runs = inner.args[0] > 0
    if runs is TRUE or runs in conjuncts(condition):
        return all_of([part for part in conjuncts(condition) if part is not runs])
    return None
