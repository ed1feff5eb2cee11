"""The complex dialect. Each step starts from floats and ends in floats, which any step can use."""

from mlir_prove.checker.fuzz.builder import Builder, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.ir.types import F32, F64, I1, I32, I64, ComplexType, FloatType

_EXACT = "create constant re im neg conj add sub eq neq"
INEXACT = "abs angle atan2 cos div exp expm1 log log1p mul pow powi rsqrt sign sin sqrt tan tanh"
_BINARY = ("add", "sub", "eq", "neq", "atan2", "div", "mul", "pow")


def _number(b: Builder, part: FloatType, is_constant: bool = False) -> Known:
    if is_constant:
        parts = listed([f"{b.literal(part)} : {part.name}" for _ in range(2)])
        return b.define(f"complex.constant [{parts}] : $", ComplexType(part))
    operands = [b.argument(part) if b.wanted else b.scalar(part) for _ in range(2)]
    return b.define(f"complex.create {listed(operands)} : $", ComplexType(part))


def _applied(b: Builder, name: str, z: Known, part: FloatType) -> Known:
    if name in ("create", "constant", "re", "im"):
        return z
    if name == "bitcast":
        bits = b.define(f"complex.bitcast {z.typed} to $", I64)
        moved = b.define(f"arith.xori {bits}, {b.scalar(I64)} : $", I64)
        return b.define(f"complex.bitcast {moved.typed} to $", z.type)
    if name == "powi":
        return b.define(f"complex.powi {z}, {b.argument(I32, bound=6)} : $, i32", z.type)
    operands = [z, _number(b, part, b.chance(0.2))] if name in _BINARY else [z]
    type = {"eq": I1, "neq": I1, "abs": part, "angle": part}.get(name, z.type)
    return b.define(f"complex.{name} {listed(operands)} : {z.spelt}", type)


def _chain(b: Builder, names: list[str]) -> None:
    start, part = len(b.visible), F32 if "bitcast" in names else b.one_of([F32, F64])
    value = _number(b, part, names[0] == "constant")
    for name in names:
        value = _applied(b, name, value, part) if isinstance(value.type, ComplexType) else value
    for name in ("re", "im") if isinstance(value.type, ComplexType) else ():
        b.define(f"complex.{name} {value.typed}", part)
    b.forget(start, ComplexType)


@makes("complex.", _EXACT)
def exact(b: Builder) -> None:
    # No pass lowers a bitcast.
    names = _EXACT if b.is_run else f"{_EXACT} bitcast"
    _chain(b, [b.op("complex.", names) for _ in range(1 if b.wanted else b.between(1, 3))])


@makes("complex.", INEXACT)
def inexact(b: Builder) -> None:
    _chain(b, [b.op("complex.", INEXACT)])


# The inexact ops leave their results open.
STEPS = (exact,)
