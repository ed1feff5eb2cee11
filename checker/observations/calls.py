"""The thread of effects: each of the target's must be the source's of the same ordinal."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from mlir_prove.checker.observations.observation import (
    Observation,
    contents_of,
    is_allocated,
    sizes_if_freed,
    truth,
)
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.alignment import keeps_alignment
from mlir_prove.semantics.state.records import Call, Handed
from mlir_prove.semantics.state.run_state import LAST_EFFECT
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import all_equal, equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term, boolean, integer
from mlir_prove.semantics.terms.polynomials import divide_out
from mlir_prove.semantics.terms.substitution import Substitution, substitute
from mlir_prove.semantics.values import Scalar, Tensor

_MISCOUNTED = "differs: a call is added or dropped"


def of_calls(before: Run, after: Run) -> Iterator[Observation]:
    counts = before.ordinal, after.ordinal
    if before.modelling.stops:
        claim = implies(counts[0] > LAST_EFFECT, counts[1] > LAST_EFFECT)
    else:
        claim = equal(*counts)
    miscount = truth(after, "call", "the number of calls", claim, _MISCOUNTED)
    if before.is_replaying:
        yield from _of_concrete_calls(before, after)
        yield miscount
        return
    by_ordinal: dict[Term | None, list[Call]] = {}
    for call in before.calls:
        by_ordinal.setdefault(call.ordinal if call.ordinal.is_constant else None, []).append(call)
    for number, actual in enumerate(after.calls):
        fixed = by_ordinal.get(actual.ordinal, []) + by_ordinal.get(None, [])
        candidates = fixed if actual.ordinal.is_constant else before.calls
        yield from _of_call(after, f"call {number} ({actual.callee})", candidates, actual)
    yield miscount


def _of_concrete_calls(before: Run, after: Run) -> Iterator[Observation]:
    """If the source may order its calls, only a call that no order has is a difference."""
    expected, actual, is_certain = before.calls, after.calls, True
    if "unordered calls" in before.notes:
        expected, actual = _sorted(expected), _sorted(actual)
        passed = [argument for call in expected for argument in call.arguments]
        is_certain = all(isinstance(x, Scalar) and x.poison is FALSE for x in passed)
    for number, (old, new) in enumerate(zip(expected, actual, strict=False)):
        for seen in _of_call(after, f"call {number} ({old.callee})", [old], new):
            yield evolve(seen, is_certain=is_certain and seen.is_certain, calls=(old, new))


def _sorted(calls: Sequence[Call]) -> list[Call]:
    def key(call: Call) -> tuple[str, list[int]]:
        return call.callee, [x.term.key for x in call.arguments if isinstance(x, Scalar)]

    return [evolve(call, ordinal=integer(n)) for n, call in enumerate(sorted(calls, key=key))]


def _of_call(
    run: Run, subject: str, candidates: Sequence[Call], actual: Call
) -> Iterator[Observation]:
    actual = _apart(actual)
    matches = [
        _instance(call, actual)
        for call in candidates
        if (call.callee, len(call.arguments)) == (actual.callee, len(actual.arguments))
    ]
    matches = [(in_step, call) for in_step, call in matches if in_step is not FALSE]
    matches = [match for match in matches if match[0] is actual.context][:1] or matches
    is_matched = implies(actual.context, any_of([in_step for in_step, _ in matches]))
    found = [truth(run, "call", subject, is_matched, f"becomes a call of {actual.callee}")]
    for in_step, expected in matches:
        context = actual.context & in_step
        found += [
            evolve(seen, context=context & seen.context)
            for seen in _alike(run, subject, expected, actual)
        ]
    yield from (evolve(seen, scope=actual.scope) for seen in found)


def _apart(call: Call) -> Call:
    """The call, with indices for its tensors that no loop of either side has."""

    def renamed(tensor: Tensor) -> Tensor:
        return tensor.renamed([f"axis {axis}" for axis in range(tensor.rank)])

    return evolve(
        call,
        arguments=tuple([renamed(x) if isinstance(x, Tensor) else x for x in call.arguments]),
        buffers={
            at: seen if seen.allocated is None else evolve(seen, allocated=renamed(seen.allocated))
            for at, seen in call.buffers.items()
        },
        visible={slot: renamed(contents) for slot, contents in call.visible.items()},
    )


def _instance(call: Call, actual: Call) -> tuple[Term, Call]:
    """One execution of the source's `call`, and when it is made at the time of `actual`.

    Any execution would be sound. In the same loops, the likely one is on the same trips.
    """
    own, other = [[i for i in side.scope if not i.is_constant] for side in (call, actual)]
    trips = iter((own != other and _trips_at(call.ordinal, own, actual.ordinal)) or other)
    chosen: dict[Term, Term] = {}
    exists = []
    for index in own:
        extent = substitute(index.args[0], chosen)
        chosen[index] = next(trips, ZERO)
        exists.append(within(chosen[index], extent))
    instance = _apart(call).mapped(Substitution(chosen).__call__)
    return all_of([*exists, instance.context, instance.ordinal.eq(actual.ordinal)]), instance


def _trips_at(ordinal: Term, counters: Sequence[Term], wanted: Term) -> list[Term]:
    """The trips on which `ordinal` is `wanted`, if each trip of a loop makes equally many calls."""
    strides = []
    for counter in counters:
        stride, ordinal = divide_out(ordinal, counter)
        strides.append(stride)
    if ZERO in strides or any(not term.free.isdisjoint(counters) for term in (ordinal, *strides)):
        return []
    trips, rest = [], wanted - ordinal
    for stride in strides:
        trips.append(rest // stride)
        rest %= stride
    return trips


def _alike(run: Run, subject: str, expected: Call, actual: Call) -> Iterator[Observation]:
    for position, (old, new) in enumerate(zip(expected.arguments, actual.arguments, strict=True)):
        argument, usable = f"argument {position} of {subject}", TRUE
        if position in actual.buffers:
            before = expected.buffers.get(position)
            usable = before.is_usable if before else TRUE
            for seen in _same_buffer(run, argument, position, expected, actual):
                yield evolve(seen, context=usable)
        values = contents_of(run, old), contents_of(run, new)
        yield Observation("call", argument, *values, usable)
        yield from sizes_if_freed(run, "call", argument, *values, usable)
        if position in actual.buffers:
            parts = before.allocated if before else None, actual.buffers[position].allocated
            yield from (evolve(x, context=usable) for x in is_allocated("call", argument, *parts))
    memory = f"the memory that {subject} sees"
    is_same = boolean(expected.visible.keys() == actual.visible.keys())
    yield truth(run, "call", memory, is_same, "differs")
    for slot in [slot for slot in expected.visible if slot in actual.visible]:
        yield Observation("call", memory, expected.visible[slot], actual.visible[slot])


def _same_buffer(
    run: Run, subject: str, position: int, expected: Call, actual: Call
) -> Iterator[Observation]:
    """The source may pass a tensor, which is a buffer of its own in any layout."""
    old, new = expected.buffers.get(position), actual.buffers[position]
    yield truth(run, "call", subject, new.is_usable, "is freed, or is poison")

    def is_written(at: int) -> Term:
        seen = expected.buffers.get(at)
        return boolean((seen or actual.buffers[at]).may_write) & (
            seen.is_writable if seen else TRUE
        )

    yield truth(
        run, "call", subject, implies(is_written(position), new.is_writable), "is read-only"
    )
    for other, overlap in new.overlaps.items():
        is_same = all_equal(
            overlap, old.overlaps.get(other, (FALSE, ZERO)) if old else (FALSE, ZERO)
        )
        claim = implies(is_written(position) | is_written(other), is_same)
        yield truth(run, "call", subject, claim, f"overlaps argument {other} in another way")
    if not old:
        is_distinct = truth(run, "call", subject, new.is_distinct, "overlaps itself")
        yield evolve(is_distinct, is_certain=False)
    claim = _same_place(old, new) if old else _is_private(new)
    yield evolve(
        truth(run, "call", subject, claim, "lives elsewhere, or is less aligned"), is_certain=False
    )


def _is_private(buffer: Handed) -> Term:
    return all_of([where[0].eq(0) for where in buffer.places.values()])


def _same_place(old: Handed, new: Handed) -> Term:
    claims = [all_equal(old.layout, new.layout) if len(old.layout) == len(new.layout) else FALSE]
    claims.append(keeps_alignment(old.alignments, new.alignments))
    for slot in old.places.keys() | new.places.keys():
        sides = [side.places[slot] for side in (old, new) if slot in side.places]
        claims.append(all_equal(*sides) if len(sides) == 2 else sides[0][0].eq(0))
    return all_of(claims)
