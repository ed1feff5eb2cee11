"""The ops on tensors that treat axes independently."""

from collections.abc import Callable, Sequence

from mlir_prove.checker.rules.every_rank.errors import Positional, misaligned, named, not_covered
from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.checker.rules.every_rank.side import Entries, Handler, Side
from mlir_prove.checker.rules.every_rank.values import Array, Held, View
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.shapes import kept_axes, shape_of
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    choose,
    element_of,
    has_elements,
    index_value,
    poison,
)
from mlir_prove.semantics.values.indexing import Window

SLICE = ("static_offsets", "static_sizes", "static_strides")


def group(name: str) -> Callable[[Operation], Sequence[Value]]:
    return lambda op: group_of(op, name)


def mixed(name: str) -> Entries:
    return lambda op: op.mixed(f"static_{name}", tuple(group_of(op, name)))


def window_of(side: Side, outer: Array | View, inner: Value) -> tuple[Window, Place]:
    """A slice of `outer` that has the type of `inner`, and the place of its open axis."""
    op, place = side.op, outer.place
    offsets, strides = [
        tuple(map(side.moderate, side.indices(mixed(name), place)))
        for name in ("offsets", "strides")
    ]
    sizes = side.extents(mixed("sizes"), place)
    static = tuple(n if isinstance(n, int) else None for n in mixed("sizes")(op))
    kept = kept_axes(static, shape_of(inner.type))
    if kept is None or tuple(static[axis] for axis in kept) != shape_of(inner.type):
        raise misaligned(op)
    inner_place = kept.index(place) if place in kept else None
    if inner_place not in side.pattern.places_of(inner):
        raise misaligned(op)
    # Which unit axes go makes no difference to a tensor, but it shows in a memref's strides.
    if isinstance(outer, View) and len(kept) < len(static) and 1 in shape_of(inner.type):
        raise not_covered(op, "may drop other unit axes at another rank")
    window = Window(offsets, sizes, strides, kept)
    fit = side.axes.all(
        part.fits(0, extent) for part, extent in zip(_by_axis(window), outer.shape, strict=True)
    )
    side.require(implies(side.axes.every(has_elements(sizes)), fit))
    return window, inner_place


def _by_axis(window: Window) -> list[Window]:
    axes = zip(window.offsets, window.sizes, window.strides, strict=True)
    return [Window((offset,), (size,), (stride,), (0,)) for offset, size, stride in axes]


def require_fixed_axis(side: Side, axis: int, place: Place) -> None:
    if place is not None and axis >= place:
        raise Positional(f"{named(side.op)} picks out one axis by its number")


def _result(side: Side, shape: Index, place: Place, at: Callable[[Index], Scalar]) -> list[Held]:
    return [side.array(side.typed_shape(shape), place, at)]


def _empty(side: Side, op: Operation) -> Sequence[Held]:
    blank = poison(element_of(op.results[0].type))
    return [side.array(*side.new_shape(group("dynamic_sizes")), lambda _: blank)]


def _alloc_tensor(side: Side, op: Operation) -> Sequence[Held]:
    if group_of(op, "size_hint"):
        raise not_covered(op)
    return [side[copy] for copy in group_of(op, "copy")] or _empty(side, op)


def _splat(side: Side, op: Operation) -> Sequence[Held]:
    element = side[op.operands[0]]
    return [side.array(*side.new_shape(group("dynamic_sizes")), lambda _: element)]


def _generate(side: Side, op: Operation) -> Sequence[Held]:
    shape, place = side.new_shape(group("dynamic_extents"))
    return [side.array(shape, place, _yielded(side, op, place))]


def _yielded(side: Side, op: Operation, place: Place) -> Callable[[Index], Scalar]:
    if place not in side.pattern.places_in(op, lambda twin: twin.body.arguments):
        raise misaligned(op)

    def element(index: Index) -> Scalar:
        found: Scalar = side.run_region(op.body, [index_value(i) for i in index])[0]
        return found

    return element


def dim(side: Side, op: Operation) -> Sequence[Held]:
    source, position = side[op.operands[0]], side.index(op.operands[1])
    if not position.is_constant or position.value < 0:
        raise not_covered(op, "couples axes, as any one may be the one that it measures")
    require_fixed_axis(side, position.value, source.place)
    if position.value >= len(source.shape):
        raise not_covered(op, "measures an axis that does not exist")
    return [side.as_index(source.shape[position.value])]


def _cast(side: Side, op: Operation) -> Sequence[Held]:
    source = side[op.operands[0]]
    return _result(side, source.shape, source.place, source.element)


def index_into(side: Side, shaped: Array | View) -> Index:
    index = side.indices(group("indices"), shaped.place)
    side.require(all_within(index, shaped.shape))
    return index


def _extract(side: Side, op: Operation) -> Sequence[Held]:
    source = side[op.operands[0]]
    return [source.element(index_into(side, source))]


def _insert(side: Side, op: Operation) -> Sequence[Held]:
    scalar, dest = side[op.operands[0]], side[op.operands[1]]
    written = index_into(side, dest)

    def element(index: Index) -> Scalar:
        return choose(side.axes.every(all_equal(index, written)), scalar, dest.element(index))

    return _result(side, dest.shape, dest.place, element)


def _extract_slice(side: Side, op: Operation) -> Sequence[Held]:
    source = side[op.operands[0]]
    window, place = window_of(side, source, op.results[0])
    return _result(side, window.shape, place, lambda i: source.element(window.embedding.outward(i)))


def _insert_slice(side: Side, op: Operation) -> Sequence[Held]:
    source, dest = side[op.operands[0]], side[op.operands[1]]
    window, place = window_of(side, dest, op.operands[0])
    side.require_same_shape(source, window.shape, place)
    distinct = side.axes.all(part.embedding.one_to_one for part in _by_axis(window))
    side.require(implies(side.axes.every(has_elements(window.sizes)), distinct))

    def element(index: Index) -> Scalar:
        inside, inner = window.embedding.inward(index)
        return choose(side.axes.every(inside), source.element(inner), dest.element(index))

    return _result(side, dest.shape, dest.place, element)


def _concat(side: Side, op: Operation) -> Sequence[Held]:
    (first, *rest), axis = [side[value] for value in op.operands], op.integer("dim")
    if any(twin.integer("dim") != axis for twin in side.pattern.twins[op]):
        raise misaligned(op)
    require_fixed_axis(side, axis, first.place)

    def with_axis(index: Index, value: Term) -> Index:
        return [*index[:axis], value, *index[axis + 1 :]]

    starts = [first.shape[axis]]
    for part in rest:
        side.require_same_shape(part, with_axis(first.shape, part.shape[axis]), first.place)
        starts.append(side.moderate(starts[-1] + part.shape[axis]))

    def element(index: Index) -> Scalar:
        found: Scalar = first.element(index)
        for start, part in zip(starts, rest, strict=False):
            shifted = with_axis(index, index[axis] - start)
            found = choose(index[axis] >= start, part.element(shifted), found)
        return found

    return _result(side, with_axis(first.shape, starts[-1]), first.place, element)


def _pad(side: Side, op: Operation) -> Sequence[Held]:
    source = side[op.operands[0]]
    low, high = [side.extents(mixed(name), source.place) for name in ("low", "high")]
    shape = [side.moderate(a + n + b) for a, n, b in zip(low, source.shape, high, strict=True)]
    inward = Window.dense(low, source.shape).embedding.inward
    padding = _yielded(side, op, source.place)

    def element(index: Index) -> Scalar:
        inside, inner = inward(index)
        with side.under(~(inside := side.axes.every(inside))):
            return choose(inside, source.element(inner), padding(index))

    return _result(side, shape, source.place, element)


def _materialize(side: Side, op: Operation) -> Sequence[Held]:
    source, dest = side[op.operands[0]], side[op.operands[1]]
    if not isinstance(dest, Array):
        raise not_covered(op, "is not known to treat the axes of a memref independently")
    side.require_same_shape(source, dest.shape, dest.place)
    return _result(side, dest.shape, dest.place, source.element)


HANDLERS = {
    "bufferization.alloc_tensor": Handler(_alloc_tensor),
    "bufferization.materialize_in_destination": Handler(_materialize),
    "tensor.cast": Handler(_cast),
    "tensor.concat": Handler(_concat, ["dim"]),
    "tensor.dim": Handler(dim, suits_regions=True),
    "tensor.empty": Handler(_empty),
    "tensor.extract": Handler(_extract, suits_regions=True),
    "tensor.extract_slice": Handler(_extract_slice, SLICE),
    "tensor.generate": Handler(_generate),
    "tensor.insert": Handler(_insert),
    "tensor.insert_slice": Handler(_insert_slice, SLICE),
    "tensor.pad": Handler(_pad, ["static_low", "static_high", "nofold"]),
    "tensor.splat": Handler(_splat),
}
