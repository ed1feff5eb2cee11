"""What a caller finds when a function has returned: its results, and the memory."""

from collections.abc import Callable, Iterator
from itertools import combinations

from attrs import evolve

from mlir_prove.checker.observations.observation import (
    Observation,
    contents_of,
    is_allocated,
    sizes_if_freed,
    truth,
)
from mlir_prove.checker.observations.tensor_results import of_tensor_results
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.operation import RESULT_NAMES, Operation
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access, lifetimes
from mlir_prove.semantics.memory.addressing import address_of, cells_of, pointer_of
from mlir_prove.semantics.memory.alignment import alignments, keeps_alignment
from mlir_prove.semantics.memory.allocation import share_allocation
from mlir_prove.semantics.memory.cells import is_live, same_allocation
from mlir_prove.semantics.memory.storage import allocated_part, is_distinct
from mlir_prove.semantics.state.store import LIVE_ALLOCATIONS
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import all_equal, ite
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, ZERO, Term, boolean
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import (
    Index,
    Leaf,
    Scalar,
    Tensor,
    has_elements,
    same_shape,
    truth_value,
)
from mlir_prove.semantics.values.backing import Life
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Mirror, Place, live_slot

Claim = Callable[[Index], Term]


def on_return(pair: Pair, source: Outcome, target: Outcome) -> Iterator[Observation]:
    results = pair.convention.back([*target.arguments.values()], target.results)
    for number, (expected, actual) in enumerate(zip(source.results, results, strict=True)):
        is_copy = pair.convention.copies(number)
        for seen in _result(
            result_name(pair.source.function, number),
            source.run,
            expected,
            target.run,
            actual,
            is_copy,
        ):
            yield evolve(seen, result=number)
    yield from _aliasing(pair, source, target, results)
    yield from of_tensor_results(source, target, results)
    yield from _shared_memory(source, target)
    yield from _tensor_buffers(pair, target)
    yield from _argument_lives(pair, source, target)
    if source.run.modelling.leaks:
        is_new = _leaked(target) > _leaked(source)
        yield truth(target.run, "leak", "an allocation", ~is_new, "is newly left unfreed")


def result_name(function: Operation, number: int) -> str:
    is_named = RESULT_NAMES in function.attributes
    return (
        function.array(RESULT_NAMES, StringAttr)[number].value if is_named else f"result {number}"
    )


def _everywhere(run: Run, subject: str, shape: Index, claim: Claim, failure: str) -> Observation:
    expected = run.tabulate(shape, lambda _: truth_value(TRUE))
    actual = run.tabulate(shape, lambda index: truth_value(claim(index)))
    return Observation("descriptor", subject, expected, actual, failure=failure)


def _result(
    subject: str, before: Run, expected: Leaf, after: Run, actual: Leaf, is_copy: bool
) -> Iterator[Observation]:
    views = tuple([value if isinstance(value, MemRef) else None for value in (expected, actual)])
    usable = access.is_usable(before, expected) if isinstance(expected, MemRef) else TRUE
    values = contents_of(before, expected), contents_of(after, actual)
    found = [Observation("value", subject, *values)]
    if isinstance(actual, MemRef):
        is_alive = is_live(after, actual)
        found.insert(0, truth(after, "memory", subject, is_alive, "is returned after it was freed"))
        own = allocated_part(before, expected) if isinstance(expected, MemRef) else None
        found += is_allocated("descriptor", subject, own, allocated_part(after, actual))
        if not isinstance(expected, MemRef):
            # The caller may update the tensor in place.
            apart = truth(
                after, "descriptor", subject, is_distinct(after, actual), "overlaps itself"
            )
            found.append(evolve(apart, is_certain=False))
        if isinstance(expected, MemRef) and not is_copy and expected.rank == actual.rank:
            claim = _same_places(before, expected, after, actual)
            found.append(_everywhere(before, subject, expected.shape, claim, "lives elsewhere"))
            is_aligned = keeps_alignment(
                *[alignments(m, through_clones=True) for m in (expected, actual)]
            )
            aligned = truth(after, "descriptor", subject, is_aligned, "is less aligned")
            # The caller frees a new buffer, even one with no elements.
            is_owned = implies(_is_new(expected), _is_on(actual, "heap"))
            owned = truth(after, "descriptor", subject, is_owned, "is not the caller's to free")
            found += [evolve(seen, is_certain=False) for seen in (aligned, owned)]
    for observation in found:
        yield evolve(observation, context=before.decided(usable), views=(views[0], views[1]))
    yield from sizes_if_freed(after, "descriptor", subject, *values, usable)


def _is_on(memref: MemRef, *kinds: str) -> Term:
    return any_of([place.guard for place in memref.places if place.allocation.kind in kinds])


def _is_new(memref: MemRef) -> Term:
    own = [p for p in memref.places if p.allocation.kind == "heap" and not p.allocation.clone_of]
    return any_of([place.guard for place in own])


def _originals(memref: MemRef) -> Iterator[tuple[Term, MemRef, Place]]:
    """Where a view lies, and for a whole clone also where the original does."""
    for place in memref.places:
        yield place.guard, memref, place
        original = place.allocation.clone_of
        if original is not None and original.rank == memref.rank:
            is_whole = place.guard & same_shape(original.shape, memref.shape)
            yield from ((is_whole & guard, m, p) for guard, m, p in _originals(original))


def _is_left_alone(run: Run, read_only: Allocation, place: Place) -> Term:
    """The caller may write its own buffers, unless a tensor stood for one."""
    callers = {memref.places[0].allocation.slot for memref in run.memory.shared.values()}
    slot, tensor = place.allocation.slot, read_only.buffer_of
    if slot not in {*callers, *run.memory.external}:
        return TRUE
    homes = lifetimes.homes(tensor.backing.storages) if tensor else []
    return any_of([home.guard & same_allocation(home, place) for home in homes])


def _same_places(before: Run, expected: MemRef, after: Run, actual: MemRef) -> Claim:
    def same(first: MemRef, a: Place, second: MemRef, b: Place, index: Index) -> Term:
        if a.allocation.is_read_only:
            # Any buffer will do whose contents nothing changes later.
            places = lifetimes.real_places(evolve(second, places=(b,)))
            return all_of(
                [implies(p.guard, _is_left_alone(after, a.allocation, p)) for p in places]
            )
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
        return same_allocation(a, b) & addresses[0].eq(addresses[1])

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
    pair: Pair, source: Outcome, target: Outcome, results: list[Leaf]
) -> Iterator[Observation]:
    """Two results share a new allocation on both sides or on neither."""
    buffers = [
        (number, expected, actual)
        for number, (expected, actual) in enumerate(zip(source.results, results, strict=True))
        if isinstance(expected, MemRef) and isinstance(actual, MemRef)
        if not pair.convention.copies(number)
    ]

    def share_original(lhs: MemRef, rhs: MemRef) -> Term:
        pairs = [(a, b) for a in _originals(lhs) for b in _originals(rhs)]
        return any_of([a[0] & b[0] & same_allocation(a[2], b[2]) for a, b in pairs])

    for (first, a, x), (second, b, y) in combinations(buffers, 2):
        are_read_only = _is_on(a, "constant", "tensor") & _is_on(b, "constant", "tensor")
        is_freed_twice = _is_on(x, "heap") | (_is_on(a, "heap") & _is_on(b, "heap"))
        merged = is_freed_twice & share_allocation(x, y) & ~share_allocation(a, b)
        parted = _is_on(a, "heap") & share_allocation(a, b) & ~share_original(x, y)
        # Views of one buffer of bytes have bases of their own.
        apart = [pointer_of(rhs) - pointer_of(lhs) for lhs, rhs in ((a, b), (x, y))]
        moved = (
            _is_on(x, "heap") & share_allocation(x, y) & _is_on(a, "heap") & apart[0].ne(apart[1])
        )
        matters = has_elements((*a.shape, *b.shape)) & access.is_usable(source.run, a)
        claim = ~(matters & ((merged & ~are_read_only) | parted | moved))
        subject = f"results {first} and {second}"
        yield truth(target.run, "descriptor", subject, claim, "share a buffer in another way")
        # The caller frees each new buffer, even one with no elements.
        twice = access.is_usable(source.run, a) & merged & _is_on(a, "heap") & _is_on(b, "heap")
        yield evolve(
            truth(target.run, "descriptor", subject, ~twice, "share a buffer"), is_certain=False
        )


def _shared_memory(source: Outcome, target: Outcome) -> Iterator[Observation]:
    before, after = source.run, target.run
    slots: dict[str, tuple[str, Place]] = {}
    for name, expected in before.memory.shared.items():
        actual, is_alive = after.memory.shared[name], is_live(before, expected)
        claim = implies(is_alive, is_live(after, actual))
        yield truth(after, "memory", name, claim, "is freed, which the source does not do")
        place = expected.places[0]
        slots.setdefault(place.allocation.slot, (name, place))
        if before.is_replaying or place.embedding is not None:
            values = contents_of(before, expected), contents_of(after, actual)
            subject = f"{name} on return"
            yield Observation("memory", subject, *values, is_alive, views=(expected, actual))
    for name, own in slots.values():
        if own.embedding is None:
            subject = f"the allocation of {name} on return"
            yield from _heap(subject, before, after, own.allocation.slot)
    for slot in before.memory.external:
        if slot in after.memory.external:
            yield from _heap(f"{slot} on return", before, after, slot)


def _heap(subject: str, before: Run, after: Run, slot: str) -> Iterator[Observation]:
    old, new = access.state_of(before, slot), access.state_of(after, slot)
    yield Observation("memory", subject, old[slot], new[slot])
    if slot in before.memory.external:
        lives = old[live_slot(slot)], new[live_slot(slot)]
        yield Observation("memory", subject, *lives, failure="are freed, unlike in the source")


def _argument_lives(pair: Pair, source: Outcome, target: Outcome) -> Iterator[Observation]:
    """The caller keeps a tensor argument, or the buffer for one, unless the source frees it."""

    def lives(outcome: Outcome, name: str) -> list[Life]:
        value = outcome.arguments.get(name)
        own = value.backing.certain if isinstance(value, Tensor) else ()
        return [life for life in own if isinstance(life, Life)]

    run = target.run
    for parameter in pair.target_parameters:
        name, value = parameter.name, target.arguments[parameter.name]
        given_up = any_of([lifetimes.may_be_freed(source.run, x) for x in lives(source, name)])
        surely = any_of([lifetimes.is_freed(source.run, x) for x in lives(source, name)])
        is_freed = any_of([lifetimes.is_freed(run, life) for life in lives(target, name)])
        if isinstance(value, MemRef) and parameter.role != "plain":
            is_freed = ~is_live(run, value)
        may_be_freed = any_of([lifetimes.may_be_freed(run, life) for life in lives(target, name)])
        if is_freed | may_be_freed is not FALSE:
            yield truth(run, "memory", name, given_up | ~is_freed, "is freed")
            is_safe = implies(is_freed, surely) & implies(may_be_freed, given_up)
            yield evolve(truth(run, "memory", name, is_safe, "is freed"), is_certain=False)


def _tensor_buffers(pair: Pair, target: Outcome) -> Iterator[Observation]:
    """The caller keeps a buffer that stands for a tensor, and all the memory around its view."""
    run = target.run
    for parameter in pair.target_parameters:
        memref = target.arguments[parameter.name]
        if not isinstance(memref, MemRef) or parameter.role == "plain":
            continue
        place = memref.places[0]
        old, new = target.initial[place.allocation.slot], run.memory[place.allocation.slot]
        if parameter.is_protected:
            yield Observation("memory", f"the read-only {parameter.name} on return", old, new)
        elif place.embedding is None:
            region = run.embedding_of(memref, place)
            if region is None:
                raise Inexpressible(f"the view of {parameter.name} has no inverse")
            around = run.tabulate(old.shape, _outside(old, region))
            yield Observation("memory", f"the memory around {parameter.name}", around, new)


def _outside(cells: Tensor, region: Embedding) -> Callable[[Index], Scalar]:
    return lambda index: cells[index].poisoned(region.inward(index)[0])


def _leaked(outcome: Outcome) -> Term:
    """The number of live allocations that are not returned."""
    run, returned = outcome.run, dict[Allocation, Term]()
    for result in outcome.results:
        # A tensor made from a buffer hands that buffer to the caller.
        homes = result.backing.certain if isinstance(result, Tensor) else ()
        holders = [(home.guard, home.memref) for home in homes if isinstance(home, Mirror)]
        for guard, holder in [(TRUE, result)] if isinstance(result, MemRef) else holders:
            for place in holder.places:
                is_kept = guard & place.guard
                returned[place.allocation] = returned.get(place.allocation, FALSE) | is_kept
    kept = [
        ite(guard & run.memory[allocation.live_slot][allocation.identity].truth, ONE, ZERO)
        for allocation, guard in returned.items()
        if allocation.kind in ("heap", "external")
    ]
    return run.memory[LIVE_ALLOCATIONS].element.term - total(kept)
