"""Copying bytes: `memcpy`, and the runtime's `memrefCopy`."""

from collections.abc import Sequence

from mlir_prove.ir.llvm.conversion import (
    ALIGNED,
    OFFSET,
    POINTER,
    SIZES,
    STRIDES,
    descriptor,
)
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.lowered import pieces, records, transfer
from mlir_prove.semantics.lowered.descriptors import integers_in, ranked_behind
from mlir_prove.semantics.lowered.places import (
    ADDRESS_WIDTH,
    from_first_cell,
    may_ask_more,
    require_allocation,
    view_at,
)
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.layouts import row_major
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import FALSE, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Index, has_elements
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef
from mlir_prove.semantics.values.pointers import Pointer

_MOST_PIECES = 4096
_OVERLAP = "the source and the target of the copy overlap"


def copy_bytes(run: RunState, source: Pointer, target: Pointer, size: Term, hint: Index) -> None:
    """The two are the same bytes, or do not overlap. `hint` may be the shape of an array there."""
    if run.decided(size > 0) is FALSE:
        return
    with run.under(size > 0):
        require_allocation(run, source)
        require_allocation(run, target)
    if not (source.places and target.places):
        return
    if records.holds_fields(source) or records.holds_fields(target):
        records.copy(run, source, target, run.decided(size))
    elif (ends := _first_cells(run, source, target)) and (shape := _shape(run, ends, size, hint)):
        access.copy(run, *[end.reinterpreted(row_major(shape)) for end in ends])
    else:
        _copy_pieces(run, source, target, run.decided(size))


def _first_cells(run: RunState, *ends: Pointer) -> list[MemRef] | None:
    """Both ends must hold cells of one size and type, so that the copy keeps each whole."""
    places = [place for end in ends for place in end.places]
    cell = places[0].allocation.element
    if any(p.packed_as or bytes_of(p.allocation.element) != bytes_of(cell) for p in places):
        return None
    views = [view for end in ends if (view := view_at(run, end, cell))]
    return views if len(views) == len(ends) else None


def _shape(run: RunState, ends: Sequence[MemRef], size: Term, hint: Index) -> Index | None:
    unit = bytes_of(ends[0].element)
    if hint and run.knows(all_of([n >= 0 for n in hint]) & (product(hint) * unit).eq(size)):
        return hint
    return [size // unit] if run.knows((size % unit).eq(0)) else None


def _copy_pieces(run: RunState, source: Pointer, target: Pointer, size: Term) -> None:
    if not size.is_constant:
        raise Inexpressible("a copy may take up only part of an element")
    if size.value > _MOST_PIECES:
        raise TooLarge(f"a copy of parts of elements has {size.value} bytes")
    values = pieces.load_bytes(run, source, size.value)
    for a, b in [(a, b) for a in source.places for b in target.places]:
        if a.allocation is b.allocation:
            gap = from_first_cell(source, a) - from_first_cell(target, b)
            is_apart = gap.eq(0) | (gap >= size) | (-gap >= size)
            run.undefined_unless(~(a.guard & b.guard) | is_apart, _OVERLAP)
    pieces.store_bytes(run, target, values)


def copy_elements(run: RunState, source: Pointer, target: Pointer, size: Term) -> None:
    """Each points at an unranked descriptor. The source's sizes count for both."""
    reader, writer = _ranked(run, source), _ranked(run, target)
    if len(integers_in(reader, SIZES)) != len(integers_in(writer, SIZES)):
        raise Inexpressible("`memrefCopy` is given two ranks")
    shape = [run.undefined_if_poison(n, "a size") for n in integers_in(reader, SIZES)]
    with run.under(all_of([extent.ne(0) for extent in shape])):
        run.undefined_unless(has_elements(shape), "a size is negative")
        starts, layouts = zip(*[_layout(run, end, shape) for end in (reader, writer)], strict=True)
    if not all(start.places for start in starts):
        return
    ends = None if any(map(records.holds_fields, starts)) else _first_cells(run, *starts)
    slots = [{place.allocation.slot for place in start.places} for start in starts]
    # The runtime goes element by element, which shows only where `memref.copy` is undefined.
    is_one_step = may_ask_more(run) or (run.is_replaying and slots[0].isdisjoint(slots[1]))
    if is_one_step and ends and run.knows(size.eq(bytes_of(ends[0].element))):
        access.copy(run, *map(MemRef.reinterpreted, ends, layouts))
        return

    def element(index: Index, _: object) -> None:
        a, b = [s.after(at.position(index) * size) for s, at in zip(starts, layouts, strict=True)]
        copy_bytes(run, a, b, size, ())

    nested(run, shape, [], element)


def _ranked(run: RunState, pointer: Pointer) -> Aggregate:
    require_allocation(run, pointer)
    unranked = transfer.load(run, pointer, descriptor(POINTER, None, ADDRESS_WIDTH))
    assert isinstance(unranked, Aggregate)
    return ranked_behind(run, unranked, None, ADDRESS_WIDTH)


def _layout(run: RunState, ranked: Aggregate, shape: Index) -> tuple[Pointer, Descriptor]:
    aligned = ranked.fields[ALIGNED]
    assert isinstance(aligned, Pointer)
    require_allocation(run, aligned)
    fields = [*integers_in(ranked, OFFSET), *integers_in(ranked, STRIDES)]
    offset, *strides = [run.undefined_if_poison(field, "an offset or stride") for field in fields]
    return aligned, Descriptor(offset, tuple(shape), tuple(strides))
