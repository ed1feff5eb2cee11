"""Slices, reshapes, casts and element access, which tensors and memrefs share."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from attrs import evolve, frozen

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed, static
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.shapes import plus, product, strides_and_offset, times
from mlir_prove.ir.types import INDEX, MemRefType, Shape, TensorType


@frozen
class Window:
    offsets: list[int | Known]
    sizes: list[int | Known]
    strides: list[int | Known]

    def __str__(self) -> str:
        return f"[{listed(self.offsets)}] [{listed(self.sizes)}] [{listed(self.strides)}]"


def layout_of(value: Known) -> StridedLayout:
    layout = strides_and_offset(value.type) if isinstance(value.type, MemRefType) else None
    # Releases differ on the strides of a memref that is statically empty.
    if layout is None or 0 in value.shape:
        raise DoesNotFit
    return layout


def define_view(
    b: Builder,
    text: str,
    source: Known,
    shape: Shape,
    sizes: Sequence[int],
    layout: StridedLayout | None = None,
) -> Known:
    is_memref = source.kind is MemRefType
    type_ = (
        MemRefType(shape, source.element, layout)
        if is_memref
        else TensorType(shape, source.element)
    )
    model = evolve(source, type=type_, sizes=tuple(sizes))
    return b.define_like(text, model)


def _axis_inside(b: Builder, extent: int, may_repeat: bool) -> tuple[int, int, int]:
    """An offset, a size and a stride."""
    if not extent or b.chance(0.3):
        return 0, extent, 1
    offset, stride = b.one_of([0, *range(extent)]), b.one_of([1, 1, 1, 2, 2, 3])
    most = (extent - 1 - offset) // stride + 1
    if b.wanted and b.chance(0.3):
        stride, most = (0, 3) if may_repeat and b.chance(0.5) else (-1, offset + 1)
    return offset, 0 if b.chance(0.03) else b.one_of([1, most, *range(1, most + 1)]), stride


def _slice(
    b: Builder, whole: Known, may_repeat: bool = False
) -> tuple[Window, list[int], list[int]]:
    """A window, the axes that it keeps, and their sizes."""
    if 0 in whole.shape:
        raise DoesNotFit
    axes = [_axis_inside(b, extent, may_repeat) for extent in whole.sizes]
    offsets, sizes, strides = zip(*axes, strict=True)
    window = Window(b.mixed(offsets), b.mixed(sizes), b.mixed(strides))
    kept = [axis for axis, size in enumerate(window.sizes) if size != 1 or b.chance(0.55)]
    # MLIR can crash or err if it has to choose which unit axes were dropped.
    if b.is_run and 0 < len(sizes) - len(kept) < window.sizes.count(1):
        raise DoesNotFit
    return window, kept, [sizes[axis] for axis in kept]


@makes("", "tensor.extract_slice memref.subview")
def take_slice(b: Builder, whole: Known | None = None) -> tuple[Known, Window]:
    whole = whole or b.shaped(least_rank=1)
    window, kept, sizes = _slice(b, whole, b.wanted == "tensor.extract_slice")
    op, layout = "tensor.extract_slice", None
    if whole.kind is MemRefType:
        op, outer = "memref.subview", layout_of(whole)
        offset = outer.offset
        for start, stride in zip(static(window.offsets), outer.strides, strict=True):
            offset = plus(offset, times(start, stride))
        strides = list(map(times, static(window.strides), outer.strides))
        layout = StridedLayout(tuple(strides[axis] for axis in kept), offset)
    shape = static([window.sizes[axis] for axis in kept])
    text = f"{op} {whole}{window} : {whole.spelt} to $"
    return define_view(b, text, whole, shape, sizes, layout), window


def _insert(b: Builder, part: Known, whole: Known, window: Window) -> Known:
    text = f"tensor.insert_slice {part} into {whole}{window} : {part.spelt} into {whole.spelt}"
    return b.define_like(text, whole)


@makes("tensor.", "insert_slice")
def overwrite_slice(b: Builder) -> None:
    whole = b.shaped(TensorType, least_rank=1)
    window, kept, sizes = _slice(b, whole)
    shape = static([window.sizes[axis] for axis in kept])
    whole = _insert(b, b.sized(TensorType, whole.element, sizes, shape), whole, window)
    if b.chance(0.15):
        _insert(b, b.sized(TensorType, whole.element, sizes, shape), whole, window)
    elif b.chance(0.15):
        define_view(
            b, f"tensor.extract_slice {whole}{window} : {whole.spelt} to $", whole, shape, sizes
        )


def embed(b: Builder) -> None:
    """Inserts a tensor into a larger one."""
    part = b.shaped(TensorType)
    axes = list(zip(part.shape, part.sizes, strict=True))
    while not axes or b.chance(0.2):
        axes.insert(b.random.randint(0, len(axes)), (1, 1))
    shape, sizes = zip(*axes, strict=True)
    offsets = [b.one_of([0, 0, 1, 2]) for _ in axes]
    strides = [b.one_of([1, 1, 2]) for _ in axes]
    extents = [
        offset + max(size - 1, 0) * stride + b.one_of([1, 1, 2])
        for offset, size, stride in zip(offsets, sizes, strides, strict=True)
    ]
    window = Window(b.mixed(offsets), b.entries(shape, sizes), b.mixed(strides))
    _insert(b, part, b.sized(TensorType, part.element, extents), window)


def update_slice(b: Builder) -> None:
    """Takes a slice out, works on it and puts it back, as tiled code does."""
    whole = b.shaped(TensorType, least_rank=1)
    part, window = take_slice(b, whole)
    if b.chance(0.4):
        b.filled(part)
    b.take_steps(b.one_of([0, 1]))
    _insert(b, b.like(part), whole if b.chance(0.8) else b.like(whole), window)


def _groups(lengths: Sequence[int]) -> list[list[int]]:
    return [list(range(*ends)) for ends in pairwise(accumulate(lengths, initial=0))]


@makes("", "tensor.expand_shape memref.expand_shape")
def expand(b: Builder) -> None:
    source = b.shaped(least_rank=1)
    factors: list[list[int]] = []
    shapes: list[list[int | None]] = []
    for fixed, size in zip(source.shape, source.sizes, strict=True):
        divisor = b.one_of([d for d in range(1, 9) if size % d == 0])
        splits = source.rank + sum(len(group) - 1 for group in factors) < 5 and b.chance(0.6)
        factors.append(b.shuffled([divisor, size // divisor]) if splits else [size])
        shapes.append(list(factors[-1]))
        if fixed is None:
            # Two dynamic sizes in a group crash MLIR.
            if b.chance(0.1) and not b.is_run:
                shapes[-1] = list(b.blurred(shapes[-1]))
            shapes[-1][b.random.randrange(len(shapes[-1]))] = None
    sizes = [size for group in factors for size in group]
    if len(sizes) == source.rank:
        raise DoesNotFit
    shape, layout = tuple(size for group in shapes for size in group), None
    # MLIR takes `strided<[1]>` for the identity.
    if isinstance(source.type, MemRefType) and source.type.layout not in (
        None,
        StridedLayout((1,)),
    ):
        outer = layout_of(source)
        strides = [
            times(stride, product(group[place + 1 :]))
            for stride, group in zip(outer.strides, shapes, strict=True)
            for place in range(len(group))
        ]
        layout = StridedLayout(tuple(strides), outer.offset)
    text = (
        f"{source.dialect}.expand_shape {source} {_groups([len(group) for group in factors])} "
        f"output_shape [{listed(b.entries(shape, sizes))}] : {source.spelt} into $"
    )
    define_view(b, text, source, shape, sizes, layout)


@makes("", "tensor.collapse_shape memref.collapse_shape")
def collapse(b: Builder) -> None:
    source = b.shaped(least_rank=2)
    cuts = sorted(b.random.sample(range(1, source.rank), b.random.randrange(source.rank - 1)))
    groups = [list(range(*ends)) for ends in pairwise([0, *cuts, source.rank])]
    if set(source.shape) == {1} and b.chance(0.5):
        groups = []
    shapes = [[source.shape[axis] for axis in group] for group in groups]
    shape = tuple(None if None in group else product(group) for group in shapes)
    sizes = [math.prod(source.sizes[axis] for axis in group) for group in groups]
    layout = None
    if isinstance(source.type, MemRefType) and source.type.layout:
        outer, strides = layout_of(source), []
        for group in groups:
            *outer_axes, inner = [axis for axis in group if source.shape[axis] != 1] or group[:1]
            for axis, following in pairwise([*outer_axes, inner]):
                span = times(outer.strides[following], source.shape[following])
                if None not in (span, outer.strides[axis]) and span != outer.strides[axis]:
                    raise DoesNotFit
            may_be_unit = source.shape[inner] is None and inner != group[0]
            strides.append(None if may_be_unit else outer.strides[inner])
        layout = StridedLayout(tuple(strides), outer.offset)
    text = f"{source.dialect}.collapse_shape {source} {groups} : {source.spelt} into $"
    define_view(b, text, source, shape, sizes, layout)


@makes("", "tensor.cast memref.cast")
def cast(b: Builder) -> None:
    source, layout = b.shaped(least_rank=1), None
    shape = tuple(b.one_of([None, size]) for size in source.sizes)
    if isinstance(source.type, MemRefType) and (source.type.layout or b.chance(0.5)):
        outer = layout_of(source)
        strides = tuple(b.one_of([None, stride]) for stride in outer.strides)
        layout = StridedLayout(strides, b.one_of([None, outer.offset]))
    text = f"{source.dialect}.cast {source.typed} to $"
    define_view(b, text, source, shape, source.sizes, layout)


@makes("", "tensor.dim memref.dim")
def dim(b: Builder) -> None:
    source = b.shaped(least_rank=1)
    axis = b.random.randrange(source.rank)
    text = f"{source.dialect}.dim {source}, {b.index_constant(axis).name} : {source.spelt}"
    b.define(text, INDEX, number=source.sizes[axis])


@makes("", "tensor.rank memref.rank")
def rank(b: Builder) -> None:
    source = b.shaped()
    b.define(f"{source.dialect}.rank {source.typed}", INDEX, number=source.rank)


@makes("", "tensor.extract memref.load")
def read(b: Builder) -> None:
    source = b.shaped()
    op = "tensor.extract" if source.kind is TensorType else "memref.load"
    b.define(f"{op} {source}[{b.position(source)}] : {source.spelt}", source.element)


@makes("", "tensor.insert memref.store")
def write(b: Builder) -> None:
    target = b.shaped()
    value = b.scalar(target.element)
    op = f"tensor.insert {value} into" if target.kind is TensorType else f"memref.store {value},"
    b.update(f"{op} {target}[{b.position(target)}] : {target.spelt}", target)


STEPS = (take_slice, take_slice, take_slice, expand, collapse, cast, dim, read, read, write)
TENSOR_STEPS = (overwrite_slice, embed, update_slice)
