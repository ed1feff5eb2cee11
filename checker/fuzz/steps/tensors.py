"""Ops that build tensors."""

import math

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed, static
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps import scalars
from mlir_prove.ir.shapes import plus
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I32, INDEX, FloatType, TensorType, Type


def _index_arguments(b: Builder, rank: int) -> tuple[list[Known], str]:
    indices = [Known(b.name(), INDEX, number=None if b.is_careful else 0) for _ in range(rank)]
    return indices, f"^bb0({listed([f'{index}: index' for index in indices])}):"


def _made_of(b: Builder, indices: list[Known], element: Type) -> Known:
    """A number that tells the places apart."""
    dims = [f"d{axis}" for axis in range(len(indices))]
    total = " + ".join(["1", *[f"{dim} * {7**axis}" for axis, dim in enumerate(dims)]])
    text = f"affine.apply affine_map<({listed(dims)}) -> ({total})>({listed(indices)})"
    value = b.define(text, INDEX)
    if element == INDEX:
        return value
    is_float = isinstance(element, FloatType)
    value = b.define(f"arith.index_cast {value.typed} to $", I32 if is_float else element)
    return b.define(f"arith.sitofp {value.typed} to $", element) if is_float else value


@makes("tensor.", "pad yield")
def pad(b: Builder) -> None:
    source = b.shaped(TensorType, least_rank=1)
    below, above = ([b.one_of([0, 0, 1, 2]) for _ in source.sizes] for _ in range(2))
    low, high, value = b.mixed(below), b.mixed(above), b.scalar(source.element)
    shape = tuple(map(plus, source.shape, map(plus, static(low), static(high))))
    indices, header = _index_arguments(b, source.rank)
    with b.region(*indices) as body:
        b.say(header)
        # Bufferization runs the body outside the padding too.
        if b.chance(0.15) and not b.is_run:
            b.take_steps(1)
            value = b.scalar(source.element)
        elif b.chance(0.7 if b.wanted else 0.1):
            value = _made_of(b, indices, source.element)
        b.say(f"tensor.yield {value.typed}")
    type_ = TensorType(shape, source.element)
    text = (
        f"tensor.pad {source}{' nofold' * b.chance(0.1)} low[{listed(low)}] high[{listed(high)}] "
        f"{b.braced(body)} : {source.spelt} to {print_type(type_)}"
    )
    b.define(text, type_, [sum(parts) for parts in zip(source.sizes, below, above, strict=True)])


@makes("tensor.", "concat")
def concat(b: Builder) -> None:
    first = b.shaped(TensorType, least_rank=1)
    axis, parts = b.random.randrange(first.rank), [first]
    sizes, shape = list(first.sizes), list(first.shape)
    for _ in range(b.one_of([0, 1, 1, 2])):
        extents = [*first.sizes[:axis], b.extent(), *first.sizes[axis + 1 :]]
        parts.append(b.sized(TensorType, first.element, extents))
        sizes[axis] += extents[axis]
        shape[axis] = plus(shape[axis], parts[-1].shape[axis])
    # Bufferization makes invalid IR of an empty operand.
    if b.is_run and any(part.shape[axis] == 0 for part in parts):
        raise DoesNotFit
    parts, type_ = b.shuffled(parts), TensorType(tuple(shape), first.element)
    signature = f"({listed([part.spelt for part in parts])}) -> {print_type(type_)}"
    b.define(f"tensor.concat dim({axis}) {listed(parts)} : {signature}", type_, sizes)


@makes("tensor.", "generate")
def generate(b: Builder) -> None:
    sizes = b.extents() or (b.extent(),)
    shape = b.blurred(sizes)
    type_, operands = TensorType(shape, b.element), b.dynamic_sizes(shape, sizes)
    indices, header = _index_arguments(b, len(sizes))
    with b.region(*indices) as body:
        b.say(header)
        b.take_steps(b.one_of([0, 1, 2]), scalars.STEPS if b.is_careful else ())
        is_varied = b.chance(0.7 if b.wanted else 0.2)
        value = _made_of(b, indices, b.element) if is_varied else b.scalar(b.element)
        b.say(f"tensor.yield {value.typed}")
    b.define(f"tensor.generate {operands} {b.braced(body)} : {print_type(type_)}", type_, sizes)


@makes("tensor.", "from_elements")
def from_elements(b: Builder) -> None:
    sizes = b.extents()
    if not 0 < math.prod(sizes) <= 8:
        raise DoesNotFit
    elements = [
        b.scalar(b.element) if b.chance(0.5) else b.argument(b.element)
        for _ in range(math.prod(sizes))
    ]
    type_ = TensorType(sizes, b.element)
    b.define(f"tensor.from_elements {listed(elements)} : {print_type(type_)}", type_, sizes)


@makes("tensor.", "splat")
def splat(b: Builder) -> None:
    sizes = b.extents()
    shape = b.blurred(sizes)
    type_, operands = TensorType(shape, b.element), b.dynamic_sizes(shape, sizes)
    text = f"tensor.splat {b.scalar(b.element)}{operands and f'[{operands}]'}"
    b.define(f"{text} : {print_type(type_)}", type_, sizes)


@makes("bufferization.", "materialize_in_destination")
def materialize(b: Builder) -> None:
    source = b.shaped(TensorType)
    target = b.sized(TensorType, source.element, source.sizes, source.shape)
    signature = f"({source.spelt}, {target.spelt}) -> {target.spelt}"
    text = f"bufferization.materialize_in_destination {source} in {target} : {signature}"
    b.define_like(text, target)


def _require_lowering(b: Builder, *values: Known) -> None:
    """MLIR lowers a pack or unpack only if its shapes are static."""
    if b.is_run and any(None in value.shape for value in values):
        raise DoesNotFit


def _tiling(b: Builder, sizes: tuple[int, ...]) -> tuple[str, list[int], bool]:
    """The clauses of a pack or unpack, the packed sizes, and whether the tiles overhang."""
    axes = b.shuffled(range(len(sizes)))[: b.one_of([1, 1, 2])]
    tiles = {axis: b.one_of([1, 2, 2, 3, 4]) for axis in axes}
    order = b.shuffled(range(len(sizes))) if b.chance(0.3) else list(range(len(sizes)))
    outer = [-(-sizes[axis] // tiles.get(axis, 1)) for axis in order]
    clauses = f"outer_dims_perm = {order} " * (order != sorted(order))
    clauses += f"inner_dims_pos = {axes} inner_tiles = {list(tiles.values())}"
    return clauses, [*outer, *tiles.values()], any(sizes[axis] % tiles[axis] for axis in axes)


@makes("linalg.", "pack")
def pack(b: Builder) -> None:
    source = b.shaped(TensorType, least_rank=1)
    clauses, sizes, overhangs = _tiling(b, source.sizes)
    if overhangs or b.chance(0.2):
        clauses = f"padding_value({b.scalar(source.element).typed}) {clauses}"
    shape = (*b.blurred(sizes[: source.rank]), *sizes[source.rank :])
    packed = b.blank(TensorType(shape, source.element), sizes)
    _require_lowering(b, source, packed)
    types = f"{source.spelt} -> {packed.spelt}"
    b.define_like(f"linalg.pack {source} {clauses} into {packed} : {types}", packed)
    if b.chance(0.3):
        b.take_steps(b.one_of([0, 1]))
        _unpack(b, b.like(packed), clauses[clauses.rfind(")") + 1 :], source.sizes)


@makes("linalg.", "unpack")
def unpack(b: Builder) -> None:
    sizes = b.extents() or (b.extent(),)
    clauses, packed, _ = _tiling(b, sizes)
    shape = (*b.blurred(packed[: len(sizes)]), *packed[len(sizes) :])
    _unpack(b, b.sized(TensorType, b.element, packed, shape), clauses, sizes)


def _unpack(b: Builder, packed: Known, clauses: str, sizes: tuple[int, ...]) -> None:
    target = b.sized(TensorType, packed.element, sizes)
    _require_lowering(b, packed, target)
    types = f"{packed.spelt} -> {target.spelt}"
    b.define_like(f"linalg.unpack {packed} {clauses} into {target} : {types}", target)


STEPS = (pad, pad, concat, generate, from_elements, splat, materialize, pack, unpack)
