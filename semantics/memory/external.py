"""Buffers as an external function sees them, and the ones that it gives back."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import IntegerType, MemRefType, Type
from mlir_prove.semantics.memory.access import is_usable
from mlir_prove.semantics.memory.addressing import address_of, bytes_of, cells_per_element
from mlir_prove.semantics.memory.alignment import alignments
from mlir_prove.semantics.memory.allocation import count_live, create_slots
from mlir_prove.semantics.memory.arguments import any_layout, arbitrary, sizes_of
from mlir_prove.semantics.memory.cells import same_allocation
from mlir_prove.semantics.memory.layouts import end_of, lowest_of
from mlir_prove.semantics.memory.storage import allocated_part, is_distinct
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.records import Handed
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, UNBOUNDED, ZERO, Term
from mlir_prove.semantics.values import Leaf, has_elements
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Place

_BYTE = IntegerType(8)


def _slot(element: Type) -> str:
    return f"the external buffers of {print_type(element)}"


def set_up(run: RunState) -> None:
    """Makes a heap for each type of element that an external function may hand out."""
    elements = [] if run.is_replaying else run.program.external_elements
    # Buffers of different types may be views of the same bytes.
    for element in dict.fromkeys([*elements, *[_BYTE] * (len(elements) > 1)]):
        slot, shape = _slot(element), [UNBOUNDED, UNBOUNDED]
        run.memory.external.append(slot)
        heap = Allocation(slot, "external", element, slot, ZERO, ZERO, None, (ZERO,))
        held = run.input_tensor(InputKey(slot), element, shape)
        create_slots(run, heap, shape, held.__getitem__)


def reachable_slots(run: RunState) -> list[str]:
    shared = {memref.places[0].allocation.slot for memref in run.memory.shared.values()}
    return [] if run.is_replaying else sorted([*shared, *run.memory.external])


def handed(run: RunState, buffers: Mapping[int, MemRef], position: int, may_write: bool) -> Handed:
    buffer = buffers[position]
    descriptor, has_any = buffer.descriptor, has_elements(buffer.shape)
    axes = zip(descriptor.sizes, descriptor.strides, strict=True)
    strides = [ite(has_any & (size > 1), stride, ZERO) for size, stride in axes]
    places: dict[str, tuple[Term, ...]] = {}
    reachable = reachable_slots(run)
    for place in [place for place in buffer.places if place.allocation.slot in reachable]:
        where, there = (ONE, place.base, *place.allocation.identity), place.guard & has_any
        others = places.get(place.allocation.slot, (ZERO,) * len(where))
        pairs = zip(where, others, strict=True)
        places[place.allocation.slot] = tuple([ite(there, own, other) for own, other in pairs])
    read_only = [place.guard for place in buffer.places if place.allocation.is_read_only]
    # A buffer that stands for a tensor is the caller's, of no known alignment.
    lent = [p for p in buffer.places if p.allocation.is_shared and p.allocation.slot not in places]
    return Handed(
        is_usable(run, buffer),
        ~(has_any & any_of(read_only)),
        may_write,
        (ite(has_any, descriptor.offset, ZERO), *strides),
        (*alignments(buffer), *[(place.guard, ZERO, 1) for place in lent]),
        places,
        {at: _overlap(other, buffer) for at, other in buffers.items() if at < position},
        allocated_part(run, buffer),
        is_distinct(run, buffer) if may_write and run.side == "target" else TRUE,
    )


def _overlap(lhs: MemRef, rhs: MemRef) -> tuple[Term, Term]:
    """Whether the ranges of addresses meet, and if so how far apart the first elements are."""

    def span(memref: MemRef, place: Place) -> tuple[Term, ...]:
        scale, first = cells_per_element(memref, place), [ZERO] * memref.rank
        ends = [place.base + end(memref.descriptor) * scale for end in (lowest_of, end_of)]
        return address_of(memref, place, first), *ends

    overlaps, distance = FALSE, ZERO
    for a, b in [(a, b) for a in lhs.places for b in rhs.places]:
        meet = a.guard & b.guard & same_allocation(a, b) & has_elements((*lhs.shape, *rhs.shape))
        if meet is not FALSE:
            (first, low, high), (second, other_low, other_high) = span(lhs, a), span(rhs, b)
            meet &= (low < other_high) & (other_low < high)
            overlaps, distance = overlaps | meet, ite(meet, second - first, distance)
    return overlaps, distance


def returned(
    run: RunState, name: str, type: MemRefType, arguments: Sequence[Leaf], ordinal: Term
) -> MemRef:
    """A view of a buffer that the callee owns, or of any other that it can reach.

    The input `origin` is 0 for the first, and 1 more than its position for an argument.
    """
    at = [ordinal]
    buffers = {n: leaf for n, leaf in enumerate(arguments) if isinstance(leaf, MemRef)}

    def fitting(memref: MemRef) -> list[Place]:
        return [p for p in memref.places if p.allocation.element in (type.element, _BYTE)]

    options = {position + 1: fitting(b) for position, b in buffers.items() if fitting(b)}
    origin = (
        run.input_size(InputKey(name, "origin"), 0, 0, at)
        if options or not run.is_replaying
        else ZERO
    )
    if origin is ZERO:
        fresh = arbitrary(run, name, type, at)
        assert isinstance(fresh, MemRef)
        return fresh
    descriptor = any_layout(run, name, type, sizes_of(run, name, type, at), at)
    shift = run.input_size(InputKey(name, "base"), 0, 0, at)
    if run.is_replaying:
        options = {origin.value: options.get(origin.value) or options[min(options)]}
    else:
        first = len(arguments) + 1
        for number, memref in enumerate(run.memory.shared.values(), first + 1):
            options[number] = [evolve(place, base=ZERO) for place in fitting(memref)]
        if type.element != _BYTE and _slot(_BYTE) in run.memory.external:
            end = shift + end_of(descriptor) * bytes_of(type.element)
            options[first] = [Place(_own(run, f"{name} in bytes", _BYTE, end, ordinal))]
    places = [
        Place(place.allocation, place.base + shift, None, True, place.guard & origin.eq(number))
        for number, option in options.items()
        for place in option
    ]
    if not run.is_replaying:
        is_own = ~any_of([place.guard for place in places])
        own = _own(run, name, type.element, shift + end_of(descriptor), ordinal)
        places.insert(0, Place(own, shift, guard=is_own))
        count_live(run, ite(is_own, ONE, ZERO))
    return MemRef(type.element, descriptor, tuple(places))


def _own(run: RunState, name: str, element: Type, end: Term, ordinal: Term) -> Allocation:
    """Any of the callee's allocations that reaches to `end`."""
    slot, which = _slot(element), run.input_size(InputKey(name, "allocation"), 0, 0, [ordinal])
    capacity, pointer = (
        world.capacity(run, name, end, [ordinal]),
        run.input_pointer(InputKey(slot, "address"), [which]),
    )
    return Allocation(slot, "external", element, slot, capacity, pointer, None, (which,))
