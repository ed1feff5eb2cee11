"""Creating and freeing allocations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import evolve

from mlir_prove.ir.types import I1, INDEX, Type
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.access import overwrite
from mlir_prove.semantics.memory.addressing import bytes_of, pointer_of
from mlir_prove.semantics.memory.cells import is_live, relies_on_life, same_allocation
from mlir_prove.semantics.memory.layouts import (
    end_of,
    is_row_major,
    moderate,
    promise_room,
    surely_distinct,
)
from mlir_prove.semantics.memory.packing import fresh_contents
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.records import CertainAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.state.store import LIVE_ALLOCATIONS
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, UNBOUNDED, ZERO, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, boxed, index_width, truth_value, zero
from mlir_prove.semantics.values.backing import Life
from mlir_prove.semantics.values.indexing import IDENTITY, delinearize
from mlir_prove.semantics.values.memrefs import Allocation, Block, Descriptor, Kind, MemRef, Place


def create_slots(
    run: RunState, allocation: Allocation, shape: Index, element: Callable[[Index], Scalar]
) -> None:
    run.memory.allocations.append(allocation)
    if allocation.slot in run.memory.slots:
        return
    run.memory[allocation.slot] = run.tabulate(shape, element)
    identities = [UNBOUNDED] * len(allocation.identity)
    run.memory[allocation.live_slot] = run.tabulate(identities, lambda _: truth_value(TRUE))
    if run.program.releases_buffers:
        kept = zero(allocation.element)
        run.memory[allocation.released_slot] = run.tabulate(shape, lambda _: kept)


def _next_slot(run: RunState, name: str) -> str:
    return f"{name} #{len(run.memory.allocations)}"


def new_address(run: RunState, name: str | None = None) -> Term:
    """That of the next allocation, in units of its alignment."""
    slot = _next_slot(run, name or run.op.results[0].name)
    return run.input_pointer(InputKey(f"{run.side} {slot}", "address"), run.scope, is_fresh=True)


def allocate(
    run: RunState,
    kind: Kind,
    type: Type,
    descriptor: Descriptor,
    element: Callable[[Index], Scalar] | None = None,
    *,
    alignment: int = 1,
    clone_of: MemRef | None = None,
    buffer_of: Tensor | None = None,
    name: str | None = None,
    address: Term | None = None,
    block: Block | None = None,
) -> MemRef:
    """A new buffer that holds `element(i)`, or nothing yet."""
    name = name or run.op.results[0].name
    slot = _next_slot(run, name)
    capacity = run.assume_moderate(end_of(moderate(run, descriptor)))
    if kind in ("heap", "stack"):
        run.maybe_undefined_unless(
            capacity * bytes_of(type) < 1 << index_width() - 1, "an allocation's size overflows"
        )
    pointer = new_address(run, name) * alignment if address is None else address
    is_read_only = kind in ("constant", "tensor")
    # A buffer that is made to hold given elements has room for each.
    is_distinct = surely_distinct(run, descriptor, takes_open_strides=element is not None)
    if element is not None:
        promise_room(run, descriptor)
    has_grid = is_distinct and run.keeps_grid(descriptor, is_read_only)
    allocation = Allocation(name, kind, type, slot, capacity, pointer, alignment=alignment)
    allocation = evolve(allocation, clone_of=clone_of, buffer_of=buffer_of, block=block)
    allocation = evolve(allocation, is_from_malloc=run.op.name == "memref.alloc")
    blank = element or fresh_contents(run, type)
    if kind == "heap":
        count_live(run, ONE)
    if has_grid:
        allocation = evolve(allocation, grid=descriptor)
        create_slots(run, allocation, descriptor.sizes, blank)
        return MemRef(type, descriptor, (Place(allocation, embedding=IDENTITY),))
    memref = MemRef(type, descriptor, (Place(allocation),))
    extent = [run.flat_extent(capacity)]
    if element is not None and is_row_major(descriptor):
        create_slots(run, allocation, extent, lambda a: element(delinearize(a[0], memref.shape)))
        return memref
    create_slots(run, allocation, extent, (lambda _: run.uninitialised(type)) if element else blank)
    if element is not None:
        writable = evolve(memref, places=(Place(evolve(allocation, kind="heap")),))
        overwrite(run, writable, element)
    return memref


def free(run: RunState, memref: MemRef, where: Term = TRUE) -> None:
    """Frees the whole allocation, whichever view of it is given."""
    with run.under(where):
        run.undefined_if_operand_is_poison(memref.poison, "the memref is poison")
        run.undefined_unless(is_live(run, memref), "the buffer is freed twice")
        for place in memref.places:
            if place.allocation.kind not in (
                "heap",
                "argument",
                "external",
            ) and not _frees_a_tensor(place):
                run.undefined_unless(~place.guard, "a buffer that is not on the heap is freed")
            for other in run.memory.shared.values():
                if other.places[0].allocation.kind == "global":
                    is_global = place.guard & same_allocation(place, other.places[0])
                    run.undefined_unless(~is_global, "a buffer that is not on the heap is freed")
    for place in memref.places:
        end_life(run, place.allocation, where & place.guard)
        if place.allocation.kind in ("heap", "external"):
            count_live(run, ite(where & place.guard, -ONE, ZERO))
        if (tensor := place.allocation.buffer_of) is not None:
            free_tensor(run, tensor, where & place.guard)
        if run.memory.watchers:
            slot, context = place.allocation.live_slot, run.here & where & place.guard
            run.record_access(CertainAccess(slot, place.allocation.identity, context, True))


def _frees_a_tensor(place: Place) -> bool:
    """Bufferization frees a tensor through its buffer."""
    tensor = place.allocation.buffer_of
    return tensor is not None and any(isinstance(s, Life) for s in tensor.backing.certain)


def free_tensor(run: RunState, tensor: Tensor, where: Term = TRUE) -> None:
    with run.under(where):
        lifetimes.use(run, tensor)
    for mirror in lifetimes.end_lives(run, tensor.backing.under(where)):
        free(run, mirror.memref, mirror.guard)


def end_life(run: RunState, allocation: Allocation, where: Term = TRUE) -> None:
    live = run.memory[allocation.live_slot]
    dead = Scalar(I1, ZERO)
    run.memory[allocation.live_slot] = run.updated(live, allocation.identity, dead, where)


@contextmanager
def stack_frame(run: RunState) -> Iterator[None]:
    """An allocation scope: the stack buffers made inside it die at its end."""
    first_allocation = len(run.memory.allocations)
    yield
    _end_stack_from(run, first_allocation)


def end_stack_after(run: RunState, mark: Allocation) -> None:
    _end_stack_from(run, run.memory.allocations.index(mark) + 1)


def _end_stack_from(run: RunState, first_allocation: int) -> None:
    for allocation in run.memory.allocations[first_allocation:]:
        if allocation.kind == "stack" and allocation.live_slot in run.memory.slots:
            end_life(run, allocation)


def count_live(run: RunState, change: Term) -> None:
    if run.modelling.leaks:
        count = run.memory[LIVE_ALLOCATIONS].element.term + change
        run.memory[LIVE_ALLOCATIONS] = boxed(Scalar(INDEX, wrap(count, index_width())))


def share_allocation(lhs: MemRef, rhs: MemRef) -> Term:
    pairs = [(a, b) for a in lhs.places for b in rhs.places]
    return any_of([a.guard & b.guard & same_allocation(a, b) for a, b in pairs])


def compare_alike(lhs: MemRef, rhs: MemRef) -> Term:
    """Whether the two have one allocation, as code that compares their pointers finds."""
    unsure = [(a, b) for a in lhs.places for b in rhs.places if _may_be_one(a, b)]
    alike = [a.guard & b.guard & a.allocation.pointer.eq(b.allocation.pointer) for a, b in unsure]
    return share_allocation(lhs, rhs) | any_of(alike)


def _may_be_one(lhs: Place, rhs: Place) -> bool:
    """Whether two slots may stand for one allocation, which is then only read through either."""
    pair = lhs.allocation, rhs.allocation
    if pair[0].slot == pair[1].slot:
        return False
    if any(allocation.buffer_of and allocation.buffer_of.backing for allocation in pair):
        return True
    # Constants may be merged, and are passed around like any other buffer.
    kinds = {allocation.kind for allocation in pair}
    return bool(kinds & {"constant", "tensor", "external"}) and kinds.isdisjoint(("heap", "stack"))


def take_pointer(run: RunState, memref: MemRef) -> Term:
    """The base pointer. Those of different live allocations differ."""
    pointer = pointer_of(memref)
    if any(not place.allocation.is_shared for place in memref.places):
        run.notes.add("choice")
    for other in run.memory.pointers_taken:
        if all(place.allocation.live_slot in run.memory.slots for place in other.places):
            pairs = [(a, b) for a in memref.places for b in other.places]
            apart = any_of([a.guard & b.guard & _are_apart(a, b) for a, b in pairs])
            apart &= all_of([is_live(run, memref), is_live(run, other)])
            if apart is not FALSE and pointer_of(other).free | apart.free <= {*run.scope}:
                relies_on_life(run, [*memref.places, *other.places], apart)
                world.separate_pointers(run, apart, pointer, pointer_of(other))
    run.memory.pointers_taken.append(memref)
    return pointer


def _are_apart(lhs: Place, rhs: Place) -> Term:
    """Whether the two bases are sure to lie in different allocations."""
    if _may_be_one(lhs, rhs):
        return FALSE
    # A base that `view` has moved may point just past its allocation.
    maybe_outside = [place for place in (lhs, rhs) if place.unchecked and place.base is not ZERO]
    # Only `malloc` gives an address of its own to a buffer of no bytes.
    maybe_outside += [p for p in (lhs, rhs) if p.allocation.kind in ("stack", "constant", "global")]
    if "heap" not in (lhs.allocation.kind, rhs.allocation.kind):
        maybe_outside += [lhs, rhs]
    inside = [within(place.base, place.allocation.capacity) for place in maybe_outside]
    return ~same_allocation(lhs, rhs) & all_of(inside)
