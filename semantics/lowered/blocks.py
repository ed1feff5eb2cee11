"""Blocks of bytes from `malloc` and `alloca`, and the pointer by which any buffer is freed."""

import math

from attrs import evolve

from mlir_prove.ir.llvm.allocations import Contents
from mlir_prove.ir.llvm.layout import size_of
from mlir_prove.ir.operation import Value
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered import records
from mlir_prove.semantics.lowered.places import from_first_cell, in_bytes, padding_of, true_offset
from mlir_prove.semantics.memory import allocation
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.layouts import moderate, row_major
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, INT, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Scalar, index_width, is_moderate, largest_extent
from mlir_prove.semantics.values.memrefs import Block, Kind, MemRef, Place
from mlir_prove.semantics.values.pointers import BYTE, Pointer


def new_block(
    run: RunState, kind: Kind, size: Term, alignment: int, contents: Contents, width: int = 64
) -> Pointer:
    """The start of `size` bytes of poison. The code works that out in integers of `width` bits.

    If the code goes on to round that up, the cells start at the rounded address where they can.
    """
    is_rounded = contents.alignment > alignment and contents.alignment % alignment == 0
    rounded = contents.alignment if is_rounded else alignment
    padding = _padding(run, alignment, rounded)
    address = allocation.new_address(run) * rounded
    shape = _meant_shape(run, contents)
    size = size if shape is None else _unwrapped_size(run, contents, shape, size, width)
    if shape is not None and not _has_room(run, contents, shape, size - (rounded - alignment)):
        shape = None
    if shape is None:
        run.standing_assumption(size >= 0, "an allocation fails")
        run.maybe_undefined_unless(size >= 0, "an allocation's size overflows")
    is_whole = shape is not None and size is _bytes_for(contents, product(shape))
    wants_all = run.is_replaying or (run.modelling.flat and run.modelling.source_has_pointers)
    if shape is None or (wants_all and not is_whole):
        unit, cells = _unit(contents)
        if padding is not ZERO and alignment % unit:
            raise Inexpressible("a block is rounded up by part of an element")
        shape, address = [size // unit * cells], address - padding
        block = Block(ZERO, size, has_more_bytes=not run.knows((size % unit).eq(0)))
    else:
        block, alignment = Block(padding, size, has_more_bytes=not is_whole), rounded
    if contents.cell is None:
        block = evolve(block, fields={}, depth=len(run.scope))
    memref = allocation.allocate(
        run,
        kind,
        contents.cell or BYTE,
        row_major(shape),
        alignment=alignment,
        address=address,
        block=block,
    )
    (place,) = memref.places
    if contents.cell is None:
        records.clear(run, place.allocation)
    own = Place(place.allocation, unchecked=True, packed_as=contents.packed_as)
    return Pointer.into([own], -block.padding)


def _padding(run: RunState, alignment: int, rounded: int) -> Term:
    """From a new block to the next multiple of `rounded`. The source may choose the target's."""
    if run.is_replaying or rounded == alignment:
        return integer(rounded - alignment)
    key = InputKey(f"padding {run.choice_number('padding')} to {rounded}", "choice")
    steps = arrays.unknown(key, INT, 0, rounded // alignment - 1)
    return arrays.read(steps, run.execution) * alignment


def _unit(contents: Contents) -> tuple[int, int]:
    """So many bytes hold so many cells."""
    if contents.packed_as:
        return size_of(contents.packed_as), math.prod(contents.packed_as.shape)
    return bytes_of(contents.cell or BYTE), 1


def _bytes_for(contents: Contents, cells: Term) -> Term:
    size, count = _unit(contents)
    return cells // count * size


def _meant_shape(run: RunState, contents: Contents) -> list[Term] | None:
    given = [run.values.get(n) if isinstance(n, Value) else n for n in contents.shape or ()]
    known = [n.term if isinstance(n, Scalar) else n for n in given if isinstance(n, int | Scalar)]
    is_known = contents.shape is not None and len(known) == len(given)
    return list(map(integer, known)) if is_known else None


def _unwrapped_size(
    run: RunState, contents: Contents, shape: list[Term], size: Term, width: int
) -> Term:
    """A size that is computed from the array's has the conditions of a `memref.alloc`."""
    exact = _bytes_for(contents, product(shape))
    spare = wrap(size - exact, width := max(width, index_width()))
    if size.is_constant or not spare.is_constant or not 0 <= spare.value <= largest_extent():
        return size
    for extent in shape:
        run.standing_assumption(extent >= 0, "a size is negative")
    run.assume_moderate(product(moderate(run, row_major(shape)).sizes))
    fits = all_of([*[extent >= 0 for extent in shape], exact + spare < 1 << index_width() - 1])
    run.maybe_undefined_unless(fits, "an allocation's size overflows")
    # A count of wide elements may ask for more, which the source is then free to use.
    is_exact = run.side == "target" or run.knows(fits & (size < 1 << width))
    return exact + spare if is_exact else size


def _has_room(run: RunState, contents: Contents, shape: list[Term], room: Term) -> bool:
    claims = [*[extent >= 0 for extent in shape], _bytes_for(contents, product(shape)) <= room]
    # A source that is given such an array takes these for granted.
    layout = (*row_major(shape).fields, product(shape)) if run.side == "source" else ()
    return run.knows(all_of([*claims, *map(is_moderate, layout)]))


def start_of(run: RunState, memref: MemRef) -> Pointer:
    """The allocated pointer of its descriptor."""
    places, offset = [], ZERO
    for place in memref.places:
        base, start = _start(run, place)
        places.append(evolve(place, base=base, embedding=None, unchecked=True))
        offset = start if place is memref.places[0] else ite(place.guard, start, offset)
    return Pointer.into(places, offset, memref.poison)


def is_start(run: RunState, pointer: Pointer, place: Place) -> Term:
    """Whether `free` takes the pointer, if it lies at `place`."""
    base, start = _start(run, place)
    return true_offset(run, from_first_cell(pointer, place) - in_bytes(place, base) - start).eq(0)


def _start(run: RunState, place: Place) -> tuple[Term, Term]:
    """The allocated pointer lies so many cells, and so many bytes, after the first cell."""
    if place.bare_base is not None:
        return place.bare_base, ZERO
    return ZERO, -padding_of(run, place.allocation)


def free(run: RunState, pointer: Pointer) -> None:
    """It must be null, or the start of a live block on the heap."""
    run.undefined_unless(~pointer.poison, "the pointer is poison")
    records.require_unfrozen(run, pointer)
    is_null = ~pointer.has_allocation & true_offset(run, pointer.offset.term).eq(0)
    starts = [place.guard & is_start(run, pointer, place) for place in pointer.places]
    is_bare = any(place.bare_base is not None for place in pointer.places)
    if run.side == "source" and is_bare and not run.knows(is_null | any_of(starts)):
        raise Inexpressible("it is not known where the block of a pointer argument starts")
    failure = "the pointer that is freed is not the allocated one"
    run.undefined_unless(is_null | any_of(starts), failure)
    allocation.free(run, evolve(pointer.origin, poison=FALSE), pointer.has_allocation)
