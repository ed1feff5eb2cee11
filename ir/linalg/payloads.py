"""The scalar code that MLIR puts in the implicit region of a named linalg op."""

import re
from collections.abc import Callable

from mlir_prove.ir.attributes import Attribute, DialectAttr, FloatAttr, IntegerAttr
from mlir_prove.ir.floats import FORMATS, float_width
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.types import (
    F64,
    I1,
    I32,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    OpaqueType,
    Type,
)

UNARY = {
    "abs": "math.absf",
    "negf": "arith.negf",
    "reciprocal": "arith.divf",
    "square": "arith.mulf",
} | {
    name: f"math.{name}"
    for name in ("exp", "log", "ceil", "floor", "round", "sqrt", "rsqrt", "tanh", "erf")
}

# The op on floats, on integers, on i1 and on complex numbers.
BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", None),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", None),
    "max_unsigned": ("arith.maximumf", "arith.maxui", "arith.maxui", None),
    "min_unsigned": ("arith.minimumf", "arith.minui", "arith.minui", None),
    "powf": ("math.powf", None, None, None),
}

ARITY = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | {"select": 3}


def keyword(op: Operation, name: str, default: str | None = None) -> str:
    """The word in an attribute such as `#linalg.type_fn<cast_signed>`."""
    # MLIR builds the region before it sets the properties that the text gave in `<{...}>`.
    if default is not None and (name not in op.attributes or name in op.properties):
        return default
    return (op.attribute(name, DialectAttr).body or "").strip()


class Payload:
    """Collects the ops of the region of `owner`, whose last argument is the output's element."""

    def __init__(self, owner: Operation, elements: list[Type]) -> None:
        self.owner = owner
        self.inputs = [Value(f"%in_{number}", type_) for number, type_ in enumerate(elements[:-1])]
        self.output = Value("%out", elements[-1])
        self._operations: list[Operation] = []

    def finish(self, result: Value) -> Block:
        end = Operation("linalg.yield", (result,), position=self.owner.position)
        return Block((*self.inputs, self.output), (*self._operations, end))

    def emit(self, name: str, type_: Type, *operands: Value, **attributes: Attribute) -> Value:
        result = Value(f"%step_{len(self._operations)}", type_)
        self._operations.append(
            Operation(name, operands, (result,), attributes, position=self.owner.position)
        )
        return result

    def integer(self, value: int) -> Value:
        return self.emit("arith.constant", I64, value=IntegerAttr(value, I64))

    def real(self, value: float, type_: FloatType) -> Value:
        if type_.name not in FORMATS:
            raise self.owner.invalid(f"needs a constant of type {type_.name}, which is unknown")
        bits = FORMATS[type_.name].encode(value)
        return self.emit("arith.constant", type_, value=FloatAttr(bits, type_))

    def convert(self, value: Value, to: Type | None = None, unsigned: bool = False) -> Value:
        """By default to the output's type, signed unless the op's `cast` says otherwise."""
        to = to or self.output.type
        if value.type == to:
            return value
        cast = keyword(self.owner, "cast", "cast_signed") if self._has_cast else "cast_signed"
        if cast not in ("cast_signed", "cast_unsigned"):
            raise self.owner.invalid(f"has the unknown cast '{cast}'")
        name = _conversion(value.type, to, "u" if unsigned or cast == "cast_unsigned" else "s")
        if name is None:
            raise self.owner.invalid("cannot convert an input to the element type of its output")
        return self.emit(name, to, value)

    def apply(self, function: str, *operands: Value) -> Value:
        if ARITY.get(function) != len(operands):
            raise self.owner.invalid(f"cannot apply '{function}' to {len(operands)} inputs")
        type_ = operands[-1].type
        if function == "select":
            return self.emit("arith.select", type_, *operands)
        if function in BINARY:
            return self.emit(self._binary(function, type_), type_, *operands)
        if not isinstance(type_, FloatType):
            raise self.owner.invalid(f"can apply '{function}' to floats only")
        if function == "reciprocal":
            operands = (self.real(1.0, type_), *operands)
        elif function == "square":
            operands *= 2
        return self.emit(UNARY[function], type_, *operands)

    @property
    def _has_cast(self) -> bool:
        """MLIR ignores `cast` on other ops, even on `batch_reduce_matmul`, which declares it."""
        name = self.owner.name.removeprefix("linalg.")
        return name in ("copy", "contract") or bool(
            re.fullmatch(r"elemwise_\w+|matmul(_transpose_.)?|batch_matmul", name)
        )

    def _binary(self, function: str, type_: Type) -> str:
        on_floats, on_integers, on_bits, on_complex = BINARY[function]
        name = None
        if isinstance(type_, FloatType):
            name = on_floats
        elif isinstance(type_, IntegerType):
            name = on_bits if type_ == I1 else on_integers
        elif isinstance(type_, ComplexType | OpaqueType):
            name = on_complex
        if name is None:
            raise self.owner.invalid(f"cannot apply '{function}' to elements of this type")
        return name


def _conversion(source: Type, to: Type, sign: str) -> str | None:
    match source, to:
        case FloatType(), IntegerType():
            return f"arith.fpto{sign}i"
        case IntegerType(), FloatType():
            return f"arith.{sign}itofp"
        case IntegerType(), IntegerType() if source.width != to.width:
            return f"arith.ext{sign}i" if source.width < to.width else "arith.trunci"
        case FloatType(), FloatType() if float_width(source) != float_width(to):
            return "arith.extf" if float_width(source) < float_width(to) else "arith.truncf"
        case _, IntegerType() if source == INDEX:
            return "arith.index_cast"
        case _, ComplexType() | OpaqueType():
            # MLIR takes several steps here, so the op is left without a meaning.
            return "builtin.unrealized_conversion_cast"
    return None


Recipe = Callable[[Payload], Value]


def copy(payload: Payload) -> Value:
    return payload.convert(payload.inputs[0])


def elementwise(function: str) -> Recipe:
    return lambda payload: payload.apply(function, *payload.inputs)


def elementwise_by_kind(payload: Payload) -> Value:
    return payload.apply(keyword(payload.owner, "kind"), *payload.inputs)


def converted_elementwise(default: str) -> Recipe:
    return lambda payload: payload.apply(
        keyword(payload.owner, "fun", default), *map(payload.convert, payload.inputs)
    )


def multiply_add(payload: Payload, unsigned: bool = False) -> Value:
    """Quantized forms have two more inputs: the zero point of each factor."""
    zero_points = payload.inputs[2:]
    factors = []
    for number, value in enumerate(payload.inputs[:2]):
        factor = payload.convert(value, unsigned=unsigned)
        if zero_points:
            factor = payload.apply("sub", factor, payload.convert(zero_points[number]))
        factors.append(factor)
    return payload.apply("add", payload.output, payload.apply("mul", *factors))


def pool(function: str) -> Recipe:
    unsigned = function.endswith("unsigned")
    return lambda payload: payload.apply(
        function, payload.output, payload.convert(payload.inputs[0], unsigned=unsigned)
    )


def random_fill(payload: Payload) -> Value:
    """Two rounds of a linear congruential generator, scaled to lie between the bounds."""
    low, high, state = payload.inputs
    half_range = payload.convert(payload.integer(2**31 - 1), F64)
    column, row = (
        payload.convert(payload.emit("linalg.index", INDEX, dim=IntegerAttr(axis, I64)), I32)
        for axis in (1, 0)
    )
    for index in (row, column):
        state = payload.apply("add", index, state)
        state = payload.apply("mul", state, payload.convert(payload.integer(1103515245), I32))
        state = payload.apply("add", state, payload.convert(payload.integer(12345), I32))
    draw = payload.apply("add", half_range, payload.convert(state, F64))
    span = payload.apply("sub", high, low)
    scale = payload.apply("mul", span, payload.real(2.3283064e-10, F64))
    return payload.convert(payload.apply("add", payload.apply("mul", draw, scale), low))
