"""Makers for memref."""

import math

from tests.semantics.execution.builder import (
    ELEMENTS,
    affine_map,
    listed,
    makes,
    shaped,
    statically,
    width,
)
from tests.semantics.execution.tensor_ops import expansion, merged, reshuffled

FLOAT_KINDS = ["addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"]
INTEGER_KINDS = ["addi", "muli", "andi", "ori", "xori", "maxs", "maxu", "mins", "minu"]


@makes("alloc alloca cast dealloc", "memref.")
def allocation(b, name):
    shape, element = b.shape(), b.pick(ELEMENTS)
    first, second = b.buffer(shape, element), b.buffer(shape, element, "memref.alloca")
    b.do(f"memref.copy {first}, {second} : {first.type} to {second.type}")
    b.do(f"memref.dealloc {first.typed}")
    b.keep(b.strided(second))


@makes("alloca_scope alloca_scope.return", "memref.")
def scope(b, name):
    x, cell, loaded = b.scalar("i32"), b.name(), b.name()
    text = f"""memref.alloca_scope -> $ {{
      {cell} = memref.alloca() : memref<i32>
      memref.store {x}, {cell}[] : memref<i32>
      {loaded} = memref.load {cell}[] : memref<i32>
      memref.alloca_scope.return {loaded} : $
    }}"""
    b.show(b.let(text, "i32"))


@makes("load store prefetch", "memref.")
def access(b, name):
    source = b.some("memref", least=1)
    text = f"memref.load {source}[{b.point(source.shape)}] : {source.type}"
    b.show(b.let(text, source.element))
    place = f"{source}[{b.point(source.shape)}]"
    b.do(f"memref.prefetch {place}, read, locality<1>, data : {source.type}")
    b.do(f"memref.store {b.scalar(source.element)}, {place} : {source.type}")


@makes("memref.atomic_rmw")
def atomic(b, name):
    for kind in ["assign", *FLOAT_KINDS, *INTEGER_KINDS]:
        # Products have no lowering.
        if not kind.startswith("mul"):
            cell = b.buffer([1], "f32" if kind in FLOAT_KINDS else "i32")
            operands = f"{b.scalar(cell.element)}, {cell}[{b.index(0)}]"
            b.show(b.let(f"{name} {kind} {operands} : ($, {cell.type}) -> $", cell.element), cell)


@makes("memref.copy")
def copy(b, name):
    into = b.some("memref")
    source = b.memref(into.shape, into.element)
    b.do(f"{name} {source}, {into} : {source.type} to {into.type}")


@makes("memref.subview")
def subview(b, name):
    source = b.some("memref", ranks=(1, 2, 3))
    window, static, shape = b.window(source.shape, one_to_one=True)
    type = shaped("strided", static, source.element)
    b.keep(b.let(f"{name} {source}{window} : {source.type} to $", type, shape))


@makes("memref.transpose")
def transpose(b, name):
    source = b.some("memref", ranks=(1, 2, 3))
    order = b.order(len(source.shape))
    permutation = affine_map(len(order), order).removeprefix("affine_map<")[:-1]
    text = f"{name} {source} {permutation} : $ to $"
    b.keep(b.let(text, source.type, [source.shape[axis] for axis in order]))


@makes("memref.extract_strided_metadata")
def metadata(b, name):
    source = b.some("memref", least=1)
    types = [f"memref<{source.element}>", *["index"] * (1 + 2 * len(source.shape))]
    base, offset, *fields = b.let_all(f"{name} {source.typed} -> {listed(types)}", types)
    sizes, strides = fields[: len(source.shape)], fields[len(source.shape) :]
    b.show(base, offset, *sizes)
    b.show(*[stride for stride, size in zip(strides, source.shape, strict=True) if size > 1])


@makes("memref.reinterpret_cast")
def reinterpret_cast(b, name):
    source, shape = b.memref([b.between(6, 20)], b.pick(ELEMENTS)), b.shape(b.between(1, 2))
    strides = b.indices(b.between(-1, 3) for _ in shape)
    fields = f"offset: [{b.point([4])}], sizes: [{b.indices(shape)}], strides: [{strides}]"
    type = shaped("strided", "?" * len(shape), source.element)
    b.show(b.let(f"{name} {source} to {fields} : {source.type} to $", type, shape))


@makes("memref.collapse_shape")
def collapse_shape(b, name):
    source = b.buffer(b.shape(b.between(1, 4)), b.pick(ELEMENTS))
    groups = b.groups(len(source.shape))
    type = shaped("memref", merged(source.static, groups), source.element)
    text = f"{name} {source} {groups} : {source.type} into $"
    b.keep(b.let(text, type, merged(source.shape, groups)))


@makes("memref.expand_shape")
def expand_shape(b, name):
    (groups, shape, sizes), element = expansion(b), b.pick(ELEMENTS)
    view = b.memref(merged(shape, groups), element)
    type = shaped("strided", merged(statically(sizes), groups), element)
    source = b.let(f"memref.cast {view.typed} to $", type)
    text = f"{name} {source} {groups} output_shape [{listed(sizes)}] : {source.type} into $"
    b.keep(b.let(text, shaped("strided", statically(sizes), element), shape))


@makes("memref.reshape")
def reshape(b, name):
    source = b.buffer(b.shape(), b.pick(ELEMENTS))
    shape = reshuffled(b, source.shape)
    sizes = b.let("memref.alloca() : $", f"memref<{len(shape)}xindex>")
    for axis, extent in enumerate(shape):
        b.do(f"memref.store {b.index(extent)}, {sizes}[{b.index(axis)}] : {sizes.type}")
    text = f"{name} {source}({sizes}) : ({source.type}, {sizes.type}) -> $"
    b.keep(b.let(text, shaped("memref", b.blurred(shape), source.element), shape))


@makes("memref.view")
def view(b, name):
    shape, element = b.shape(b.between(0, 2), least=1), b.pick(["i8", "i16", "i64", "f32"])
    size, static = width(element) // 8, b.blurred(shape)
    shift = size * b.between(0, 2)
    source = b.buffer([shift + size * math.prod(shape)], "i8")
    text = (
        f"{name} {source}[{b.index(shift)}][{b.dynamic_sizes(static, shape)}] : {source.type} to $"
    )
    result = b.let(text, shaped("memref", static, element), shape)
    b.do(f"memref.store {b.scalar(element)}, {result}[{b.point(shape)}] : {result.type}")
    b.show(source, result)


@makes("memref.realloc")
def realloc(b, name):
    old, shape = b.buffer(b.shape(1), b.pick(ELEMENTS)), b.shape(1)
    text = f"{name} {old}({b.indices(shape)}) : {old.type} to $"
    b.show(b.let(text, f"memref<?x{old.element}>", shape))


@makes("global get_global", "memref.")
def constant_global(b, name):
    shape, element, symbol = b.shape(), b.pick(ELEMENTS), f"@global{b.random.getrandbits(64)}"
    type = shaped("memref", shape, element)
    b.symbols[symbol] = f"memref.global constant {symbol} : {type} = {b.dense(shape, element)}"
    b.show(b.let(f"memref.get_global {symbol} : $", type, shape))


@makes("memref.extract_aligned_pointer_as_index")
def pointers(b, name):
    first, other = b.strided(b.buffer([4], "f32")), b.buffer([4], "f32")
    part = b.let(
        f"memref.subview {first}[{b.index(1)}][2][1] : {first.type} to $",
        shaped("strided", [2], "f32"),
    )
    base, *rest = [b.let(f"{name} {m.typed} -> index", "index") for m in (first, part, other)]
    b.show(*[b.let(f"arith.cmpi eq, {base}, {pointer.typed}", "i1") for pointer in rest])


@makes("memref.assume_alignment")
def assume_alignment(b, name):
    source = b.some("memref")
    b.keep(b.let(f"{name} {source}, 1 : $", source.type, source.shape))


@makes("memref.memory_space_cast")
def memory_space_cast(b, name):
    source = b.buffer(b.shape(), b.pick(ELEMENTS))
    moved = b.let(f"{name} {source.typed} to $", f"{source.type[:-1]}, 1>")
    b.show(b.let(f"{name} {moved.typed} to $", source.type, source.shape))
