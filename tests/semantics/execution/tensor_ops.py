"""Makers for tensor and bufferization."""

import math

from tests.semantics.execution.builder import ELEMENTS, listed, makes, shaped, statically, typed


@makes("tensor.dim tensor.rank memref.dim memref.rank")
def measure(b, name):
    dialect = name.partition(".")[0]
    source = b.some(dialect, ranks=(1, 2, 3))
    b.show(
        b.let(f"{dialect}.dim {source}, {b.point([len(source.shape)])} : {source.type}", "index")
    )
    b.show(b.let(f"{dialect}.rank {source.typed}", "index"))


@makes("tensor.cast")
def cast(b, name):
    source = b.some("tensor")
    type = shaped("tensor", b.blurred(source.shape), source.element)
    b.keep(b.let(f"{name} {source.typed} to $", type, source.shape))


@makes("tensor.empty bufferization.alloc_tensor")
def partly_written(b, name):
    shape, element = b.shape(least=1), b.pick(ELEMENTS)
    static = b.blurred(shape)
    blank = b.let(
        f"{name}({b.dynamic_sizes(static, shape)}) : $", shaped("tensor", static, element)
    )
    text = f"tensor.insert {b.scalar(element)} into {blank}[{b.point(shape)}] : $"
    b.keep(b.let(text, blank.type, shape))


@makes("bufferization.dealloc_tensor")
def copied(b, name):
    source = b.some("tensor", least=1)
    copy = b.let(f"bufferization.alloc_tensor() copy({source}) : $", source.type)
    b.show(b.let(f"tensor.extract {copy}[{b.point(source.shape)}] : {copy.type}", copy.element))
    b.do(f"{name} {copy.typed}")


@makes("tensor.extract tensor.insert")
def element_access(b, name):
    source = b.some("tensor", least=1)
    text = f"tensor.extract {source}[{b.point(source.shape)}] : {source.type}"
    text = f"tensor.insert {b.let(text, source.element)} into {source}[{b.point(source.shape)}] : $"
    b.keep(b.let(text, source.type, source.shape))


@makes("tensor.extract_slice")
def extract_slice(b, name):
    source = b.some("tensor", ranks=(1, 2, 3))
    window, static, shape = b.window(source.shape)
    type = shaped("tensor", static, source.element)
    b.keep(b.let(f"{name} {source}{window} : {source.type} to $", type, shape))


@makes("tensor.insert_slice")
def insert_slice(b, name):
    into = b.some("tensor", ranks=(1, 2, 3))
    window, static, shape = b.window(into.shape, one_to_one=True)
    part = b.tensor(shape, into.element, static)
    b.keep(b.let(f"{name} {part} into {into}{window} : {part.type} into $", into.type, into.shape))


@makes("tensor.concat")
def concat(b, name):
    parts = [b.some("tensor", ranks=(1, 2, 3))]
    shape, element, axis = list(parts[0].shape), parts[0].element, b.order(len(parts[0].shape))[0]
    for extent in b.shape(b.between(0, 2)):
        parts.append(b.tensor([*shape[:axis], extent, *shape[axis + 1 :]], element))
        shape[axis] += extent
    text = f"{name} dim({axis}) {listed(parts)} : ({listed(part.type for part in parts)}) -> $"
    b.keep(b.let(text, shaped("tensor", "?" * len(shape), element), shape))


def indexed_region(b, rank, element):
    """A region that yields a number made of its indices."""
    indices, total, cast = [b.name() for _ in range(rank)], b.name(), b.name()
    dims = listed(f"d{axis}" for axis in range(rank))
    weighted = " + ".join(["1", *[f"d{axis} * {7**axis}" for axis in range(rank)]])
    lines = [f"{total} = affine.apply affine_map<({dims}) -> ({weighted})>({listed(indices)})"]
    if element != "index":
        whole = "i32" if element[0] == "f" else element
        lines.append(f"{cast} = arith.index_cast {total} : index to {whole}")
        total = cast
    if element[0] == "f":
        lines.append(f"{(total := b.name())} = arith.sitofp {cast} : i32 to {element}")
    header = f"^bb0({listed(f'{index}: index' for index in indices)}):"
    return "\n".join(["{", header, *lines, f"tensor.yield {total} : {element}", "}"])


@makes("tensor.pad tensor.yield")
def pad(b, name):
    source = b.some("tensor", ranks=(1, 2, 3))
    low, high = [[b.between(0, 2) for _ in source.shape] for _ in range(2)]
    shape = list(map(sum, zip(low, source.shape, high, strict=True)))
    amounts = f"low[{b.indices(low)}] high[{listed(b.mixed(high))}]"
    region = indexed_region(b, len(shape), source.element)
    type = shaped("tensor", b.blurred(shape), source.element)
    b.keep(b.let(f"tensor.pad {source} {amounts} {region} : {source.type} to $", type, shape))


@makes("tensor.generate")
def generate(b, name):
    shape, element = b.shape(b.between(1, 3)), b.pick(ELEMENTS)
    static = b.blurred(shape)
    text = f"{name} {b.dynamic_sizes(static, shape)} {indexed_region(b, len(shape), element)} : $"
    b.keep(b.let(text, shaped("tensor", static, element), shape))


@makes("tensor.from_elements vector.from_elements")
def from_elements(b, name):
    shape, element = b.shape(b.between(0, 2), least=1), b.pick(ELEMENTS)
    elements = [b.scalar(element) for _ in range(math.prod(shape))]
    b.keep(b.let(f"{name} {listed(elements)} : $", shaped(name[:6], shape, element), shape))


@makes("tensor.splat")
def splat(b, name):
    shape, element = b.shape(), b.pick(ELEMENTS)
    static = b.blurred(shape)
    sizes = f"[{b.dynamic_sizes(static, shape)}]" if "?" in static else ""
    b.keep(
        b.let(f"{name} {b.scalar(element)}{sizes} : $", shaped("tensor", static, element), shape)
    )


def merged(sizes, groups):
    parts = [[sizes[axis] for axis in group] for group in groups]
    return ["?" if "?" in part else math.prod(map(int, part)) for part in parts]


@makes("tensor.collapse_shape")
def collapse_shape(b, name):
    source = b.some("tensor", ranks=(1, 2, 3))
    groups = b.groups(len(source.shape))
    type = shaped("tensor", merged(source.static, groups), source.element)
    text = f"{name} {source} {groups} : {source.type} into $"
    b.keep(b.let(text, type, merged(source.shape, groups)))


def expansion(b):
    """Groups, a shape, and its sizes as operands. Two dynamic ones in a group crash MLIR."""
    shape = b.shape(b.between(1, 4), least=1)
    groups, sizes = b.groups(len(shape)), list(shape)
    for axis in map(b.pick, groups):
        sizes[axis] = b.mixed([shape[axis]])[0]
    return groups, shape, sizes


@makes("tensor.expand_shape")
def expand_shape(b, name):
    (groups, shape, sizes), element = expansion(b), b.pick(ELEMENTS)
    source = b.tensor(merged(shape, groups), element, merged(statically(sizes), groups))
    text = f"{name} {source} {groups} output_shape [{listed(sizes)}] : {source.type} into $"
    b.keep(b.let(text, shaped("tensor", statically(sizes), element), shape))


def reshuffled(b, shape):
    """Another shape with as many elements."""
    shape = [*shape, 1]
    b.random.shuffle(shape)
    return merged(shape, b.groups(len(shape)))


@makes("tensor.reshape")
def reshape(b, name):
    source = b.some("tensor")
    shape = reshuffled(b, source.shape)
    sizes = b.let(f"arith.constant dense<{shape}> : $", f"tensor<{len(shape)}xindex>")
    text = f"{name} {source}({sizes}) : ({source.type}, {sizes.type}) -> $"
    b.keep(b.let(text, shaped("tensor", b.blurred(shape), source.element), shape))


@makes("bufferization.materialize_in_destination")
def materialize(b, name):
    source = b.some("tensor")
    sizes = b.dynamic_sizes(source.static, source.shape)
    into = b.let(f"tensor.empty({sizes}) : $", source.type)
    b.show(b.let(f"{name} {source} in {into} : ($, $) -> $", source.type, source.shape))


@makes("bufferization.to_tensor")
def to_tensor(b, name):
    source = b.memref(b.shape(), b.pick(ELEMENTS))
    type = shaped("tensor", source.static, source.element)
    b.keep(b.let(f"{name} {source} restrict : {source.type} to $", type, source.shape))


@makes("bufferization.to_buffer")
def to_buffer(b, name):
    source = b.some("tensor")
    type = shaped("strided", source.static, source.element)
    b.show(b.let(f"{name} {source} read_only : {source.type} to $", type, source.shape))


@makes("bufferization.clone")
def clone(b, name):
    source = b.buffer(b.shape(), b.pick(ELEMENTS))
    b.show(b.let(f"{name} {source.typed} to $", source.type, source.shape))


@makes("bufferization.dealloc")
def dealloc(b, name):
    buffers = [b.buffer([2], "i8") for _ in range(3)]
    freed, retained = [[b.pick(buffers) for _ in range(b.between(1, 3))] for _ in range(2)]
    conditions = listed(b.scalar("i1") for _ in freed)
    text = f"{name} ({typed(freed)}) if ({conditions}) retain ({typed(retained)})"
    b.show(*b.let_all(text, ["i1"] * len(retained)), *retained)
