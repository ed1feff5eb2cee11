"""The TOSA ops that move elements."""

import math

from mlir_prove.checker.fuzz.builder import Builder
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.tosa.operands import (
    ANY,
    NUMBERS,
    applied,
    array,
    constant,
    fresh,
    operand,
    shape,
    sized,
)
from mlir_prove.ir.types import I32

_RANKS = (1, 2, 2, 3, 4)


@makes("tosa.", "reshape const_shape")
def reshape(b: Builder) -> None:
    x, sizes = operand(b, ANY), list[int]()
    for _ in range(b.between(0, 3)):
        rest = math.prod(x.sizes) // math.prod(sizes)
        sizes.append(b.one_of([n for n in range(1, rest + 1) if rest % n == 0]))
    sizes = b.shuffled([*sizes, math.prod(x.sizes) // math.prod(sizes)])
    inferred = b.between(0, len(sizes) - 1) if None in x.shape else None
    known = [None if axis == inferred else size for axis, size in enumerate(sizes)]
    applied(b, "reshape", [x, shape(b, [n or -1 for n in known])], x.element, sizes, known)


@makes("tosa.", "transpose")
def transpose(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    order = b.shuffled(range(x.rank))
    sizes, known = [x.sizes[axis] for axis in order], [x.shape[axis] for axis in order]
    applied(b, "transpose", [x], x.element, sizes, known, perms=array(order, "i32"))


@makes("tosa.", "reverse")
def reverse(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    applied(
        b, "reverse", [x], x.element, x.sizes, x.shape, axis=f"{b.between(0, x.rank - 1)} : i32"
    )


@makes("tosa.", "slice")
def take_slice(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    sizes = [b.one_of([n, b.between(1, n)]) for n in x.sizes]
    starts = [b.between(0, n - size) for n, size in zip(x.sizes, sizes, strict=True)]
    applied(b, "slice", [x, shape(b, starts), shape(b, sizes)], x.element, sizes, sizes)


@makes("tosa.", "tile")
def tile(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    counts = [b.one_of([1, 1, 2, 3]) for _ in x.sizes]
    sizes = [n * count for n, count in zip(x.sizes, counts, strict=True)]
    applied(b, "tile", [x, shape(b, counts)], x.element, sizes, x.shape)


@makes("tosa.", "concat")
def concat(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    axis, parts, sizes = b.between(0, x.rank - 1), [x], list(x.sizes)
    for _ in range(b.between(0, 2)):
        sizes[axis] = b.between(1, 3)
        parts.append(sized(b, x.element, sizes))
    sizes[axis] = sum(part.sizes[axis] for part in parts)
    known = [
        max(n or 0 for n in each) or None for each in zip(*[p.shape for p in parts], strict=True)
    ]
    known[axis] = None if any(part.shape[axis] is None for part in parts) else 1
    applied(b, "concat", b.shuffled(parts), x.element, sizes, known, axis=f"{axis} : i32")


@makes("tosa.", "pad const")
def pad(b: Builder) -> None:
    x = operand(b, ANY, _RANKS)
    amounts = [b.one_of([0, 0, 1, 2]) for _ in range(2 * x.rank)]
    if x.rank == 4 and b.chance(0.7):
        # Such padding can be folded into a convolution or a pool.
        amounts[:2] = amounts[6:] = 0, 0
    sizes = [n + sum(amounts[2 * axis : 2 * axis + 2]) for axis, n in enumerate(x.sizes)]
    operands = [x, shape(b, amounts), constant(b, b.literal(x.element), x.element)]
    applied(b, "pad", operands, x.element, sizes, x.shape)


@makes("tosa.", "gather scatter")
def gather_or_scatter(b: Builder) -> None:
    name, x = b.op("tosa.", "gather scatter"), operand(b, NUMBERS, [3])
    (batches, rows, channels), count = x.sizes, b.between(1, x.sizes[1])
    if b.chance(0.6):
        picks = [b.shuffled(range(rows))[:count] for _ in range(batches)]
        indices = constant(b, picks, I32, [batches, count])
    else:
        indices = fresh(b, I32, [batches, count])
    sizes = [batches, count, channels]
    if name == "gather":
        applied(b, name, [x, indices], x.element, sizes, [x.shape[0], indices.shape[1], x.shape[2]])
    else:
        applied(b, name, [x, indices, sized(b, x.element, sizes)], x.element, x.sizes, x.shape)


STEPS = (reshape, transpose, transpose, reverse, take_slice, tile, concat, pad, gather_or_scatter)
