"""The rarer ops of `memref` and `bufferization`, and reshapes to a shape that is given as data."""

import math
from collections.abc import Sequence

from attrs import evolve

from mlir_prove.checker.fuzz.builder import Builder, Known, listed, with_types
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps import rows, views
from mlir_prove.checker.fuzz.steps.scalars import width_of
from mlir_prove.ir.attributes import IntegerAttr, StridedLayout
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, I1, I32, I64, INDEX, IntegerType, MemRefType, TensorType, Type

FLOAT_KINDS = ["addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"]
_INTEGER_KINDS = ["addi", "andi", "ori", "xori", "maxs", "maxu", "mins", "minu"]
_I8 = IntegerType(8)


def dense_buffer(b: Builder, sizes: Sequence[int], element: Type) -> Known:
    return b.argument(MemRefType(b.blurred(sizes), element), sizes)


def _allocated(b: Builder, sizes: Sequence[int], element: Type) -> Known:
    source = b.sized(TensorType, element, sizes)
    buffer = b.blank(MemRefType(source.shape, element), sizes)
    text = f"bufferization.materialize_in_destination {source} in writable {buffer}"
    b.say(f"{text} : ({source.spelt}, {buffer.spelt}) -> ()")
    return buffer


def reshuffled(b: Builder, sizes: Sequence[int]) -> list[int]:
    """Other extents with as many elements."""
    merged: list[int] = []
    for size in b.shuffled([*sizes, 1]):
        merged.append(size * (merged.pop() if merged and b.chance(0.5) else 1))
    return merged


@makes("", "tensor.reshape memref.reshape")
def reshape(b: Builder) -> None:
    source = b.shaped()
    if source.kind is MemRefType:
        source = dense_buffer(b, source.sizes, source.element)
    sizes = reshuffled(b, source.sizes)
    start = len(b.visible)
    given = b.define(f"arith.constant dense<{sizes}> : $", TensorType((len(sizes),), INDEX))
    if source.kind is MemRefType:
        text = f"bufferization.to_buffer {given} read_only : {given.spelt} to $"
        given = b.define(text, MemRefType(given.shape, INDEX))
    del b.visible[start:]
    text = f"{source.dialect}.reshape {source}({given}) : ({source.spelt}, {given.spelt}) -> $"
    views.define_view(b, text, source, b.blurred(sizes), sizes)


@makes("", "tensor.empty bufferization.alloc_tensor")
def partly_written(b: Builder) -> None:
    sizes = b.small_extents(b.between(0, 3))
    shape, name = b.blurred(sizes), b.op("", "tensor.empty bufferization.alloc_tensor")
    text = f"{name}({b.dynamic_sizes(shape, sizes)}) : $"
    blank = b.define(text, TensorType(shape, b.element), sizes)
    b.update(f"tensor.insert {b.scalar(b.element)} into {blank}[{b.position(blank)}] : $", blank)


@makes("bufferization.", "to_tensor")
def to_tensor(b: Builder) -> None:
    rows.as_tensor(b, b.shaped(MemRefType))


@makes("bufferization.", "to_buffer")
def to_buffer(b: Builder) -> None:
    source = b.shaped(TensorType)
    type_ = MemRefType(source.shape, source.element, StridedLayout((None,) * source.rank, None))
    text = f"bufferization.to_buffer {source} read_only : {source.spelt} to $"
    b.define_like(text, evolve(source, type=type_, is_read_only=True))


@makes("bufferization.", "dealloc")
def conditional_free(b: Builder) -> None:
    start = len(b.visible)
    buffers = [_allocated(b, [2], _I8) for _ in range(3)]
    freed, kept = ([b.one_of(buffers) for _ in range(b.between(1, 3))] for _ in range(2))
    conditions = listed([b.argument(I1) for _ in freed])
    b.visible[start:] = dict.fromkeys(kept)
    text = f"bufferization.dealloc ({with_types(freed)}) if ({conditions})"
    b.define_all(f"{text} retain ({with_types(kept)})", [I1] * len(kept))


@makes("memref.", "prefetch assume_alignment")
def hints(b: Builder) -> None:
    source = b.shaped(MemRefType)
    place = f"{source}[{b.position(source)}]"
    b.say(f"memref.prefetch {place}, read, locality<1>, data : {source.spelt}")
    b.define_like(f"memref.assume_alignment {source}, 1 : $", source)


@makes("memref.", "atomic_rmw")
def atomic(b: Builder) -> None:
    # Products have no lowering.
    for kind in ["assign", *[kind for kind in FLOAT_KINDS if kind != "mulf"], *_INTEGER_KINDS]:
        cell = dense_buffer(b, [1], F32 if kind in FLOAT_KINDS else I32)
        operands = f"{b.argument(cell.element)}, {cell}[{b.index(0)}]"
        b.define(f"memref.atomic_rmw {kind} {operands} : ($, {cell.spelt}) -> $", cell.element)


@makes("memref.", "generic_atomic_rmw atomic_yield")
def generic_atomic(b: Builder) -> None:
    cell, now, new = dense_buffer(b, [2], I32), b.name(), b.name()
    body = [
        f"^bb0({now}: i32):",
        f"{new} = arith.{b.one_of(['subi', 'xori'])} {now}, {b.argument(I32)} : i32",
        f"memref.atomic_yield {new} : i32",
    ]
    place = f"{cell}[{b.position(cell)}] : {cell.spelt}"
    b.say(f"{b.name()} = memref.generic_atomic_rmw {place} {b.braced(body)}")


@makes("memref.", "view")
def bytes_as_elements(b: Builder) -> None:
    sizes, element = b.small_extents(b.between(0, 2)), b.one_of([_I8, IntegerType(16), I64, F32])
    shape, size = b.blurred(sizes), width_of(element) // 8
    shift = size * b.between(0, 2)
    source = _allocated(b, [shift + size * math.prod(sizes)], _I8)
    text = f"memref.view {source}[{b.index(shift)}][{b.dynamic_sizes(shape, sizes)}]"
    view = b.define(f"{text} : {source.spelt} to $", MemRefType(shape, element), sizes)
    rows.store_to(b, b.argument(element), view, b.position(view))


@makes("memref.", "realloc")
def realloc(b: Builder) -> None:
    start, old = len(b.visible), _allocated(b, b.small_extents(1, least=0), b.element)
    sizes = b.small_extents(1, least=0)
    text = f"memref.realloc {old}({b.indices(sizes)}) : {old.spelt} to $"
    b.forget(start, MemRefType)
    b.define(text, MemRefType((None,), b.element), sizes)


@makes("memref.", "global get_global")
def constant_global(b: Builder) -> None:
    sizes, name = b.small_extents(b.between(0, 3)), f"@constant{len(b.symbols)}"
    type_ = MemRefType(tuple(sizes), b.element)
    contents = f"dense<{b.elements(b.element, sizes)}>"
    b.symbols[name] = f"memref.global constant {name} : {print_type(type_)} = {contents}"
    b.define_like(
        f"memref.get_global {name} : $", Known("", type_, tuple(sizes), is_read_only=True)
    )


@makes("memref.", "extract_aligned_pointer_as_index")
def pointers(b: Builder) -> None:
    whole, other = _allocated(b, [4], b.element), _allocated(b, [4], b.element)
    part, _ = views.take_slice(b, whole)
    start = len(b.visible)
    base, *rest = [
        b.define(f"memref.extract_aligned_pointer_as_index {buffer.typed} -> $", INDEX)
        for buffer in (whole, part, other)
    ]
    del b.visible[start:]
    for pointer in rest:
        b.define(f"arith.cmpi eq, {base}, {pointer.typed}", I1)


@makes("memref.", "memory_space_cast")
def other_space(b: Builder) -> None:
    source = b.shaped(MemRefType)
    assert isinstance(source.type, MemRefType)
    type_ = evolve(source.type, memory_space=IntegerAttr(1, I64))
    moved = b.define(f"memref.memory_space_cast {source.typed} to $", type_)
    b.visible.remove(moved)
    b.define_like(f"memref.memory_space_cast {moved.typed} to $", source)
