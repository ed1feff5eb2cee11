"""What a caller can observe of two outcomes. Proofs and concrete runs compare the same things."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Literal

from attrs import evolve, frozen

from checker.outcome import Outcome
from checker.pair import Delivery, Pair
from semantics.errors import Inexpressible
from semantics.indexing import Embedding
from semantics.memory import access
from semantics.memory.addressing import address_of, cells_of
from semantics.memory.allocation import share_allocation
from semantics.memory.store import CALLS, LIVE_ALLOCATIONS
from semantics.memory.views import Allocation, MemRef, Place
from semantics.records import Call
from semantics.run import Run
from semantics.terms.logic import all_equal, all_of, any_of, equal, implies, ite
from semantics.terms.node import FALSE, ONE, TRUE, ZERO, Term, boolean
from semantics.terms.polynomials import total
from semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    boxed,
    has_elements,
    same_shape,
    truth_value,
)

Kind = Literal["value", "memory", "descriptor", "call", "leak", "destination"]
Claim = Callable[[Index], Term]


@frozen(eq=False)
class Observation:
    """Where `context` holds, `actual` must have the shape of `expected` and refine its elements.

    One with a `failure` is a plain truth about `subject`. `views` are the memrefs concerned.
    """

    kind: Kind
    subject: str
    expected: Tensor
    actual: Tensor
    context: Term = TRUE
    failure: str | None = None
    views: tuple[MemRef | None, MemRef | None] = (None, None)

    @property
    def shape_claim(self) -> Term:
        agrees = ~self.actual.broken & same_shape(self.expected.shape, self.actual.shape)
        return implies(self.context & ~self.expected.broken, agrees)

    @property
    def element_context(self) -> Term:
        return self.context & ~self.expected.broken & has_elements(self.expected.shape)


def observations(pair: Pair, source: Outcome, target: Outcome) -> Iterator[Observation]:
    yield from _calls(source.run, target.run)
    results = [_delivered(target, delivery) for delivery in pair.deliveries]
    for number, (expected, actual) in enumerate(zip(source.results, results, strict=True)):
        is_copy = pair.deliveries[number].by == "out"
        yield from _result(f"result {number}", source.run, expected, target.run, actual, is_copy)
    yield from _aliasing(pair, source, target, results)
    yield from _shared_memory(source, target)
    yield from _tensor_buffers(pair, target)
    if source.run.modelling.leaks:
        is_new = _leaked(target) > _leaked(source)
        yield _truth(target.run, "leak", "an allocation", ~is_new, "is newly left unfreed")


def _delivered(target: Outcome, delivery: Delivery) -> AnyValue:
    holders = target.results if delivery.by == "result" else list(target.arguments.values())
    return holders[delivery.position]


def _truth(run: Run, kind: Kind, subject: str, claim: Term, failure: str) -> Observation:
    actual = boxed(truth_value(run.decided(claim)))
    return Observation(kind, subject, boxed(truth_value(TRUE)), actual, failure=failure)


def _everywhere(run: Run, subject: str, shape: Index, claim: Claim, failure: str) -> Observation:
    expected = run.tabulate(shape, lambda _: truth_value(TRUE))
    actual = run.tabulate(shape, lambda index: truth_value(claim(index)))
    return Observation("descriptor", subject, expected, actual, failure=failure)


def _is_usable(run: Run, memref: MemRef) -> Term:
    return ~memref.poison & access.is_live(run, memref)


def _is_allocated(memref: MemRef, index: Index) -> Term:
    places = [place for place in memref.places if place.unchecked]
    return all_of([access.is_in_allocation(memref, place, index) for place in places])


def contents_of(run: Run, value: AnyValue) -> Tensor:
    """A value as the caller reads it. What a memref has outside its allocation is poison."""
    if not isinstance(value, MemRef):
        return boxed(value) if isinstance(value, Scalar) else value

    def element(index: Index) -> Scalar:
        access.assume_allocated(run, value, index)
        inside = _is_allocated(value, index)
        with run.under(inside):
            return access.peek(run, value, index, released=True).poisoned(~inside)

    return evolve(run.tabulate(value.shape, element), broken=run.decided(value.poison))


def _result(
    subject: str, before: Run, expected: AnyValue, after: Run, actual: AnyValue, is_copy: bool
) -> Iterator[Observation]:
    views = tuple([value if isinstance(value, MemRef) else None for value in (expected, actual)])
    usable = _is_usable(before, expected) if isinstance(expected, MemRef) else TRUE
    values = contents_of(before, expected), contents_of(after, actual)
    found = [Observation("value", subject, *values)]
    if isinstance(actual, MemRef):
        is_live = access.is_live(after, actual)
        found.insert(0, _truth(after, "memory", subject, is_live, "is returned after it was freed"))
        if isinstance(expected, MemRef) and not is_copy and expected.rank == actual.rank:
            claim = _same_places(before, expected, after, actual)
            found.append(_everywhere(before, subject, expected.shape, claim, "lives elsewhere"))
    for observation in found:
        yield evolve(observation, context=before.decided(usable), views=(views[0], views[1]))


def _originals(memref: MemRef) -> Iterator[tuple[Term, MemRef, Place]]:
    """Where a view lies, and for a whole clone also where the original does."""
    for place in memref.places:
        yield place.guard, memref, place
        original = place.allocation.clone_of
        if original is not None and original.rank == memref.rank:
            is_whole = place.guard & same_shape(original.shape, memref.shape)
            yield from ((is_whole & guard, m, p) for guard, m, p in _originals(original))


def _same_places(before: Run, expected: MemRef, after: Run, actual: MemRef) -> Claim:
    def same(first: MemRef, a: Place, second: MemRef, b: Place, index: Index) -> Term:
        if a.allocation.kind in ("tensor", "constant"):
            # Nothing may write such a buffer, so only its contents can be told.
            return TRUE
        if a.allocation.is_shared != b.allocation.is_shared:
            return FALSE
        if not a.allocation.is_shared:
            is_own = boolean(b.allocation.kind in ("heap", "stack"))
            return is_own & first.descriptor.position(index).eq(second.descriptor.position(index))
        if a.embedding is not None and b.embedding is not None:
            cells = [
                cells_of(r, m, p, index)[0] for r, m, p in ((before, first, a), (after, second, b))
            ]
            return FALSE if a.allocation.slot != b.allocation.slot else all_equal(*cells)
        addresses = address_of(first, a, index), address_of(second, b, index)
        return access.same_allocation(a, b) & addresses[0].eq(addresses[1])

    def claim(index: Index) -> Term:
        return any_of(
            [
                own & other & same(first, a, second, b, index)
                for own, first, a in _originals(expected)
                for other, second, b in _originals(actual)
            ]
        )

    return claim


def _aliasing(
    pair: Pair, source: Outcome, target: Outcome, results: list[AnyValue]
) -> Iterator[Observation]:
    """Two results share a new allocation on both sides or on neither."""
    buffers = [
        (number, expected, actual)
        for number, (expected, actual) in enumerate(zip(source.results, results, strict=True))
        if isinstance(expected, MemRef) and isinstance(actual, MemRef)
        if pair.deliveries[number].by != "out"
    ]

    def is_new(memref: MemRef) -> Term:
        places = [p for p in memref.places if p.allocation.kind != "heap" or p.allocation.clone_of]
        return ~any_of([place.guard for place in places]) & has_elements(memref.shape)

    for (first, a, x), (second, b, y) in combinations(buffers, 2):
        matters = all_of([*map(is_new, (a, b, x, y)), _is_usable(source.run, a)])
        claim = implies(matters, equal(share_allocation(a, b), share_allocation(x, y)))
        subject = f"results {first} and {second}"
        yield _truth(target.run, "descriptor", subject, claim, "share a buffer on one side only")


def _whole_slot(run: Run, place: Place) -> Tensor:
    cells, released = run.memory[place.allocation.slot], place.allocation.released_slot
    if released not in run.memory.slots:
        return cells
    return run.tabulate(cells.shape, lambda i: cells[i].poisoned(run.memory[released][i].poison))


def _shared_memory(source: Outcome, target: Outcome) -> Iterator[Observation]:
    before, after = source.run, target.run
    slots: dict[str, tuple[str, Place, Place]] = {}
    for name, expected in before.memory.shared.items():
        actual, is_live = after.memory.shared[name], access.is_live(before, expected)
        claim = implies(is_live, access.is_live(after, actual))
        yield _truth(after, "memory", name, claim, "is freed, which the source does not do")
        place = expected.places[0]
        slots.setdefault(place.allocation.slot, (name, place, actual.places[0]))
        if before.is_replaying or place.embedding is not None:
            values = contents_of(before, expected), contents_of(after, actual)
            subject = f"{name} on return"
            yield Observation("memory", subject, *values, is_live, views=(expected, actual))
    for name, own, other in slots.values():
        if own.embedding is None:
            cells = _whole_slot(before, own)
            live = before.memory[own.allocation.live_slot][cells.indices[:-1]].truth
            subject = f"the allocation of {name} on return"
            yield Observation("memory", subject, cells, _whole_slot(after, other), live)


def _tensor_buffers(pair: Pair, target: Outcome) -> Iterator[Observation]:
    """The caller keeps a buffer that stands for a tensor, and all the memory around its view."""
    run = target.run
    for position, parameter in enumerate(pair.target_parameters):
        memref = target.arguments[parameter.name]
        if not isinstance(memref, MemRef) or parameter.role == "plain":
            continue
        yield _truth(run, "memory", parameter.name, access.is_live(run, memref), "is freed")
        place = memref.places[0]
        old, new = target.initial[place.allocation.slot], run.memory[place.allocation.slot]
        if parameter.role == "holds" and pair.is_read_only(position):
            yield Observation("memory", f"the read-only {parameter.name} on return", old, new)
        elif place.embedding is None:
            region = run.embedding_of(memref, place)
            if region is None:
                raise Inexpressible(f"the view of {parameter.name} has no inverse")
            around = run.tabulate(old.shape, _outside(old, region))
            yield Observation("memory", f"the memory around {parameter.name}", around, new)


def _outside(cells: Tensor, region: Embedding) -> Callable[[Index], Scalar]:
    return lambda index: cells[index].poisoned(region.inward(index)[0])


def _calls(before: Run, after: Run) -> Iterator[Observation]:
    for number, (expected, actual) in enumerate(zip(before.calls, after.calls, strict=False)):
        yield from _call(f"call {number} ({expected.callee})", after, expected, actual)
    counts = [run.memory[CALLS].element.term for run in (before, after)]
    is_paired = boolean(len(after.calls) <= len(before.calls))
    failure = "differs: a call is added or dropped"
    yield _truth(after, "call", "the number of calls", is_paired & equal(*counts), failure)


def _call(subject: str, run: Run, expected: Call, actual: Call) -> Iterator[Observation]:
    is_same = expected.callee == actual.callee and len(expected.arguments) == len(actual.arguments)
    in_step = boolean(is_same) & expected.context & expected.ordinal.eq(actual.ordinal)
    claim = implies(actual.context, in_step)
    yield _truth(run, "call", subject, claim, f"becomes a call of {actual.callee}")
    if not is_same:
        return
    passed = zip(expected.arguments, actual.arguments, strict=True)
    for position, (a, b) in enumerate(passed):
        values = contents_of(run, a), contents_of(run, b)
        yield Observation("call", f"argument {position} of {subject}", *values, actual.context)
    for cells in zip(expected.visible, actual.visible, strict=True):
        yield Observation("call", f"the memory that {subject} sees", *cells, actual.context)


def _leaked(outcome: Outcome) -> Term:
    """The number of live allocations that are not returned."""
    run, returned = outcome.run, dict[Allocation, Term]()
    for result in outcome.results:
        # A tensor made from a buffer hands that buffer to the caller.
        holder = result.backing[0] if isinstance(result, Tensor) and result.backing else result
        for place in holder.places if isinstance(holder, MemRef) else ():
            returned[place.allocation] = returned.get(place.allocation, FALSE) | place.guard
    kept = [
        ite(guard & run.memory[allocation.live_slot].element.truth, ONE, ZERO)
        for allocation, guard in returned.items()
        if allocation.kind == "heap"
    ]
    return run.memory[LIVE_ALLOCATIONS].element.term - total(kept)
