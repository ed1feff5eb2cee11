"""Pointers as numbers: arithmetic on them, their alignment, and the way back from an integer."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

from mlir_prove.ir.llvm.layout import alignment_of
from mlir_prove.ir.shapes import row_bytes
from mlir_prove.ir.types import LanesType, Type
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered.places import (
    ADDRESS_WIDTH,
    bounds_of,
    from_first_cell,
    in_bytes,
    is_in_bounds,
    may_ask_more,
)
from mlir_prove.semantics.memory.addressing import is_alike
from mlir_prove.semantics.memory.alignment import MALLOC_ALIGNMENT, STACK_ALIGNMENT, natural
from mlir_prove.semantics.memory.allocation import take_pointer
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import split
from mlir_prove.semantics.values import Scalar, element_of
from mlir_prove.semantics.values.memrefs import Place
from mlir_prove.semantics.values.pointers import BYTE, Pointer


def address_of(pointer: Pointer) -> Term:
    """Up to multiples of 2^64."""
    base = ZERO
    for place in pointer.places:
        own = place.allocation.pointer + in_bytes(place, place.base)
        is_only_one = place is pointer.places[0] and pointer.has_allocation is TRUE
        base = own if is_only_one else ite(place.guard, own, base)
    return base + pointer.offset.term


def exposed(run: RunState, pointer: Pointer, is_shown: bool = True) -> Term:
    """The address, from which `from_address` can find the allocation again."""
    if is_shown and pointer.places:
        if any(place.packed_as and place.base is not ZERO for place in pointer.places):
            raise Inexpressible("the address of a view of padded or packed vectors is taken")
        if pointer.has_allocation is TRUE:
            take_pointer(run, pointer.origin)
        run.memory.shows_addresses = True
    run.memory.exposed += [evolve(place, base=ZERO, guard=TRUE) for place in pointer.places]
    return address_of(pointer)


def from_address(run: RunState, address: Term, is_poison: Term) -> Pointer | None:
    """A pointer into the allocation that `address` is computed from, if it is sure to be there."""
    taken = [place for memref in run.memory.pointers_taken for place in memref.places]
    _, monomials = split(address)
    for place in reversed([*taken, *run.memory.exposed]):
        start = place.allocation.pointer
        is_in_sight = place.allocation.slot in run.memory.slots and start.free <= {*run.scope}
        is_part = start.is_constant or not monomials.keys().isdisjoint(split(start)[1])
        if is_in_sight and is_part:
            own = Place(place.allocation, unchecked=True, packed_as=place.packed_as)
            found = Pointer.into([own], address - start, is_poison)
            is_first_cell = place.allocation.block and found.offset.term is ZERO
            if is_first_cell or run.knows(is_in_bounds(run, found), ~is_poison):
                return found
    return None


class Step(NamedTuple):
    """So many `times` `size` bytes. If it `is_sum`, that is an unwrapped sum with flags."""

    times: Scalar
    size: int
    is_sum: bool = False

    @property
    def bytes(self) -> Term:
        return self.times.term * self.size


def moved(run: RunState, pointer: Pointer, steps: Sequence[Step], flags: frozenset[str]) -> Pointer:
    """After each of the steps. It is poison if that breaks a flag."""
    path = list(accumulate([step.bytes for step in steps], Pointer.after, initial=pointer))
    # A sum is right only up to multiples of 2 to its width, and says nothing if it counts nothing.
    loose = [s.times for s in steps if s.times.width < ADDRESS_WIDTH or (s.is_sum and not s.size)]
    kept = [integers.fits(count.term, count.width) for count in loose]
    if "inbounds" in flags:
        stays = all_of([step.bytes.eq(0) for step in steps])
        inside = _inside(run, path, is_forward="nuw" in flags)
        kept.append(TRUE if inside is TRUE else stays | inside)
        kept += [step.bytes >= 0 for step in steps if "nuw" in flags and not step.is_sum]
    elif flags:
        kept += _wraps_nowhere(run, pointer, steps, flags)
    is_poison = any_of([pointer.offset.poison, *[step.times.poison for step in steps]])
    return Pointer(pointer.origin, evolve(path[-1].offset, poison=is_poison | ~all_of(kept)))


def _inside(run: RunState, path: Sequence[Pointer], is_forward: bool) -> Term:
    if may_ask_more(run) and is_forward:
        return bounds_of(run, path[0])[0] & bounds_of(run, path[-1])[1]
    # A step so long that it wraps does not count as coming back.
    lengths = [] if may_ask_more(run) else [p.offset.term - path[0].offset.term for p in path]
    are_short = [integers.fits(length, ADDRESS_WIDTH) for length in lengths]
    return all_of([*are_short, *[is_in_bounds(run, pointer) for pointer in path]])


def _wraps_nowhere(
    run: RunState, pointer: Pointer, steps: Sequence[Step], flags: frozenset[str]
) -> list[Term]:
    start, end = integers.unsigned(exposed(run, pointer), ADDRESS_WIDTH), 1 << ADDRESS_WIDTH
    kept, signed, unsigned = [], ZERO, start
    for count, size, _ in steps:
        signed += count.term * size
        unsigned += integers.unsigned(count.term, ADDRESS_WIDTH) * size
        if "nusw" in flags:
            kept += [integers.fits(term, ADDRESS_WIDTH) for term in (count.term * size, signed)]
            kept += [start + signed >= 0, start + signed < end]
    return [*kept, unsigned < end] if "nuw" in flags else kept


def is_aligned(run: RunState, pointer: Pointer, alignment: int) -> Term:
    claims = []
    for place in pointer.places:
        is_known = _alignment_of_first_cell(run, place) % alignment == 0
        at = from_first_cell(pointer, place) + (ZERO if is_known else place.allocation.pointer)
        claims.append(implies(place.guard, (at % alignment).eq(0)))
    return all_of(claims)


def require_alignment(run: RunState, pointer: Pointer, alignment: int, type: Type) -> None:
    """The conditions of an access of `type`."""
    holds, lane = is_aligned(run, pointer, alignment), element_of(type)
    in_bytes = any(is_alike(place.allocation.element, BYTE) for place in pointer.places)
    failure = f"the access is not aligned to {alignment} bytes"
    if in_bytes and not run.modelling.source_has_pointers and alignment <= alignment_of(lane):
        # As for the `memref.view` that this is the lowering of.
        run.no_worse_than_source("natural alignment", holds, failure)
    else:
        run.undefined_unless(holds, failure)


def _alignment_of_first_cell(run: RunState, place: Place) -> int:
    allocation = place.allocation
    if allocation.block:
        return allocation.alignment
    known = [allocation.alignment, min(natural(allocation.element), STACK_ALIGNMENT)]
    known += [MALLOC_ALIGNMENT] * (allocation.kind == "heap" and allocation.is_from_malloc)
    for argument in run.program.function.body.arguments:
        is_own = allocation.kind == "argument" and argument.name == allocation.name
        if is_own and isinstance(argument.type, LanesType):
            known.append(row_bytes(argument.type.vector))
    return max(known)
