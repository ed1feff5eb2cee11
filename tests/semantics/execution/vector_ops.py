"""Makers for vector."""

import math

from ir.floats import FORMATS
from tests.semantics.execution.builder import ELEMENTS, affine_map, listed, makes, shaped
from tests.semantics.execution.tensor_ops import reshuffled

_FLOAT_KINDS = ["add", "mul", "maximumf", "minimumf", "maxnumf", "minnumf"]
_INTEGER_KINDS = ["add", "mul", "and", "or", "xor", "maxsi", "maxui", "minsi", "minui"]


def like(b, text, source, shape):
    return b.let(text, shaped("vector", shape, source.element), shape)


def kind_and_element(b):
    element = b.pick(["f32", "f64", "i8", "i32"])
    return b.pick(_FLOAT_KINDS if element in FORMATS else _INTEGER_KINDS), element


def lanes_or_scalar(b, shape, element, plain=False):
    if shape:
        return b.vector(shape, element, plain)
    return b.scalar(element, b.literal(element, plain))


def masked(b, text, shape, type):
    mask = b.vector(shape, "i1")
    return f"vector.mask {mask} {{ {text} }} : {mask.type} -> {type}"


@makes("vector.broadcast")
def broadcast(b, name):
    source = b.pick([b.some("vector"), b.scalar("f32")])
    shape = [*b.shape(b.between(0, 1), 1), *[n if n > 1 else b.between(1, 3) for n in source.shape]]
    b.keep(like(b, f"{name} {source.typed} to $", source, shape))


@makes("vector.extract vector.insert")
def extract_and_insert(b, name):
    source = b.some("vector", ranks=(1, 2, 3))
    depth = b.between(1, len(source.shape))
    rest = source.shape[depth:]

    def position():
        # Only the innermost axis can be lowered with a dynamic position.
        *outer, last = [b.between(0, extent - 1) for extent in source.shape[:depth]]
        return listed([*outer, last if rest else b.mixed([last])[0]])

    type = shaped("vector" if rest else "scalar", rest, source.element)
    b.show(b.let(f"vector.extract {source}[{position()}] : $ from {source.type}", type, rest))
    part = lanes_or_scalar(b, rest, source.element)
    text = f"vector.insert {part}, {source}[{position()}] : {type} into $"
    b.keep(like(b, text, source, source.shape))


@makes("vector.extract_strided_slice")
def extract_strided_slice(b, name):
    source = b.some("vector", ranks=(1, 2, 3))
    sizes = [b.between(1, n) for n in source.shape[: b.between(1, len(source.shape))]]
    offsets = [b.between(0, n - size) for n, size in zip(source.shape, sizes, strict=False)]
    window = f"{{offsets = {offsets}, sizes = {sizes}, strides = {[1] * len(sizes)}}}"
    text = f"{name} {source} {window} : {source.type} to $"
    b.keep(like(b, text, source, [*sizes, *source.shape[len(sizes) :]]))


@makes("vector.insert_strided_slice")
def insert_strided_slice(b, name):
    into = b.some("vector", ranks=(1, 2, 3))
    outer = b.between(0, len(into.shape) - 1)
    sizes = [1] * outer + [b.between(1, n) for n in into.shape[outer:]]
    offsets = [b.between(0, n - size) for n, size in zip(into.shape, sizes, strict=True)]
    part = b.vector(sizes[outer:], into.element)
    window = f"{{offsets = {offsets}, strides = {[1] * len(part.shape)}}}"
    b.keep(like(b, f"{name} {part}, {into} {window} : {part.type} into $", into, into.shape))


@makes("vector.shape_cast")
def shape_cast(b, name):
    source = b.some("vector")
    b.keep(like(b, f"{name} {source.typed} to $", source, reshuffled(b, source.shape)))


@makes("vector.transpose")
def transpose(b, name):
    source = b.some("vector", ranks=(1, 2, 3))
    order = b.order(len(source.shape))
    text = f"{name} {source}, {order} : {source.type} to $"
    b.keep(like(b, text, source, [source.shape[axis] for axis in order]))


@makes("vector.shuffle")
def shuffle(b, name):
    first = b.some("vector", ranks=(1, 2))
    second = b.vector([b.between(1, 3), *first.shape[1:]], first.element)
    rows = [b.between(0, first.shape[0] + second.shape[0] - 1) for _ in range(b.between(1, 4))]
    text = f"{name} {first}, {second} {rows} : {first.type}, {second.type}"
    b.keep(like(b, text, first, [len(rows), *first.shape[1:]]))


@makes("vector.to_elements")
def to_elements(b, name):
    source = b.some("vector", ranks=(1, 2))
    b.show(*b.let_all(f"{name} {source.typed}", [source.element] * math.prod(source.shape)))


@makes("vector.step")
def step(b, name):
    shape = b.shape(1, least=1)
    b.keep(b.let(f"{name} : $", shaped("vector", shape, "index"), shape))


@makes("vector.fma")
def fma(b, name):
    shape, element = b.shape(b.between(1, 2), least=1), b.pick(["f32", "f64"])
    operands = [b.vector(shape, element) for _ in range(3)]
    b.show(like(b, f"{name} {listed(operands)} : $", operands[0], shape))


@makes("vector.create_mask")
def create_mask(b, name):
    shape = b.shape(b.between(0, 2), least=1)
    bounds = b.indices(b.between(-1, extent + 1) for extent in shape or [1])
    b.show(b.let(f"{name} {bounds} : $", shaped("vector", shape, "i1"), shape))


@makes("vector.constant_mask")
def constant_mask(b, name):
    shape = b.shape(b.between(0, 2), least=1)
    bounds = [b.between(1, extent) for extent in shape or [1]]
    bounds = b.pick([bounds, bounds, [0] * len(bounds)])
    b.show(b.let(f"{name} {bounds} : $", shaped("vector", shape, "i1"), shape))


@makes("vector.reduction vector.mask vector.yield")
def reduction(b, name):
    kind, element = kind_and_element(b)
    if name != "vector.reduction":
        # MLIR gets these two wrong under a mask.
        kind = {"maximumf": "maxnumf", "minimumf": "minnumf"}.get(kind, kind)
    source, start = b.vector(b.shape(1, least=1), element), b.pick(["", f", {b.scalar(element)}"])
    text = f"vector.reduction <{kind}>, {source}{start} : {source.type} into $"
    b.show(
        b.let(text if name == "vector.reduction" else masked(b, text, source.shape, "$"), element)
    )


@makes("vector.multi_reduction")
def multi_reduction(b, name):
    (kind, element), shape = kind_and_element(b), b.shape(b.between(1, 3), least=1)
    axes = sorted(b.order(len(shape))[: b.between(1, len(shape))])
    kept = [extent for axis, extent in enumerate(shape) if axis not in axes]
    source, start = b.vector(shape, element), lanes_or_scalar(b, kept, element)
    text = f"{name} <{kind}>, {source}, {start} {axes} : {source.type} to $"
    b.show(b.let(text, start.type, kept))


@makes("vector.contract")
def contract(b, name):
    """The lowering chooses its own order, so the numbers are such that sums are exact."""
    *layouts, loops = b.pick(
        [([0], [0], [], "r"), ([0, 1], [1], [0], "pr"), ([0, 2], [2, 1], [0, 1], "ppr")]
    )
    layouts = [b.random.sample(layout, len(layout)) for layout in layouts]
    sizes = b.shape(len(loops), least=1)
    element = b.pick(["i8", "i32", "f32"])
    lhs, rhs, start = [
        lanes_or_scalar(b, [sizes[loop] for loop in layout], element, plain=element == "f32")
        for layout in layouts
    ]
    maps = listed(affine_map(len(loops), layout) for layout in layouts)
    kinds = listed('"parallel"' if loop == "p" else '"reduction"' for loop in loops)
    text = f"""{name} {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
        {lhs}, {rhs}, {start} : {lhs.type}, {rhs.type} into $"""
    b.show(b.let(text, start.type, start.shape))


@makes("vector.outerproduct")
def outerproduct(b, name):
    (kind, element), shape = kind_and_element(b), b.shape(b.between(1, 2), least=1)
    lhs, rhs = b.vector(shape[:1], element), lanes_or_scalar(b, shape[1:], element)
    start = b.pick(["", f", {b.vector(shape, element)} {{kind = #vector.kind<{kind}>}}"])
    b.show(like(b, f"{name} {lhs}, {rhs}{start} : {lhs.type}, {rhs.type}", lhs, shape))


@makes("load store maskedload maskedstore", "vector.")
@makes("affine.vector_load affine.vector_store")
def contiguous(b, name):
    memref = b.buffer(b.shape(b.between(1, 2), least=1), b.pick(ELEMENTS))
    start = [b.between(0, extent - 1) for extent in memref.shape]
    shape = [b.between(1, memref.shape[-1] - start[-1])]
    lanes, mask = b.vector(shape, memref.element), b.vector(shape, "i1")
    place = f"{memref}[{b.indices(start)}]"
    if "masked" in name:
        text = f"{name} {place}, {mask}, {lanes} : {memref.type}, {mask.type}, {lanes.type}"
    else:
        text = f"{name} {f'{lanes}, ' * ('store' in name)}{place} : {memref.type}, {lanes.type}"
    if "store" in name:
        b.do(text)
        b.show(memref)
    else:
        b.show(like(b, text + " into $" * ("masked" in name), lanes, shape))


@makes("vector.transfer_read vector.transfer_write")
def transfer(b, name):
    source = b.some(b.pick(["tensor", "memref"]), least=1, ranks=(1, 2, 3))
    rank = len(source.shape)
    axes = b.order(rank)[: b.between(1, min(rank, 2))]
    start, shape = [b.between(0, n - 1) for n in source.shape], b.shape(len(axes), least=1)
    fits = [start[axis] + n <= source.shape[axis] for axis, n in zip(axes, shape, strict=True)]
    in_bounds = [str(fit and b.chance()).lower() for fit in fits]
    mask = b.pick(["", f", {b.vector([shape[axes.index(a)] for a in sorted(axes)], 'i1')}"])
    if name == "vector.transfer_read" and b.chance(0.3):
        axes, shape, in_bounds = ["0", *axes], [2, *shape], ["true", *in_bounds]
    place = f"{source}[{b.indices(start)}]"
    attributes = (
        f"{{permutation_map = {affine_map(rank, axes)}, in_bounds = [{listed(in_bounds)}]}}"
    )
    if name == "vector.transfer_read":
        text = f"{name} {place}, {b.scalar(source.element)}{mask} {attributes} : {source.type}, $"
        b.show(like(b, text, source, shape))
        return
    lanes = b.vector(shape, source.element)
    text = f"{name} {lanes}, {place}{mask} {attributes} : {lanes.type}, {source.type}"
    if source.kind == "tensor":
        b.keep(b.let(text, source.type, source.shape))
    else:
        b.do(text)
