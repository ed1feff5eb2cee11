"""Attributes that hold numbers, as the constants that `arith.constant` could make."""

from attrs import evolve

from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DenseElements,
    FloatAttr,
    IntegerAttr,
    UnitAttr,
)
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import I1, I64, FloatType, IntegerType, TensorType, Type, VectorType

Constant = IntegerAttr | FloatAttr | DenseElements


def as_constant(value: Attribute, empty: Type = I64) -> Constant | None:
    """A list is a 1-D tensor, a unit attribute is `true`, and integers lose their signedness.

    `empty` is the element type of `[]`, which names none.
    """
    match value:
        case UnitAttr():
            return IntegerAttr(1, I1)
        case IntegerAttr(number, IntegerType(width, "u")) if width > 1:
            return IntegerAttr(number - (number >> width - 1 << width), IntegerType(width))
        case IntegerAttr(number, type):
            return IntegerAttr(number, _signless(type))
        case FloatAttr():
            return value
        case DenseElements(TensorType() | VectorType() as type):
            return evolve(value, type=evolve(type, element=_signless(type.element)))
        case DenseArray(element, numbers):
            return _row(element, numbers)
        case ArrayAttr(elements):
            scalars = [each for each in elements if isinstance(each, IntegerAttr | FloatAttr)]
            types = {each.type for each in scalars} or {empty}
            if len(scalars) == len(elements) and len(types) == 1:
                patterns = [s.bits if isinstance(s, FloatAttr) else s.value for s in scalars]
                return _row(types.pop(), tuple(patterns))
    return None


def _signless(type: Type) -> Type:
    return IntegerType(type.width) if isinstance(type, IntegerType) else type


def _row(element: Type, patterns: tuple[int, ...]) -> DenseElements | None:
    if isinstance(element, FloatType):
        if element.name not in FORMATS:
            return None
        width = FORMATS[element.name].width
    else:
        width = element.width if isinstance(element, IntegerType) else 64
    stored = patterns[:1] if len(set(patterns)) == 1 else patterns
    data = b"".join((bits % (1 << width)).to_bytes(-(-width // 8), "little") for bits in stored)
    return DenseElements(TensorType((len(patterns),), _signless(element)), data)
