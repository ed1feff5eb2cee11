"""A memref, and the struct that it is lowered to."""

import math

from attrs import evolve

from mlir_prove.ir.llvm.allocations import Contents
from mlir_prove.ir.llvm.conversion import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    RANK,
    RANKED,
    SIZES,
    STRIDES,
    descriptor,
    lowered,
    pointer_into,
)
from mlir_prove.ir.llvm.layout import POINTER_BYTES, alignment_of, lies_as_array, members, size_of
from mlir_prove.ir.types import (
    IntegerType,
    LanesType,
    MemRefType,
    PointerType,
    Type,
    VectorType,
)
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered import blocks, records, transfer
from mlir_prove.semantics.lowered.places import pointer_to, require_allocation, view_at
from mlir_prove.semantics.memory.addressing import is_alike
from mlir_prove.semantics.memory.alignment import STACK_ALIGNMENT, natural, promise_natural
from mlir_prove.semantics.memory.cells import same_allocation
from mlir_prove.semantics.memory.layouts import conforming, laid_out
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, any_of, implies
from mlir_prove.semantics.terms.node import FALSE, ZERO, Term, boolean, integer
from mlir_prove.semantics.values import AnyValue, Scalar, has_elements, index_width
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.indexing import IDENTITY, row_major_strides
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef, Place
from mlir_prove.semantics.values.pointers import Pointer

_HIGHEST_RANK = 32
# What the lowering gives a global for its allocated pointer.
_GLOBAL_MARK = 0xDEADBEEF
_FREEABLE = ("argument", "external", "heap", "tensor")


def integers_in(ranked: Aggregate, position: int) -> list[Scalar]:
    """The offset, the sizes or the strides. A descriptor of rank 0 has only the first."""
    leaves = ranked.fields[position].leaves() if position < len(ranked.fields) else ()
    return [leaf for leaf in leaves if isinstance(leaf, Scalar)]


def _lanes(type: MemRefType) -> tuple[int, ...]:
    return type.vector.shape if isinstance(type, LanesType) else ()


def _packing(type: MemRefType) -> VectorType | None:
    """The rows of its vectors, unless their lanes lie as in an array."""
    if not isinstance(type, LanesType):
        return None
    row = lowered(VectorType(type.vector.shape[-1:], type.element), index_width())
    assert isinstance(row, VectorType)
    return None if lies_as_array(row) else row


# From a memref


def aligned_pointer(memref: MemRef, type: MemRefType) -> Pointer:
    places = [evolve(place, packed_as=_packing(type)) for place in memref.places]
    return pointer_to(evolve(memref, places=tuple(places)))


def to_descriptor(run: RunState, memref: MemRef, type: MemRefType, struct: Type) -> Aggregate:
    """An unranked one points at a ranked one on the stack."""
    pointer = pointer_into(type)
    assert pointer is not None
    ranked = _ranked(run, memref, type, pointer)
    if type.shape is not None:
        return ranked
    size = integer(size_of(ranked.type))
    room = blocks.new_block(run, "stack", size, POINTER_BYTES, Contents(None))
    transfer.store(run, room, ranked, ranked.type)
    records.lend(run, room)
    rank = Scalar(IntegerType(index_width()), integer(memref.rank), memref.poison)
    return Aggregate(struct, (rank, room))


def _ranked(run: RunState, memref: MemRef, type: MemRefType, pointer: PointerType) -> Aggregate:
    failure = "a stride or an offset is read after a cast changed it"
    run.no_worse_than_source("retyped", ~memref.is_retyped, failure)
    layout, rank, lanes = (
        memref.descriptor,
        memref.rank - len(_lanes(type)),
        math.prod(_lanes(type)),
    )
    struct = descriptor(pointer, rank, index_width())

    def field(term: Term) -> Scalar:
        return Scalar(IntegerType(index_width()), run.wrap_index(term), memref.poison)

    aligned = aligned_pointer(memref, type)
    allocated = blocks.start_of(run, evolve(memref, places=aligned.places))
    fields: list[AnyValue] = [allocated, aligned, field(layout.offset // lanes)]
    arrays = layout.sizes[:rank], [stride // lanes for stride in layout.strides[:rank]]
    for array, terms in zip(members(struct)[SIZES:], arrays, strict=False):
        fields.append(Aggregate(array, tuple(map(field, terms))))
    return Aggregate(struct, tuple(fields))


# To a memref


def ranked_behind(
    run: RunState, unranked: Aggregate, pointer: PointerType | None, width: int
) -> Aggregate:
    """The descriptor that an unranked one points at. Its pointers are of the type `pointer`."""
    rank, room = unranked.fields[RANK], unranked.fields[RANKED]
    assert isinstance(rank, Scalar) and isinstance(room, Pointer)
    known = run.decided(run.undefined_if_poison(rank, "the rank"))
    if not known.is_constant or not 0 <= known.value <= _HIGHEST_RANK:
        raise Inexpressible("the rank in an unranked descriptor is not known")
    require_allocation(run, room)
    fields = room.places[0].allocation.block if room.places else None
    stored = (fields.fields or {}).get(0) if fields else None
    pointer = pointer or (stored if isinstance(stored, PointerType) else PointerType())
    struct = descriptor(pointer, known.value, width)
    # MLIR itself asks for no alignment of the block, so only the place in it counts.
    is_aligned = (room.offset.term % alignment_of(struct)).eq(0)
    run.maybe_undefined_unless(is_aligned, "a descriptor is not aligned")
    ranked = transfer.load(run, room, struct)
    assert isinstance(ranked, Aggregate)
    return ranked


def from_descriptor(run: RunState, struct: Aggregate, type: MemRefType, is_final: bool) -> MemRef:
    """It is poison if a field is, and a soft fault if one contradicts the type.

    One that `is_final` goes to the caller, who is sure to rely on each field.
    """
    if type.shape is None:
        if not run.is_in_adapter and isinstance(room := struct.fields[RANKED], Pointer):
            records.freeze(run, room)
        struct = ranked_behind(run, struct, pointer_into(type), index_width())
    allocated, aligned = struct.fields[ALLOCATED], struct.fields[ALIGNED]
    assert isinstance(allocated, Pointer) and isinstance(aligned, Pointer)
    (offset,), sizes, strides = [integers_in(struct, at) for at in (OFFSET, SIZES, STRIDES)]
    inner, lanes = list(map(integer, _lanes(type))), math.prod(_lanes(type))
    layout = Descriptor(
        offset.term * lanes,
        (*[size.term for size in sizes], *inner),
        (*[stride.term * lanes for stride in strides], *row_major_strides(inner)),
    )
    named = {"offset": offset} | {
        f"{name}[{axis}]": field
        for name, fields in (("sizes", sizes), ("strides", strides))
        for axis, field in enumerate(fields)
    }
    is_poison = any_of([field.poison for field in named.values()])
    if is_final and run.side == "target":
        with run.under(~aligned.poison):
            _require_fields(run, named, layout, type)
    run.propagate_poison(is_poison, "a field of the descriptor is poison")
    for size in layout.sizes:
        run.extent(size)
    _require_allocated(run, allocated, aligned, is_final)
    return conforming(run, from_pointer(run, aligned, type, layout), type)


def _require_fields(
    run: RunState, named: dict[str, Scalar], layout: Descriptor, type: MemRefType
) -> None:
    """What `conforming` asks, field by field, so that a counterexample can name one."""
    for name, field in named.items():
        run.undefined_unless(~field.poison, f"the descriptor's {name} is poison")
    if type.shape is None:
        return
    typed = laid_out(
        type, layout.sizes, lambda axis, _: layout.offset if axis is None else layout.strides[axis]
    )
    with run.under(all_of([~field.poison for field in named.values()])):
        for axis, (size, static) in enumerate(zip(layout.sizes, type.shape, strict=True)):
            is_right = size >= 0 if static is None else size.eq(static)
            run.undefined_unless(is_right, f"the descriptor's sizes[{axis}] is wrong")
        with run.under(has_elements(layout.sizes)):
            run.undefined_unless(layout.offset.eq(typed.offset), "the descriptor's offset is wrong")
            for axis, (stride, wanted) in enumerate(
                zip(layout.strides, typed.strides, strict=True)
            ):
                is_right = layout.sizes[axis].eq(1) | stride.eq(wanted)
                run.undefined_unless(is_right, f"the descriptor's strides[{axis}] is wrong")


def _require_allocated(
    run: RunState, allocated: Pointer, aligned: Pointer, is_final: bool, is_bare: bool = False
) -> None:
    """A memref has no such field: it is freed by its allocation."""

    def starts(place: Place) -> Term:
        same = [p for p in allocated.places if same_allocation(p, place) is not FALSE]
        return any_of(
            [p.guard & same_allocation(p, place) & blocks.is_start(run, allocated, p) for p in same]
        )

    def is_right(place: Place) -> Term:
        is_global = place.allocation.kind in ("constant", "global")
        is_mark = ~allocated.has_allocation & allocated.offset.term.eq(_GLOBAL_MARK)
        may_be = (is_mark | boolean(is_bare)) if is_global else FALSE
        return aligned.poison | implies(place.guard, ~allocated.poison & (starts(place) | may_be))

    failure = "the descriptor's allocated pointer is wrong"
    for place in aligned.places:
        holds = is_right(place)
        if run.side == "source" and not run.knows(holds):
            raise Inexpressible("a descriptor's two pointers may be into different allocations")
        is_sure = is_final and place.allocation.kind in _FREEABLE
        (run.undefined_unless if is_sure else run.maybe_undefined_unless)(holds, failure)


def from_pointer(run: RunState, pointer: Pointer, type: MemRefType, layout: Descriptor) -> MemRef:
    """The view of `layout` whose base it is."""
    packings = {place.packed_as for place in pointer.places}
    first = view_at(run, pointer, type.element) if packings <= {_packing(type)} else None
    if first is None:
        raise Inexpressible("a memref is made of memory that holds another type")
    if run.side == "source" and not run.knows(pointer.poison | pointer.has_allocation):
        raise Inexpressible("a memref is made of a pointer into no allocation")
    places = [_with_embedding(place, layout, type) for place in first.places]
    is_poison = pointer.poison | ~pointer.has_allocation
    memref = MemRef(type.element, layout, tuple(places), run.decided(is_poison))
    in_bytes = tuple([p for p in places if not is_alike(p.allocation.element, type.element)])
    needed = min(natural(type.element), STACK_ALIGNMENT)
    loose = [p.guard for p in places if p.allocation.block and p.allocation.alignment < needed]
    with run.under(~is_poison):
        if in_bytes:
            promise_natural(run, evolve(memref, places=in_bytes))
        if loose:
            failure = "a buffer asks for less alignment than its elements have"
            run.no_worse_than_source(failure, ~any_of(loose), failure)
    return memref


def from_bare_pointer(run: RunState, pointer: Pointer, type: MemRefType, is_final: bool) -> MemRef:
    """The type gives all else, and the one pointer is the allocated one too."""
    layout = laid_out(type, extents(run, type), lambda _, dense: dense)
    # An external function frees nothing, and the caller knows how to free its own buffers.
    if is_final or not run.is_in_adapter:
        own = [p for p in pointer.places if not (is_final and p.allocation.is_shared)]
        _require_allocated(run, pointer, Pointer.into(own, poison=pointer.poison), is_final, True)
    return from_pointer(run, pointer, type, layout)


def _with_embedding(place: Place, layout: Descriptor, type: MemRefType) -> Place:
    """A view of a whole grid has its coordinates."""
    allocation, grid = place.allocation, place.allocation.grid
    is_whole = grid and grid.fields == layout.fields and len(grid.sizes) == len(layout.sizes)
    if not (is_whole and place.base is ZERO and allocation.element == type.element):
        return place
    return evolve(place, embedding=IDENTITY, unchecked=allocation.block is not None)
