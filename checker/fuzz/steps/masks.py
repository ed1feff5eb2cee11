"""Vectors and masks that a pass can see through, and transfers that meet in one place."""

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.steps import vectors
from mlir_prove.checker.fuzz.steps.affine import affine_map
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, FloatType, TensorType, VectorType


def made(b: Builder, type_: VectorType) -> Known:
    """A constant, a splat or a mask of leading lanes."""
    sizes, element = type_.shape, type_.element
    if element == I1 and sizes and b.chance(0.7):
        bounds = [b.one_of([size, b.between(1, size)]) for size in sizes]
        if b.chance(0.5):
            bounds = b.one_of([bounds, bounds, [0] * len(sizes)])
            return b.define(f"vector.constant_mask {bounds} : $", type_, sizes)
        operands = b.indices([b.one_of([bound, bound, bound + 1, 0, -1]) for bound in bounds])
        return b.define(f"vector.create_mask {operands} : $", type_, sizes)
    if b.chance(0.3):
        return b.define(f"vector.broadcast {b.scalar(element).typed} to $", type_, sizes)
    elements = b.literal(element) if b.chance(0.5) else b.elements(element, sizes)
    return b.define(f"arith.constant dense<{elements}> : $", type_, sizes)


def _some(b: Builder) -> Known:
    found = b.recent(lambda value: isinstance(value.type, VectorType) and value.rank > 0)
    return found or b.vector(b.small_extents(b.between(1, 3)), b.element)


def _masked(b: Builder, text: str, sizes: list[int], result: str) -> str:
    mask = b.vector(sizes, I1)
    return f"vector.mask {mask} {{ {text} }} : {mask.spelt}{f' -> {result}' * bool(result)}"


def reduce(b: Builder) -> None:
    """Reduces the latest vector, with or without a mask."""
    source = _some(b)
    is_float = isinstance(source.element, FloatType)
    kind = b.one_of(
        ("add mul maxnumf minimumf" if is_float else "add mul and or minsi maxui").split()
    )
    axes = sorted(b.shuffled(range(source.rank))[: b.between(1, source.rank)])
    rest = [size for axis, size in enumerate(source.sizes) if axis not in axes]
    start = b.vector(rest, source.element) if rest else b.scalar(source.element)
    text = f"vector.multi_reduction <{kind}>, {source}, {start} {axes} : {source.spelt} to $"
    b.define_like(_masked(b, text, [*source.sizes], "$") if b.chance(0.5) else text, start)


def mask(b: Builder) -> None:
    made(b, VectorType(tuple(b.small_extents(b.between(1, 3))), b.one_of([I1, I1, b.element])))


def exchange(b: Builder) -> None:
    """A few reads and writes of one tensor or buffer, which agree in most things."""
    base = b.shaped(least_rank=1)
    if 0 in base.sizes or base.element == I1:
        raise DoesNotFit
    rank = b.between(1, min(base.rank, 2))
    axes = list(range(base.rank - rank, base.rank))
    sizes = [b.one_of([base.sizes[axis], b.between(1, 3)]) for axis in axes]
    start, type_ = [0] * base.rank, VectorType(tuple(sizes), base.element)
    for _ in range(b.between(1, 3)):
        if b.chance(0.25):
            axes = b.shuffled(range(base.rank))[:rank]
        if b.chance(0.25):
            start = [b.random.randrange(size) for size in base.sizes]
        fits = [start[axis] + n <= base.sizes[axis] for axis, n in zip(axes, sizes, strict=True)]
        in_bounds = listed([str(fit and b.chance(0.8)).lower() for fit in fits])
        traits = f"{{permutation_map = {affine_map(base.rank, axes)}, in_bounds = [{in_bounds}]}}"
        lanes = [sizes[axes.index(axis)] for axis in sorted(axes)]
        form = b.one_of(["", "", "", "operand", "region"])
        rest = f"{f', {b.vector(lanes, I1)}' if form == 'operand' else ''} {traits}"
        place, spelt = f"{base}[{b.indices(start)}]", print_type(type_)
        if b.chance(0.5):
            text = f"vector.transfer_read {place}, {b.scalar(base.element)}{rest} : {base.spelt}, $"
            b.define(_masked(b, text, lanes, "$") if form == "region" else text, type_, sizes)
        else:
            value, result = b.vector(sizes, base.element), base.spelt * (base.kind is TensorType)
            text = f"vector.transfer_write {value}, {place}{rest} : {spelt}, {base.spelt}"
            base = b.update(_masked(b, text, lanes, result) if form == "region" else text, base)


STEPS = (reduce, mask)
TRANSFERS = (exchange, exchange, vectors.transfer)
