"""Reading and writing through a memref, with the conditions under which that is defined."""

from collections.abc import Callable

from attrs import evolve

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import has_dynamic_shape
from mlir_prove.ir.types import Type
from mlir_prove.semantics.budget import METER
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.addressing import (
    Cell,
    cells_of,
    is_alike,
)
from mlir_prove.semantics.memory.bytes import to_bytes
from mlir_prove.semantics.memory.cells import (
    is_in_allocation,
    is_live,
    is_shown_in_allocation,
    may_touch,
    peek,
    release_marks,
    relies_on_life,
    same_allocation,
)
from mlir_prove.semantics.state.records import WRITES, CertainAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    choose,
    has_elements,
    poison,
    same_shape,
    truth_value,
    zero,
)
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import MemRef, Place, live_slot, released_slot

_WORK_FOR_AN_ACCESS = 100_000
# Compiled code makes these accesses with no look at an extent.
_WITHOUT_BOUNDS = (
    *("affine.vector_load", "affine.vector_store", "vector.load", "vector.store"),
    *("vector.maskedload", "vector.maskedstore", "vector.gather", "vector.scatter"),
    *("vector.expandload", "vector.compressstore"),
    *("affine.load", "affine.store", "memref.load", "memref.store"),
    *("memref.atomic_rmw", "memref.generic_atomic_rmw"),
)


def assume_allocated(run: RunState, memref: MemRef, index: Index) -> None:
    """This holds anyway, but stating it spares the solver a product when the target needs it."""
    if run.modelling.addresses and not run.is_replaying:
        for place in [place for place in memref.places if not place.unchecked]:
            inside = memref.poison | is_in_allocation(memref, place, index)
            run.standing_assumption(inside, "the view leaves its allocation")


def touch(run: RunState, memref: MemRef, index: Index, is_write: bool) -> None:
    """States the conditions of one access to an index that is inside the view."""
    check_access(run, memref, index, is_write)
    for place in memref.places if run.memory.watchers and not run.is_muted else ():
        allocation, context = place.allocation, run.here & place.guard
        for cell in cells_of(run, memref, place, index):
            run.record_access(CertainAccess(allocation.slot, cell, context, is_write))
        run.record_access(CertainAccess(allocation.live_slot, allocation.identity, context, False))


def check_access(run: RunState, memref: MemRef, index: Index, is_write: bool) -> None:
    METER.spent += _WORK_FOR_AN_ACCESS
    run.hazards += 1
    if memref.poison is not FALSE and _ignores_dynamic_extents(run.op):
        run.undefined_if_operand_is_poison(memref.poison, "the memref is poison")
    else:
        run.undefined_unless(~memref.poison, "the memref is poison")
    run.undefined_unless(is_live(run, memref), "the buffer is used after it was freed")
    assume_allocated(run, memref, index)
    for place in memref.places:
        kind = place.allocation.kind
        if place.unchecked:
            _require_inside(run, memref, place, index)
        if is_write and kind == "constant":
            run.undefined_unless(~place.guard, "a constant global is written")
        if is_write and kind == "tensor":
            run.undefined_unless(~place.guard, "the read-only buffer of a tensor is written")
        if not run.is_replaying:
            with run.under(place.guard):
                _state_possible_faults(run, memref, place, index, is_write)


def _ignores_dynamic_extents(op: Operation) -> bool:
    """Otherwise the access may be to an element that only a made-up extent has."""
    if op.name in _WITHOUT_BOUNDS or not any(has_dynamic_shape(own.type) for own in op.operands):
        return True
    is_transfer = op.name in ("vector.transfer_read", "vector.transfer_write")
    return is_transfer and all(flag.value for flag in op.array("in_bounds", IntegerAttr))


def _require_inside(run: RunState, memref: MemRef, place: Place, index: Index) -> None:
    """A block may have bytes beside its cells. Only a proof of the target can do without them."""
    block, is_exact = place.allocation.block, run.side == "source" or run.is_replaying
    is_inside = (
        is_in_allocation(memref, place, index)
        if is_exact
        else is_shown_in_allocation(run, memref, place, index)
    )
    if block and block.has_more_bytes and is_exact and not run.knows(is_inside):
        raise Inexpressible(f"an access may lie beside the array in {place.allocation.name}")
    run.undefined_unless(is_inside, "the access leaves the allocation")


def _state_possible_faults(
    run: RunState, memref: MemRef, place: Place, index: Index, is_write: bool
) -> None:
    allocation = place.allocation
    if is_write:
        _takes_as_writable(run, place)
        spares_clones(run, place)
    elif allocation.released_slot in run.memory.slots:
        is_kept = ~any_of(release_marks(run, memref, place, index))
        run.no_worse_than_source("released", is_kept, "a buffer is read after `to_tensor writable`")
    if allocation.buffer_of is not None:
        lifetimes.perhaps_use(run, allocation.buffer_of, allocation.buffer_of.backing.storages)


def spares_clones(run: RunState, written: Place) -> None:
    """A clone may alias its original, so a write to either may show in the other."""
    has_clones = "bufferization.clone" in run.program.op_names and not run.is_replaying
    for clone in run.memory.allocations if has_clones else ():
        if clone.clone_of is not None and clone.live_slot in run.memory.slots:
            places = [Place(clone), *clone.clone_of.places]
            is_hit = any_of([place.guard & same_allocation(place, written) for place in places])
            is_shown = written.guard & is_hit & run.memory[clone.live_slot][()].truth
            relies_on_life(run, [Place(clone)], written.guard & is_hit)
            run.no_worse_than_source("cloned", ~is_shown, "a clone or its original is written")


def _takes_as_writable(run: RunState, place: Place) -> None:
    """An argument may be read-only memory, unless the source writes it."""
    name, kind = place.allocation.name, place.allocation.kind
    if place.allocation.is_protected:
        run.maybe_undefined_unless(~place.guard, f"{name} is written, though it is not writable")
    if kind == "external" or (kind == "argument" and name in run.memory.shared):
        run.no_worse_than_source((WRITES, name), ~place.guard, f"{name} is written")


def load(run: RunState, memref: MemRef, index: Index) -> Scalar:
    run.undefined_unless(all_within(index, memref.shape), "the load is out of bounds")
    touch(run, memref, index, is_write=False)
    return peek(run, memref, index)


def store(run: RunState, memref: MemRef, index: Index, element: Scalar, where: Term = TRUE) -> None:
    with run.under(where):
        run.undefined_unless(all_within(index, memref.shape), "the store is out of bounds")
        touch(run, memref, index, is_write=True)
    for place in memref.places:
        is_whole = is_alike(memref.element, place.allocation.element)
        parts = [element] if is_whole else to_bytes(run, element)
        with run.under(where):
            cells = cells_of(run, memref, place, index)
        for cell, part in zip(cells, parts, strict=True):
            _store_cell(run, place, cell, part, where & place.guard)


def _store_cell(run: RunState, place: Place, cell: Cell, element: Scalar, where: Term) -> None:
    memory, slot, released = run.memory, place.allocation.slot, place.allocation.released_slot
    memory[slot] = run.updated(memory[slot], cell, element, where)
    if released in memory.slots:
        memory[released] = run.updated(memory[released], cell, zero(element.type), where)


def is_usable(run: RunState, memref: MemRef) -> Term:
    return ~memref.poison & is_live(run, memref)


def as_seen(run: RunState, memref: MemRef) -> Tensor:
    """The view as other code finds it. What it has outside its allocation is poison."""

    def element(index: Index) -> Scalar:
        assume_allocated(run, memref, index)
        places = [place for place in memref.places if place.unchecked]
        inside = all_of([is_in_allocation(memref, place, index) for place in places])
        with run.under(inside):
            return peek(run, memref, index, released=True).poisoned(~inside)

    return evolve(run.tabulate(memref.shape, element), broken=run.decided(memref.poison))


def state_of(run: RunState, slot: str) -> dict[str, Tensor]:
    """A whole slot as other code finds it: its cells, and which of its allocations are live.

    What is freed or given away is poison, so the target may keep what the source does not.
    """
    memory, lives = run.memory, run.memory[live_slot(slot)]
    released = memory.slots.get(released_slot(slot))

    def cell(index: Index) -> Scalar:
        is_open = released[index].poison if released else FALSE
        return memory[slot][index].poisoned(is_open | ~lives[index[: lives.rank]].truth)

    alive = run.tabulate(lives.shape, lambda i: truth_value(TRUE).poisoned(~lives[i].truth))
    return {slot: run.tabulate(memory[slot].shape, cell), live_slot(slot): alive}


def contents(run: RunState, memref: MemRef) -> Tensor:
    """Reads the whole view."""
    return run.tabulate(memref.shape, lambda index: load(run, memref, index))


def region_of(run: RunState, memref: MemRef) -> list[Embedding] | None:
    """For each place, which cells the view covers; `None` if that has no closed form."""
    embeddings = [run.embedding_of(memref, place) for place in memref.places]
    found = [e for e in embeddings if e is not None and run.knows(e.one_to_one)]
    return found if len(found) == len(embeddings) else None


def overwrite(
    run: RunState, memref: MemRef, element: Callable[[Index], Scalar], where: Term = TRUE
) -> None:
    """Writes the whole view. `element` must not read memory.

    It must give the old contents unless `where` holds, and nothing is written then.
    """
    region = region_of(run, memref)
    if region is None:
        nested(run, memref.shape, [], lambda i, _: store(run, memref, i, element(i), where))
        return
    with run.under(where), run.over(memref.shape) as index:
        touch(run, memref, index, is_write=True)
    for place, embedding in zip(memref.places, region, strict=True):
        _fill(run, place.allocation.slot, place, embedding, element)
        written = evolve(place, guard=place.guard & where)
        _fill(
            run, place.allocation.released_slot, written, embedding, _always(memref.element, FALSE)
        )


def release(run: RunState, memref: MemRef) -> None:
    """Leaves the final contents of the view open, unless they are written again."""
    region = region_of(run, memref)
    given_away = poison(memref.element)
    for place in memref.places:
        with run.under(has_elements(memref.shape)):
            _takes_as_writable(run, place)
            if place.allocation.is_read_only:
                run.no_worse_than_source(
                    "given away", ~place.guard, "a read-only buffer is called writable"
                )
    with run.over(memref.shape) as index:
        may_touch(run, memref, index, is_write=True, topic="given away")

    def release_one(index: Index, _: object) -> None:
        for place in memref.places:
            slot = place.allocation.released_slot
            for cell in cells_of(run, memref, place, index):
                run.memory[slot] = run.updated(run.memory[slot], cell, given_away, place.guard)

    if region is None:
        nested(run, memref.shape, [], release_one)
    for place, embedding in zip(memref.places, region or (), strict=False):
        _fill(run, place.allocation.released_slot, place, embedding, _always(memref.element, TRUE))


def _always(type: Type, is_poison: Term) -> Callable[[Index], Scalar]:
    return lambda _: poison(type, is_poison)


def _fill(
    run: RunState, slot: str, place: Place, embedding: Embedding, element: Callable[[Index], Scalar]
) -> None:
    if slot in run.memory.slots:
        old = run.memory[slot]
        run.memory[slot] = run.tabulate(
            old.shape, lambda cell: overlaid(old, cell, embedding, element, place.guard)
        )


def overlaid(
    old: Tensor,
    index: Index,
    embedding: Embedding,
    element: Callable[[Index], Scalar],
    where: Term = TRUE,
) -> Scalar:
    """`element` where `embedding` reaches, and `old` elsewhere."""
    inside, inner = embedding.inward(index)
    return old[index] if inside is FALSE else choose(where & inside, element(inner), old[index])


def same_view(lhs: MemRef, rhs: MemRef) -> Term:
    """Whether the two have each element in the same cell, judging by their descriptors."""
    if lhs.rank != rhs.rank or lhs.element != rhs.element:
        return FALSE
    same_base = any_of(
        [
            a.guard & b.guard & same_allocation(a, b) & a.base.eq(b.base)
            for a in lhs.places
            for b in rhs.places
        ]
    )
    return same_base & all_equal(lhs.descriptor.fields, rhs.descriptor.fields)


def copy(run: RunState, source: MemRef, target: MemRef) -> None:
    """An element may be copied onto itself; any other overlap is undefined."""
    run.undefined_unless(same_shape(source.shape, target.shape), "the shapes of the copy differ")
    if source.rank != target.rank:
        return
    values = contents(run, source)
    if same_view(source, target) is TRUE:
        with run.over(target.shape) as index:
            touch(run, target, index, is_write=True)
        return
    for reader in source.places:
        for writer in target.places:
            if reader.allocation.slot == writer.allocation.slot:
                with run.under(reader.guard & writer.guard & has_elements(target.shape)):
                    _forbid_overlap(run, source, reader, target, writer)
    overwrite(run, target, values.__getitem__)


def _forbid_overlap(
    run: RunState, source: MemRef, reader: Place, target: MemRef, writer: Place
) -> None:
    failure = "the source and the target of the copy overlap"
    embedding = run.embedding_of(target, writer)
    with run.over(source.shape) as read:
        cell = (cells := cells_of(run, source, reader, read))[0]
        if embedding is not None and run.knows(embedding.one_to_one):
            inside, written = embedding.inward(cell)
            run.undefined_unless(implies(inside, all_equal(read, written)), failure)
            return
        with run.over(target.shape) as written:
            others = cells_of(run, target, writer, written)
            meet = [all_equal(cell, other) for other in others]
            meet += [all_equal(own, others[0]) for own in cells[1:]]
            is_itself = all_equal(read, written) & meet[0]
            run.undefined_unless(implies(any_of(meet), is_itself), failure)
