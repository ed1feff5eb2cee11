"""The TOSA ops that work element by element."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, Known
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.tosa.operands import (
    ANY,
    FLOATS,
    I8,
    I16,
    I48,
    INTEGERS,
    applied,
    constant,
    nan_mode,
    operand,
    sized,
    zero_point,
)
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, I1, I32, FloatType, IntegerType, Type

_WIDE = (I32, I32, I32, *FLOATS)
_UNARY: dict[str, Sequence[Type]] = {
    "abs": _WIDE,
    "bitwise_not": INTEGERS,
    "clz": (I32,),
    "identity": ANY,
    "logical_not": (I1,),
    **dict.fromkeys(["ceil", "cos", "erf", "exp", "floor", "log", "reciprocal", "rsqrt"], FLOATS),
    **dict.fromkeys(["sigmoid", "sin", "tanh"], FLOATS),
}
_COMPARISONS = ("equal", "greater", "greater_equal")
_SHIFTS = ("arithmetic_right_shift", "logical_left_shift", "logical_right_shift")
_BINARY: dict[str, Sequence[Type]] = {
    "intdiv": (I32,),
    "pow": FLOATS,
    **dict.fromkeys(["add", "sub", "maximum", "minimum", *_COMPARISONS], _WIDE),
    **dict.fromkeys(["bitwise_and", "bitwise_or", "bitwise_xor", *_SHIFTS], INTEGERS),
    **dict.fromkeys(["logical_and", "logical_or", "logical_xor"], (I1,)),
}


def _partner(b: Builder, first: Known, element: Type) -> Known:
    """A tensor that broadcasts with `first`."""
    others = [b.one_of([n, n, n, 1]) if n > 1 else b.one_of([1, 1, 3]) for n in first.sizes]
    return sized(b, element, first.sizes if b.chance(0.5) else others)


def _broadcast(
    b: Builder, name: str, operands: Sequence[Known], element: Type, *rest: Known, **more: object
) -> None:
    sizes = [max(axis) for axis in zip(*[value.sizes for value in operands], strict=True)]
    axes = zip(*[value.shape for value in operands], strict=True)
    known = [1 if None not in axis or any(n and n > 1 for n in axis) else None for axis in axes]
    applied(b, name, [*operands, *rest], element, sizes, known, 1, **more)


@makes("tosa.", " ".join(_UNARY))
def unary(b: Builder) -> None:
    name = b.op("tosa.", " ".join(_UNARY))
    x = operand(b, _UNARY[name])
    _broadcast(b, name, [x], x.element)


@makes("tosa.", " ".join(_BINARY))
def binary(b: Builder) -> None:
    name = b.op("tosa.", " ".join(_BINARY))
    x, more = operand(b, _BINARY[name]), dict[str, object]()
    y = _partner(b, x, x.element)
    if name in _SHIFTS and b.chance(0.6):
        y = constant(b, b.one_of([0, 1, 2, 7]), x.element, [1] * x.rank)
    if name in ("maximum", "minimum"):
        more["nan_mode"] = nan_mode(b)
    if name == "arithmetic_right_shift":
        more["round"] = b.chance(0.5)
    pair = [x, y] if name in _SHIFTS else b.shuffled([x, y])
    _broadcast(b, name, pair, I1 if name in _COMPARISONS else x.element, **more)


@makes("tosa.", "mul")
def mul(b: Builder) -> None:
    x = operand(b, (*INTEGERS, *_WIDE))
    shift = constant(b, b.one_of([0, 0, 1, 2, 15, 31, 40, 63]) if x.element == I32 else 0, I8)
    wide = x.element if x.element in FLOATS else I32
    _broadcast(b, "mul", b.shuffled([x, _partner(b, x, x.element)]), wide, shift)


@makes("tosa.", "negate")
def negate(b: Builder) -> None:
    x = operand(b, (I8, *INTEGERS, *FLOATS))
    _broadcast(b, "negate", [x], x.element, zero_point(b, x.element), zero_point(b, x.element))


@makes("tosa.", "clamp")
def clamp(b: Builder) -> None:
    x = operand(b, (I8, I16, *FLOATS))
    pool = [-2.5, -1.0, 0.0, 0.5, 1.0, 6.0] if x.element in FLOATS else [-128, -5, 0, 1, 6, 127]
    bounds = sorted([b.one_of(pool), b.one_of(pool)])
    low, high = [f"{bound} : {print_type(x.element)}" for bound in bounds]
    _broadcast(b, "clamp", [x], x.element, min_val=low, max_val=high, nan_mode=nan_mode(b))


@makes("tosa.", "select")
def select(b: Builder) -> None:
    x = operand(b, ANY)
    y = sized(b, x.element, [b.one_of([n, n, 1]) for n in x.sizes])
    _broadcast(b, "select", [_partner(b, x, I1), *b.shuffled([x, y])], x.element)


@makes("tosa.", "cast")
def cast(b: Builder) -> None:
    x = operand(b, ANY)

    def is_listed(type: Type) -> bool:
        pair = (x.element, type)
        if all(isinstance(each, FloatType) for each in pair):
            return F32 in pair
        return I1 not in pair or all(isinstance(each, IntegerType) for each in pair)

    _broadcast(b, "cast", [x], b.one_of([t for t in ANY if t != x.element and is_listed(t)]))


@makes("tosa.", "table")
def table(b: Builder) -> None:
    x = operand(b, (I8, I16))
    length, most = (256, 127) if x.element == I8 else (513, 16000)
    entries = constant(b, [b.between(-most, most) for _ in range(length)], x.element, [length])
    _broadcast(b, "table", [x], I8 if x.element == I8 else I32, entries)


@makes("tosa.", "rescale")
def rescale(b: Builder) -> None:
    x, element = operand(b, (*INTEGERS, *INTEGERS, I48)), b.one_of(INTEGERS)
    is_wide, per_channel = (
        x.element != I48 and b.chance(0.7),
        x.rank > 0 and x.shape[-1] is not None and b.chance(0.4),
    )
    channels, bits = x.sizes[-1] if per_channel else 1, 30 if is_wide else 14
    factors = [
        b.one_of([2**bits, b.between(2**bits, 2 ** (bits + 1) - 1)]) for _ in range(channels)
    ]
    shifts = [bits + b.one_of([-3, 0, 1, 2, 2, 5, 20]) for _ in range(channels)]
    is_narrow = {x.element, element} <= {I8, I16}
    unsigned = b.one_of([(False, False), (True, False), (False, True)][: 3 if is_narrow else 1])
    points = [
        constant(b, -(2**15), I16)
        if is_unsigned and t == I16 and b.chance(0.5)
        else zero_point(b, t)
        for t, is_unsigned in zip((x.element, element), unsigned, strict=True)
    ]
    modes = ["SINGLE_ROUND", "SINGLE_ROUND", "INEXACT_ROUND", *["DOUBLE_ROUND"] * 2 * is_wide]
    _broadcast(
        b,
        "rescale",
        [x],
        element,
        constant(b, factors, I32 if is_wide else I16, [channels]),
        constant(b, shifts, I8, [channels]),
        *points,
        scale32=is_wide,
        rounding_mode=b.one_of(modes),
        per_channel=per_channel,
        input_unsigned=unsigned[0],
        output_unsigned=unsigned[1],
    )


STEPS = (unary, binary, binary, mul, negate, clamp, select, cast, table, rescale)
