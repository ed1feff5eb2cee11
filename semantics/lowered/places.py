"""Where a pointer lies in its allocation: in bytes, and as a view of the cells there."""

import math

from attrs import evolve

from mlir_prove.ir.llvm.layout import size_of
from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory.addressing import bytes_of, is_alike, is_on_grid
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, integer, variables
from mlir_prove.semantics.terms.polynomials import divide_out, split
from mlir_prove.semantics.values import holds_floats, largest_extent, width_of
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Place
from mlir_prove.semantics.values.pointers import AT_BASE, BYTE, Pointer

ADDRESS_WIDTH = 64
_LARGEST_UNIT = 64
# How far before its elements a caller's buffer starts, in a counterexample that does not say.
_USUAL_PADDING = 64


def may_ask_more(run: RunState) -> bool:
    """Whether the run may state simpler and stricter conditions than LLVM does.

    That can only make a proof of the target fail. It does so needlessly if the source is lowered
    too, and states the real ones.
    """
    return run.side == "target" and not run.is_replaying and not run.modelling.source_has_pointers


def is_in_lockstep(run: RunState) -> bool:
    """Whether both sides go by pointers and addresses, and so get like terms with no solver."""
    return run.modelling.flat and run.modelling.only_pointers and not run.is_replaying


def true_offset(run: RunState, offset: Term) -> Term:
    """An offset is kept only up to multiples of 2^64.

    Where more may be asked it is left so. It is the true one once it is shown to be in bounds.
    """
    if is_in_lockstep(run):
        return _wrapped(offset)
    fits = may_ask_more(run) or run.knows(integers.fits(offset, ADDRESS_WIDTH))
    return offset if fits else _wrapped(offset)


def _wrapped(offset: Term) -> Term:
    """A multiple of the size of an element is still plainly one."""
    constant, monomials = split(offset)
    unit = math.gcd(_LARGEST_UNIT, constant, *monomials.values())
    return integers.wrap(offset // unit, ADDRESS_WIDTH + 1 - unit.bit_length()) * unit


def _unit(place: Place) -> tuple[int, int]:
    """So many bytes hold so many cells."""
    if place.packed_as:
        return size_of(place.packed_as), math.prod(place.packed_as.shape)
    return bytes_of(place.allocation.element), 1


def in_bytes(place: Place, cells: Term) -> Term:
    size, count = _unit(place)
    return cells // count * size


def from_first_cell(pointer: Pointer, place: Place) -> Term:
    """In bytes."""
    return in_bytes(place, place.base) + pointer.offset.term


def padding_of(run: RunState, buffer: Allocation) -> Term:
    """The bytes from the allocated pointer to the first cell."""
    if buffer.block:
        return buffer.block.padding
    if buffer.is_from_malloc and buffer.alignment == 1:
        return ZERO
    # A global's allocated pointer is a mark that lies anywhere.
    key = InputKey(buffer.slot if buffer.identity else buffer.name, "padding")
    at = [*buffer.identity, *variables(buffer.pointer)]
    return run.input_size(key, -largest_extent(), _USUAL_PADDING, at)


def bounds_of(run: RunState, pointer: Pointer) -> tuple[Term, Term]:
    """That it does not lie before the start of its allocation, nor beyond the end."""
    lower, upper = [], []
    for place in pointer.places:
        at, block = true_offset(run, from_first_cell(pointer, place)), place.allocation.block
        start = -block.padding if block else ZERO
        end = start + block.size if block else in_bytes(place, place.allocation.capacity)
        holds = [at >= start, at <= end]
        if not block and place.bare_base is None and not may_ask_more(run):
            holds = _with_padding(run, place.allocation, at, end)
        if may_ask_more(run) and all_of(holds) is not TRUE and _is_at_an_element(run, place, at):
            holds = [TRUE, TRUE]
        lower.append(place.guard & holds[0])
        upper.append(place.guard & holds[1])
    return any_of(lower), any_of(upper)


def _with_padding(run: RunState, buffer: Allocation, at: Term, end: Term) -> list[Term]:
    """A memref's block starts at its allocated pointer, and has room to round that up."""
    lower, upper = at >= 0, at <= end
    if buffer.kind in ("argument", "external", "heap") and lower is not TRUE:
        lower |= at >= -padding_of(run, buffer)
    if buffer.is_from_malloc and buffer.alignment > 1 and upper is not TRUE:
        upper |= at <= end + buffer.alignment - padding_of(run, buffer)
    return [lower, upper]


def _is_at_an_element(run: RunState, place: Place, at: Term) -> bool:
    size, count = _unit(place)
    units, rest = divide_out(at, integer(size))
    return rest is ZERO and is_on_grid(run, place, units * count)


def is_in_bounds(run: RunState, pointer: Pointer) -> Term:
    """Whether it lies in its allocation, or just past the end."""
    return all_of(bounds_of(run, pointer))


def require_allocation(run: RunState, pointer: Pointer) -> None:
    run.undefined_unless(~pointer.poison, "the pointer is poison")
    run.undefined_unless(pointer.has_allocation, "the pointer is into no allocation")


def view_at(run: RunState, pointer: Pointer, element: Type) -> MemRef | None:
    """A view of rank 0, unless an `element` there may take up only part of a cell."""
    places, offset = [], true_offset(run, pointer.offset.term)
    for place in pointer.places:
        allocation, (size, count) = place.allocation, _unit(place)
        if allocation.block and allocation.block.fields is not None:
            raise Inexpressible(f"{allocation.name} holds pointers, and is used as an array")
        if not (is_alike(allocation.element, element) or _is_made_of_bytes(run, place, element)):
            return None
        units, rest = divide_out(offset, integer(size))
        if rest is not ZERO and not run.knows(implies(place.guard, (rest % size).eq(0))):
            return None
        base = place.base + (units + rest // size) * count
        places.append(evolve(place, base=base, embedding=None, unchecked=True))
    return MemRef(element, AT_BASE, tuple(places))


def _is_made_of_bytes(run: RunState, place: Place, element: Type) -> bool:
    if not is_alike(place.allocation.element, BYTE) or width_of(element) != 8 * bytes_of(element):
        return False
    return not place.packed_as and (run.shows_nan_bits or not holds_floats(element))


def pointer_to(memref: MemRef) -> Pointer:
    """Its base."""
    places = [evolve(place, embedding=None, unchecked=True) for place in memref.places]
    return Pointer.into(places, poison=memref.poison)
