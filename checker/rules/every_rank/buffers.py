"""The ops on memrefs that treat axes independently. An address is a sum with a term for each."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from mlir_prove.checker.rules.every_rank import linalg
from mlir_prove.checker.rules.every_rank.errors import misaligned, not_covered
from mlir_prove.checker.rules.every_rank.memory import Memory
from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.checker.rules.every_rank.side import Handler, Side
from mlir_prove.checker.rules.every_rank.tensors import (
    SLICE,
    dim,
    group,
    index_into,
    mixed,
    window_of,
)
from mlir_prove.checker.rules.every_rank.values import Buffer, Held, View
from mlir_prove.checker.rules.every_rank.world import is_one_to_one
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.terms.connectives import any_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import ZERO, integer
from mlir_prove.semantics.values import Index, Scalar, poison, width_of
from mlir_prove.semantics.values.indexing import IDENTITY
from mlir_prove.semantics.values.memrefs import Descriptor

# Of elements up to this wide, 2^56 fit in an allocation.
_WIDEST = 512


def _result_type(op: Operation) -> MemRefType:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    return type


def _conforming(side: Side, view: View) -> list[Held]:
    """What the result's type says of strides and offset must plainly be so."""
    type, own = _result_type(side.op), view.descriptor
    sizes = side.typed_shape(own.sizes)
    if isinstance(type.layout, StridedLayout):
        static = [
            n if n is None else integer(n) for n in (type.layout.offset, *type.layout.strides)
        ]
    else:
        static = [ZERO, *side.world.dense(own.sizes, view.place).strides]
    pairs = zip((own.offset, *own.strides), static, strict=True)
    if any(wanted is not None and wanted is not field for field, wanted in pairs):
        raise not_covered(side.op, "couples axes, as its type fixes a stride or an offset")
    for field in own.fields:
        side.moderate(field)
    return [view if sizes == own.sizes else evolve(view, descriptor=evolve(own, sizes=sizes))]


def _cast(side: Side, op: Operation) -> Sequence[Held]:
    return _conforming(side, side[op.operands[0]])


def _subview(side: Side, op: Operation) -> Sequence[Held]:
    source: View = side[op.operands[0]]
    window, place = window_of(side, source, op.results[0])
    offset, strides = source.descriptor.offset, source.descriptor.strides
    for axis, (start, stride) in enumerate(zip(window.offsets, strides, strict=True)):
        step = side.moderate(start * stride)
        if axis == source.place:
            side.moderate(offset + side.axes.total(step, so_far=True))
            step = side.axes.total(step)
        offset = side.moderate(offset + step)
    scaled = [side.moderate(a * b) for a, b in zip(strides, window.strides, strict=True)]
    descriptor = Descriptor(offset, window.shape, tuple(scaled[axis] for axis in window.kept))
    embedding = source.embedding and window.embedding.inside(source.embedding)
    return _conforming(side, View(source.buffer, descriptor, place, embedding))


def _of_argument(side: Side, op: Operation) -> View:
    source: View = side[op.operands[0]]
    if source.buffer.kind != "argument":
        raise not_covered(op, "couples axes, as the strides of a new buffer are products")
    return source


def _reinterpret_cast(side: Side, op: Operation) -> Sequence[Held]:
    shared = [side.pattern.places_in(op, mixed(name)) for name in ("sizes", "strides")]
    place = next((place for place in shared[0] if place in shared[1]), None)
    (offset,), strides = side.indices(mixed("offsets"), None), side.indices(mixed("strides"), place)
    descriptor = Descriptor(offset, side.extents(mixed("sizes"), place), strides)
    return _conforming(side, View(_of_argument(side, op).buffer, descriptor, place, None))


def _metadata(side: Side, op: Operation) -> Sequence[Held]:
    source = _of_argument(side, op)
    rank, repeated = len(source.shape), side.pattern.repeated
    places = [n for n, result in enumerate(op.results) if result in repeated]
    if places != ([] if source.place is None else [2 + source.place, 2 + rank + source.place]):
        raise misaligned(op)
    base = View(source.buffer, Descriptor(ZERO, (), ()), None, None)
    return [base, *map(side.as_index, source.descriptor.fields)]


def _new(side: Side, shape: Index, place: Place, contents: Callable[[Index], Scalar]) -> View:
    type, world = _result_type(side.op), side.world
    if type.layout is not None:
        raise not_covered(side.op, "has a layout, which is not known to suit every rank")
    root = world.dense(shape, place)
    buffer = Buffer(world.fresh_name(), "heap", type.element, root, place, contents)
    view = View(buffer, root, place, IDENTITY)
    if side.is_source:
        world.small_shapes.append(view)
    else:
        # Its size is a product, which does not overflow if that of a larger shape does not.
        alike = [x for x in world.small_shapes if (len(x.shape), x.place) == (len(shape), place)]
        bounds = [
            side.axes.all(a <= b for a, b in zip(shape, other.shape, strict=True))
            for other in (alike if width_of(type.element) <= _WIDEST else ())
        ]
        side.require(any_of(bounds))
    return view


def _alloc(side: Side, op: Operation) -> Sequence[Held]:
    blank = poison(_result_type(op).element)
    return [_new(side, *side.new_shape(group("dynamic_sizes")), lambda _: blank)]


def _clone(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    source: View = side[op.operands[0]]
    memory.has_clones = True
    return [_new(side, side.typed_shape(source.shape), source.place, memory.snapshot(source))]


def _dealloc(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    memory.free(side[op.operands[0]])
    return []


def _load(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    view = side[op.operands[0]]
    return [memory.load(view, index_into(side, view))]


def _store(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    element, view = side[op.operands[0]], side[op.operands[1]]
    memory.store(view, index_into(side, view), element)
    return []


def _copy(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    (source, dest), world = [side[value] for value in op.operands], side.world
    side.require_same_shape(source, dest.shape, dest.place)
    read, written = world.index(0, source), world.index(1, dest)
    with side.under(world.is_within(read, source.shape) & world.is_within(written, dest.shape)):
        meet = world.is_same(world.cell(source, read), world.cell(dest, written))
        # A view that overlaps itself may still be copied onto itself.
        if not side.is_source or (is_one_to_one(source) and is_one_to_one(dest)):
            side.require(implies(meet, side.axes.every(all_equal(read, written))))
    memory.overwrite(dest, memory.snapshot(source))
    return []


def _fill(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    element, dest = [side[value] for value in op.operands]
    bodies = [block for region in op.regions for block in region.blocks]
    is_plain = all([x.operands for x in b.operations] == [b.arguments[:1]] for b in bodies)
    if not (isinstance(dest, View) and is_plain and op.operands[0].type == dest.buffer.element):
        return linalg.on_tensors(side, op)
    memory.overwrite(dest, lambda _: element)
    return []


def _to_buffer(side: Side, op: Operation) -> Sequence[Held]:
    source, type, name = side[op.operands[0]], _result_type(op), side.world.fresh_name()
    if isinstance(type.layout, StridedLayout) and any(n is not None for n in type.layout.strides):
        raise not_covered(op, "couples axes, as its type fixes a stride")
    root = side.world.layout(name, type, source.shape, source.place)
    buffer = Buffer(name, "tensor", type.element, root, source.place, source.element)
    return [View(buffer, root, source.place, IDENTITY)]


def _to_tensor(memory: Memory, side: Side, op: Operation) -> Sequence[Held]:
    if not side.is_source:
        raise not_covered(op, "binds a tensor of the target to a buffer, which is not followed")
    source: View = side[op.operands[0]]
    return [side.array(side.typed_shape(source.shape), source.place, memory.snapshot(source))]


def handlers(memory: Memory) -> dict[str, Handler]:
    return {
        "bufferization.clone": Handler(partial(_clone, memory)),
        "bufferization.to_buffer": Handler(_to_buffer, ["read_only"]),
        "bufferization.to_tensor": Handler(partial(_to_tensor, memory), ["restrict"]),
        "linalg.fill": Handler(partial(_fill, memory)),
        "memref.alloc": Handler(_alloc),
        "memref.cast": Handler(_cast),
        "memref.construct_strided_metadata": Handler(_reinterpret_cast, SLICE),
        "memref.copy": Handler(partial(_copy, memory)),
        "memref.dealloc": Handler(partial(_dealloc, memory)),
        "memref.dim": Handler(dim, suits_regions=True),
        "memref.extract_strided_metadata": Handler(_metadata),
        "memref.load": Handler(partial(_load, memory), ["nontemporal"]),
        "memref.reinterpret_cast": Handler(_reinterpret_cast, SLICE),
        "memref.store": Handler(partial(_store, memory), ["nontemporal"]),
        "memref.subview": Handler(_subview, SLICE),
    }
