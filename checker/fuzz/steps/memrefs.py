"""Ops that only memrefs have."""

from attrs import evolve

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed, static
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.views import define_view, layout_of
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import INDEX, MemRefType


@makes("memref.", "copy")
def copy(b: Builder) -> None:
    first = b.shaped(MemRefType)
    source, target = b.shuffled([first, b.sized(MemRefType, first.element, first.sizes)])
    if b.is_careful and source.root == target.root:
        raise DoesNotFit
    copy_to(b, source, target)


def copy_to(b: Builder, source: Known, target: Known) -> None:
    b.update(f"memref.copy {source}, {target} : {source.spelt} to {target.spelt}", target)


@makes("memref.", "transpose")
def transpose(b: Builder) -> None:
    source = b.shaped(MemRefType, least_rank=2)
    order, outer = b.shuffled(range(source.rank)), layout_of(source)
    old, new = (listed([f"d{axis}" for axis in axes]) for axes in (sorted(order), order))
    shape, sizes = tuple(source.shape[a] for a in order), [source.sizes[a] for a in order]
    layout = StridedLayout(tuple(outer.strides[axis] for axis in order), outer.offset)
    text = f"memref.transpose {source} ({old}) -> ({new}) : {source.spelt} to $"
    define_view(b, text, source, shape, sizes, layout)


@makes("memref.", "reinterpret_cast")
def reinterpret(b: Builder) -> None:
    source = b.shaped(MemRefType)
    keeps_shape = b.chance(0.5)
    extents = source.sizes if keeps_shape else b.extents()
    steps, span = [0] * len(extents), 1
    for axis in b.shuffled(range(len(extents))) if b.chance(0.2) else range(len(extents))[::-1]:
        steps[axis], span = span, span * max(extents[axis], 1)
    if span > source.capacity:
        raise DoesNotFit
    (offset,) = b.mixed([b.one_of([0, source.capacity - span])])
    sizes = b.entries(source.shape, extents) if keeps_shape else b.mixed(extents)
    strides = b.mixed(steps)
    text = (
        f"memref.reinterpret_cast {source} to offset: [{offset}], sizes: [{listed(sizes)}], "
        f"strides: [{listed(strides)}] : {source.spelt} to $"
    )
    layout = StridedLayout(static(strides), static([offset])[0])
    define_view(b, text, source, static(sizes), extents, layout)


def _fields(b: Builder, source: Known) -> list[Known]:
    base = evolve(source, name=b.name(), type=MemRefType((), source.element), sizes=())
    numbers = [None, *source.sizes, *[None] * source.rank]
    results = [base, *[Known(b.name(), INDEX, number=number) for number in numbers]]
    types = listed([result.spelt for result in results])
    b.say(f"{listed(results)} = memref.extract_strided_metadata {source.typed} -> {types}")
    return results


@makes("memref.", "extract_strided_metadata")
def metadata(b: Builder) -> None:
    source = b.shaped(MemRefType)
    fields = _fields(b, source)
    if b.is_run:
        # The stride of a unit axis is open, and an empty buffer has no first element.
        strides = zip(fields[2 + source.rank :], source.sizes, strict=True)
        fields[2 + source.rank :] = [stride for stride, size in strides if size > 1]
        if 0 in source.sizes:
            raise DoesNotFit
    b.visible += fields if b.wanted else b.shuffled(fields)[:2]


def round_trip(b: Builder) -> None:
    """Takes a descriptor apart, and puts it together again."""
    source = b.shaped(MemRefType, least_rank=1)
    layout, (base, *fields) = layout_of(source), _fields(b, source)
    stated = [layout.offset, *source.shape, *layout.strides]
    offset, *rest = [field if n is None else n for field, n in zip(fields, stated, strict=True)]
    if b.chance(0.3):
        offset, layout = 0, evolve(layout, offset=0)
    text = (
        f"memref.reinterpret_cast {base} to offset: [{offset}], "
        f"sizes: [{listed(rest[: source.rank])}], strides: [{listed(rest[source.rank :])}] "
        f": {base.spelt} to $"
    )
    define_view(b, text, source, source.shape, source.sizes, layout)


@makes("memref.", "alloc alloca dealloc")
def scratch(b: Builder) -> None:
    """A buffer that lives for a few steps."""
    sizes = b.extents()
    shape, op = b.blurred(sizes), b.one_of(["alloc", "alloc", "alloca"])
    type_, operands = MemRefType(shape, b.element), b.dynamic_sizes(shape, sizes)
    start = len(b.visible)
    buffer = b.filled(b.define(f"memref.{op}({operands}) : {print_type(type_)}", type_, sizes))
    b.take_steps(b.one_of([1, 2]))
    last = b.shaped(MemRefType)
    b.define(f"memref.load {last}[{b.position(last)}] : {last.spelt}", last.element)
    if op == "alloc" and b.chance(0.5):
        b.say(f"memref.dealloc {buffer.typed}")
    b.forget(start, MemRefType)


STEPS = (copy, copy, transpose, reinterpret, reinterpret, metadata, scratch, scratch)
