"""The LLVM dialect's arithmetic and conversions, on scalars and across vectors."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import FLOATS, INTEGERS, Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.scalars import (
    FLOAT_PREDICATES,
    INTEGER_PREDICATES,
    width_of,
    with_element,
)
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    F32,
    F64,
    I1,
    I32,
    I64,
    INDEX,
    FloatType,
    IntegerType,
    StructType,
    Type,
    VectorType,
)

_WRAPS = ["", "", "overflow<nsw>", "overflow<nuw>"]
# The flags that an op may have before its operands, and those that it may have after them.
_BEFORE = {"or": "disjoint", "zext": "nneg", "uitofp": "nneg"}
_BEFORE |= dict.fromkeys(["sdiv", "udiv", "ashr", "lshr"], "exact")
_AFTER = dict.fromkeys(["add", "sub", "mul", "shl", "trunc"], _WRAPS)

_INSTRUCTIONS = "add sub mul sdiv udiv srem urem and or xor shl ashr lshr"
_EXTREMES = "smax smin umax umin"
_POISON_FLAGS = {"abs": "is_int_min_poison", "ctlz": "is_zero_poison", "cttz": "is_zero_poison"}
_OVERFLOWING = " ".join(f"{s}{name}.with.overflow" for s in "su" for name in ("add", "sub", "mul"))
_FLOAT_INSTRUCTIONS = "fadd fsub fmul fdiv frem fneg"
_EXACT = "ceil floor round roundeven sqrt trunc fabs copysign maximum minimum maxnum minnum"
# Narrower floats are computed in f32, and rounded twice.
_WIDE_ONLY = (
    "fma fmuladd acos asin atan atan2 cos cosh exp exp2 log log10 log2 pow sin sinh tan tanh"
)
_ARITY = dict.fromkeys(["copysign", "maximum", "minimum", "maxnum", "minnum", "atan2", "pow"], 2)
_ARITY |= {"fma": 3, "fmuladd": 3}
_CONVERSIONS = "sext zext trunc fpext fptrunc sitofp uitofp fptosi fptoui"


def generic(
    b: Builder, name: str, operands: Sequence[Known], result: Type, properties: str = ""
) -> Known:
    """The op `llvm.NAME`. Many of the intrinsics have no other form."""
    types = listed([operand.spelt for operand in operands])
    text = f'"llvm.{name}"({listed(operands)}) {properties and f"<{{{properties}}}> "}'
    sizes = result.shape if isinstance(result, VectorType) else ()
    return b.define(f"{text}: ({types}) -> $", result, sizes)


def _number(b: Builder, elements: Sequence[Type]) -> Known:
    element = b.one_of(elements)
    return b.argument(element) if b.chance(0.6) else b.vector([b.between(1, 6)], element)


def _another(b: Builder, model: Known) -> Known:
    return b.argument(model.type, model.sizes)


def _with_flags(b: Builder, name: str, operands: Sequence[Known]) -> str:
    before, after = _BEFORE.get(name, "") * b.chance(0.3), b.one_of(_AFTER.get(name, [""]))
    return f"llvm.{name} {before} {listed(operands)} {after} : {operands[0].spelt}"


def _members(b: Builder, whole: Known, sizes: Sequence[int]) -> None:
    """A struct cannot be a result, so its members take its place."""
    assert isinstance(whole.type, StructType)
    b.visible.remove(whole)
    for at, member in enumerate(whole.type.fields):
        b.define(f"llvm.extractvalue {whole}[{at}] : {whole.spelt}", member, sizes)


@makes("llvm.", _INSTRUCTIONS)
def of_two_integers(b: Builder) -> None:
    name, lhs = b.op("llvm.", _INSTRUCTIONS), _number(b, INTEGERS)
    bound = width_of(lhs.element) if "sh" in name else None
    rhs = b.argument(lhs.type, lhs.sizes, bound=bound)
    b.define(_with_flags(b, name, [lhs, rhs]), lhs.type, lhs.sizes)


def on_scalars(b: Builder) -> None:
    """Works on the values in hand, and so fits into a whole program."""
    type = b.element if b.element != INDEX else I64
    lhs, rhs = b.scalar(type), b.scalar(type)
    is_float = isinstance(type, FloatType)
    if b.chance(0.25):
        name, predicates = ("fcmp", FLOAT_PREDICATES) if is_float else ("icmp", INTEGER_PREDICATES)
        test = b.define(f'llvm.{name} "{b.one_of(predicates.split())}" {lhs}, {rhs.typed}', I1)
        generic(b, "select", [test, rhs, b.scalar(type)], type)
    elif is_float:
        generic(b, b.one_of(["fadd", "fsub", "fmul", "fdiv", "intr.maximum"]), [lhs, rhs], type)
    elif b.chance(0.2):
        generic(b, f"intr.{b.one_of(_EXTREMES.split())}", [lhs, rhs], type)
    elif width_of(type) <= 64:
        name = b.one_of(_INSTRUCTIONS.split())
        rhs = b.argument(type, bound=width_of(type)) if "sh" in name else rhs
        b.define(_with_flags(b, name, [lhs, rhs]), type)


@makes("llvm.intr.", f"{_EXTREMES} abs ctlz cttz ctpop")
def of_integers(b: Builder) -> None:
    name, first = b.op("llvm.intr.", f"{_EXTREMES} abs ctlz cttz ctpop"), _number(b, INTEGERS)
    operands = [first, _another(b, first)] if name in _EXTREMES.split() else [first]
    flag = _POISON_FLAGS.get(name, "")
    flag = flag and f"{flag} = {b.one_of(['true', 'false'])}"
    generic(b, f"intr.{name}", operands, first.type, flag)


@makes("llvm.intr.", _OVERFLOWING)
def with_overflow(b: Builder) -> None:
    name, lhs = b.op("llvm.intr.", _OVERFLOWING), _number(b, INTEGERS)
    pair = StructType((lhs.type, with_element(lhs, I1)))
    _members(b, generic(b, f"intr.{name}", [lhs, _another(b, lhs)], pair), lhs.sizes)


@makes("llvm.", "icmp fcmp")
def every_comparison(b: Builder) -> None:
    name = b.op("llvm.", "icmp fcmp")
    lhs = _number(b, INTEGERS if name == "icmp" else FLOATS)
    others = [lhs, *[_another(b, lhs)] * 2]
    predicates = INTEGER_PREDICATES if name == "icmp" else f"_false _true {FLOAT_PREDICATES}"
    for predicate in predicates.split():
        text = f'llvm.{name} "{predicate}" {lhs}, {b.one_of(others).typed}'
        b.define(text, with_element(lhs, I1), lhs.sizes)


@makes("llvm.", _FLOAT_INSTRUCTIONS)
def float_instruction(b: Builder) -> None:
    name, first = b.op("llvm.", _FLOAT_INSTRUCTIONS), _number(b, FLOATS)
    flags = f"fastmathFlags = #llvm.fastmath<{b.one_of(['nnan', 'ninf', *['none'] * 8])}>"
    generic(b, name, [first] if name == "fneg" else [first, _another(b, first)], first.type, flags)


@makes("llvm.intr.", f"{_EXACT} {_WIDE_ONLY}")
def float_intrinsic(b: Builder) -> None:
    name = b.op("llvm.intr.", f"{_EXACT} {_WIDE_ONLY}")
    first = _number(b, FLOATS if name in _EXACT.split() else [F32, F64])
    others = [_another(b, first) for _ in range(_ARITY.get(name, 1) - 1)]
    generic(b, f"intr.{name}", [first, *others], first.type)


@makes("llvm.intr.", "sincos powi")
def of_one_float(b: Builder) -> None:
    value = _number(b, [F32, F64])
    if b.op("llvm.intr.", "sincos powi") == "powi":
        generic(b, "intr.powi", [value, b.argument(I32, bound=6)], value.type)
    else:
        pair = StructType((value.type, value.type))
        _members(b, generic(b, "intr.sincos", [value], pair), value.sizes)


@makes("llvm.intr.", "is.fpclass")
def classification(b: Builder) -> None:
    value = _number(b, FLOATS)
    for test in (3, 504, *[1 << bit for bit in range(2, 10)], b.between(0, 255) * 4 + 3):
        generic(b, "intr.is.fpclass", [value], with_element(value, I1), f"bit = {test} : i32")


@makes("llvm.", _CONVERSIONS)
def convert(b: Builder) -> None:
    name = b.op("llvm.", _CONVERSIONS)
    gives_float = name in ("fpext", "fptrunc", "sitofp", "uitofp")
    value = _number(b, FLOATS if name.startswith("fp") else INTEGERS)
    element = b.one_of(FLOATS if gives_float else INTEGERS)
    growth = width_of(element) - width_of(value.element)
    if (name.endswith("ext") and growth <= 0) or (name.endswith("trunc") and growth >= 0):
        raise DoesNotFit
    # As LLVM packs the bits on x86, a lane that is out of range spills into the next.
    if name.startswith("fpto") and element == I1 and not value.is_scalar:
        raise DoesNotFit
    b.define(f"{_with_flags(b, name, [value])} to $", with_element(value, element), value.sizes)


@makes("llvm.intr.", "experimental.constrained.fptrunc")
def constrained(b: Builder) -> None:
    text = f"llvm.intr.experimental.constrained.fptrunc {b.argument(F64)} tonearest ignore"
    b.define(f"{text} : {print_type(F64)} to $", F32)


@makes("llvm.", "bitcast")
def bitcast(b: Builder) -> None:
    bits = b.one_of([16, 32, 64])

    def of_those_bits() -> tuple[Type, list[int]]:
        element = b.one_of([t for t in (*INTEGERS[1:], *FLOATS) if width_of(t) <= bits])
        lanes = bits // width_of(element)
        is_scalar = lanes == 1 and b.chance(0.7)
        return (element, []) if is_scalar else (VectorType((lanes,), element), [lanes])

    for old in (of_those_bits(), (IntegerType(bits), [])):
        b.define(f"llvm.bitcast {b.argument(*old).typed} to $", *of_those_bits())
