"""The scalar ops that passes seldom touch: those of `math` and `index`, and the rest of `arith`."""

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.scalars import (
    FLOAT_PREDICATES,
    INTEGER_PREDICATES,
    operand,
    width_of,
    with_element,
)
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, F64, I1, I32, INDEX, FloatType, IntegerType, TensorType, Type

_EXACT = "ceil floor round roundeven sqrt trunc copysign fma"
LIBRARY = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 "
    "log log10 log1p log2 powf rsqrt sin sinh tan tanh"
)
_ARITY = {"copysign": 2, "atan2": 2, "powf": 2, "fma": 3, "ipowi": 2}
_INDEX_OPS = "add sub mul and or xor maxs maxu mins minu divs divu ceildivs ceildivu floordivs"
_INDEX_OPS += " rems remu shl shrs shru"


def _operand(b: Builder, kind: type[Type]) -> Known:
    value = operand(b)
    if not isinstance(value.element, kind):
        raise DoesNotFit
    return value


def _uniform(b: Builder, name: str, first: Known) -> None:
    operands = [first, *[b.like(first) for _ in range(_ARITY.get(name, 1) - 1)]]
    b.define(f"math.{name} {listed(operands)} : $", first.type, first.sizes)


@makes("math.", f"{_EXACT} {LIBRARY}")
def of_floats(b: Builder) -> None:
    name, first = b.op("math.", f"{_EXACT} {LIBRARY}"), _operand(b, FloatType)
    # Narrower floats are computed in these, and rounded twice.
    if name in ("fma", *LIBRARY.split()) and first.element not in (F32, F64):
        raise DoesNotFit
    _uniform(b, name, first)


@makes("math.", "ctlz cttz ctpop ipowi")
def of_integers(b: Builder) -> None:
    name, first = b.op("math.", "ctlz cttz ctpop ipowi"), _operand(b, IntegerType)
    if name == "ipowi" and (not first.is_scalar or first.type == I1):
        raise DoesNotFit
    _uniform(b, name, first)


@makes("math.", "sincos fpowi")
def of_one_float(b: Builder) -> None:
    value = b.argument(b.one_of([F32, F64]))
    if b.op("math.", "sincos fpowi") == "sincos":
        b.define_all(f"math.sincos {value.typed}", [value.type] * 2)
    else:
        b.define(f"math.fpowi {value}, {b.argument(I32, bound=6)} : $, i32", value.type)


@makes("math.", "isnan isfinite")
def classification(b: Builder) -> None:
    name = b.op("math.", "isnan isfinite")
    for element in ("f16", "bf16", "f32", "f64"):
        b.define(f"math.{name} {b.argument(FloatType(element)).typed}", I1)


@makes("arith.", "addui_extended mulsi_extended mului_extended")
def extended(b: Builder) -> None:
    name = b.op("arith.", "addui_extended mulsi_extended mului_extended")
    lhs = _operand(b, IntegerType)
    if isinstance(lhs.type, TensorType):
        raise DoesNotFit
    types = [lhs.type, with_element(lhs, I1) if "add" in name else lhs.type]
    stated = listed([print_type(type_) for type_ in types[: 1 + ("add" in name)]])
    b.define_all(f"arith.{name} {lhs}, {b.like(lhs)} : {stated}", types, lhs.sizes)


@makes("arith.", "cmpi cmpf")
def every_comparison(b: Builder) -> None:
    lhs = operand(b)
    rhs, is_float = b.argument(lhs.type, lhs.sizes), isinstance(lhs.element, FloatType)
    # MLIR folds a dynamic tensor compared with itself to a constant that is invalid.
    others = [rhs] if None in lhs.shape else [lhs, rhs, rhs]
    for predicate in (f"false true {FLOAT_PREDICATES}" if is_float else INTEGER_PREDICATES).split():
        text = f"arith.cmp{'f' if is_float else 'i'} {predicate}, {lhs}, {b.one_of(others).typed}"
        b.define(text, with_element(lhs, I1), lhs.sizes)


@makes("arith.", "bitcast")
def bitcast(b: Builder) -> None:
    value = operand(b)
    bits = width_of(value.element)
    others: list[Type] = [IntegerType(bits)]
    if isinstance(value.element, IntegerType):
        names = {16: ["f16", "bf16"], 32: ["f32"], 64: ["f64"]}.get(bits, [])
        others = [FloatType(name) for name in names]
    if value.element == INDEX:
        raise DoesNotFit
    b.define(
        f"arith.bitcast {value.typed} to $", with_element(value, b.one_of(others)), value.sizes
    )


@makes("index.", _INDEX_OPS)
def of_indices(b: Builder) -> None:
    name, lhs = b.op("index.", _INDEX_OPS), b.argument(INDEX)
    rhs = b.argument(INDEX, bound=64 if name.startswith("sh") else None)
    # MLIR's lowering also divides `1 - lhs` or `-1 - lhs`, which can overflow and trap.
    if name in ("floordivs", "ceildivs"):
        lhs = b.define(f"index.shrs {lhs}, {b.index_constant(1)}", INDEX)
    b.define(f"index.{name} {lhs}, {rhs}", INDEX)


@makes("index.", "cmp")
def index_comparisons(b: Builder) -> None:
    lhs, rhs = b.argument(INDEX), b.argument(INDEX)
    for predicate in INTEGER_PREDICATES.split():
        b.define(f"index.cmp {predicate}({lhs}, {b.one_of([lhs, rhs, rhs])})", I1)


@makes("index.", "casts castu")
def index_cast(b: Builder) -> None:
    old, new = b.shuffled([INDEX, IntegerType(b.one_of([1, 7, 8, 32, 64, 128]))])
    b.define(f"index.{b.op('index.', 'casts castu')} {b.argument(old).typed} to $", new)


@makes("", "index.constant index.bool.constant index.sizeof arith.constant")
def constants(b: Builder) -> None:
    b.define(f"index.constant {b.literal(INDEX)}", INDEX)
    b.define(f"index.bool.constant {b.one_of(['true', 'false'])}", I1)
    b.define("index.sizeof", INDEX)
    b.constant(b.literal(b.element), b.element)
    sizes = b.small_extents(b.between(0, 2))
    type_ = TensorType(tuple(sizes), b.element)
    b.define(f"arith.constant dense<{b.elements(b.element, sizes)}> : $", type_, sizes)


@makes("ub.", "poison")
def poison_in_the_arm_not_taken(b: Builder) -> None:
    value, unused = b.argument(b.element), b.define("ub.poison : $", b.element)
    b.visible.remove(unused)
    b.define(f"arith.select {b.argument(I1, number=1)}, {value}, {unused} : $", b.element)


@makes("builtin.", "unrealized_conversion_cast")
def identity_cast(b: Builder) -> None:
    b.define(f"builtin.unrealized_conversion_cast {b.argument(b.element).typed} to $", b.element)
