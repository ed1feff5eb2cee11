"""Tensors, constants and shapes for TOSA ops."""

import math
from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, Known, listed
from mlir_prove.ir.types import (
    F32,
    I1,
    I32,
    INDEX,
    FloatType,
    IntegerType,
    Shape,
    ShapeType,
    TensorType,
    Type,
)

I8, I16, I48 = IntegerType(8), IntegerType(16), IntegerType(48)
F16, BF16 = FloatType("f16"), FloatType("bf16")
INTEGERS = (I8, I16, I32)
FLOATS = (F32, F32, F32, F16, BF16)
NUMBERS = (*INTEGERS, *FLOATS)
ANY = (I1, *NUMBERS)

_LARGEST = 400


def operand(
    b: Builder, elements: Sequence[Type], ranks: Sequence[int] = (0, 1, 2, 2, 3, 4)
) -> Known:
    def fits(value: Known) -> bool:
        return value.element in elements and value.rank in ranks and value.capacity <= _LARGEST

    element = b.element if b.element in elements else b.one_of(elements)
    return b.recent(fits) or fresh(b, element, b.small_extents(b.one_of(ranks)))


def sized(b: Builder, element: Type, sizes: Sequence[int]) -> Known:
    found = b.recent(lambda value: (value.element, value.sizes) == (element, tuple(sizes)), 0.6)
    return found or fresh(b, element, sizes)


def fresh(b: Builder, element: Type, sizes: Sequence[int], is_static: bool = False) -> Known:
    if b.chance(0.75):
        # The reference model takes only static shapes, and many lowerings only a dynamic batch.
        free = 0 if is_static or b.wanted else b.one_of([1, 1, len(sizes)])
        return b.argument(TensorType((*b.blurred(sizes[:free]), *sizes[free:]), element), sizes)
    is_splat = b.chance(0.6) or math.prod(sizes) > 32
    return constant(
        b, b.literal(element) if is_splat else b.elements(element, sizes), element, sizes
    )


def constant(b: Builder, values: object, element: Type, sizes: Sequence[int] = (1,)) -> Known:
    """It is for one op alone."""
    type = TensorType(tuple(sizes), element)
    b.define(f'"tosa.const"() <{{values = dense<{values}> : $}}> : () -> $', type, sizes)
    return b.visible.pop()


def shape(b: Builder, numbers: Sequence[int]) -> Known:
    values = f"dense<{list(numbers) or ''}> : tensor<{len(numbers)}xindex>"
    b.define(f"tosa.const_shape {{values = {values}}} : () -> $", ShapeType((len(numbers),), INDEX))
    return b.visible.pop()


def zero_point(b: Builder, element: Type) -> Known:
    if isinstance(element, FloatType):
        return constant(b, "0.0", element)
    return constant(b, b.one_of([0, 0, 1, -3, 100, 127, -128]) if element == I8 else 0, element)


def array(numbers: Sequence[int], type: str = "i64") -> str:
    return f"array<{type}: {listed(numbers)}>"


def nan_mode(b: Builder) -> str:
    return b.one_of(["PROPAGATE", "PROPAGATE", "IGNORE"])


def applied(
    b: Builder,
    name: str,
    operands: Sequence[Known],
    element: Type,
    sizes: Sequence[int],
    open_like: Sequence[int | None],
    results: int = 1,
    **attributes: object,
) -> None:
    """The result's extent is dynamic wherever `open_like` has `None`."""
    static: Shape = tuple([like and size for size, like in zip(sizes, open_like, strict=True)])
    type = TensorType(static, element)
    entries = listed([f"{key} = {_spelt(value)}" for key, value in attributes.items()])
    inputs, outputs = listed([value.spelt for value in operands]), listed(["$"] * results)
    text = f"tosa.{name} {listed(operands)} {{{entries}}} : ({inputs}) -> ({outputs})"
    if results == 1:
        b.define(text, type, sizes)
    else:
        b.define_all(text.replace("$", Known("", type).spelt), [type] * results, sizes)


def _spelt(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value
