"""The ops that work element by element, with broadcasting."""

from mlir_prove.ir.attributes import Attribute, FloatAttr, IntegerAttr
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import I1, I32, IntegerType, Type
from mlir_prove.semantics.dialects.tosa.accuracy import (
    last_places,
    like,
    plus,
    rounded,
    skips_zero,
    times,
)
from mlir_prove.semantics.dialects.tosa.operators import (
    broadcast,
    broadcasting,
    clipped,
    common_type,
    expect,
    fitting,
    is_float,
    is_integer,
    is_number,
    only_element,
    operator,
    refusal,
    require,
    result_element,
    zero_point,
)
from mlir_prove.semantics.dialects.tosa.scaling import has_room, shifted
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import combine, wrapped
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.comparisons import maximum, within
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, ZERO, integer
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Scalar, Tensor, choose, derived, literal, truth_value

_OPERAND = {"operand": "input input1"}
_BITWISE = {"and": "andi", "or": "ori", "xor": "xori"}


def _has_bits(type: Type) -> bool:
    return isinstance(type, IntegerType)


# Arithmetic


@broadcasting("tosa.add", "tosa.sub")
def add_or_subtract(run: Run, op: Operation, input1: Scalar, input2: Scalar) -> Scalar:
    """Integers must not overflow."""
    type, a, b = common_type(run, is_number, input1, input2), input1.term, input2.term
    if not is_float(type):
        return fitting(run, type, a + b if op.name == "tosa.add" else a - b, input1, input2)
    b = b if op.name == "tosa.add" else floats.negate(b)
    sum = plus(a, b)
    if like(a, 0) in (a, b) and skips_zero(run):
        sum = b if a is like(a, 0) else a
    return rounded(run, derived(type, sum, input1, input2))


@operator("tosa.mul")
def mul(run: Run, input1: Tensor, input2: Tensor, shift: Tensor) -> Tensor:
    """Integers wrap to the result's type. Only `i32` may be shifted: it rounds, and must fit."""
    type, wide = common_type(run, is_number, input1, input2), result_element(run)
    if is_float(type) != is_float(wide) or not is_number(wide):
        raise refusal(run)
    amount = run.index(only_element(run, shift))
    is_legal = within(amount, integer(64 if type == I32 else 1))
    run.soft_fault_unless(is_legal, "the shift is out of range")

    def product(a: Scalar, b: Scalar) -> Scalar:
        if is_float(type):
            return rounded(run, derived(type, times(a.term, b.term), a, b))
        exact = a.term * b.term
        if type == I32 and amount is not ZERO:
            fits, exact = has_room(exact, amount), shifted(exact, amount)
            fits &= amount.eq(0) | integers.fits(exact, 32)
            require(run, fits, "an integer overflows", a, b)
        return wrapped(run, wide, exact, a, b)

    return broadcast(run, [input1, input2], product)


@broadcasting("tosa.intdiv")
def intdiv(run: Run, input1: Scalar, input2: Scalar) -> Scalar:
    """Rounds toward zero. The divisor must not be 0 or poison, and the quotient must fit."""
    type = common_type(run, is_integer, input1, input2)
    run.soft_fault_unless(~input2.poison, "the divisor is poison")
    run.soft_fault_unless(input2.term.ne(0), "division by zero")
    may_be_smallest = input1.poison | input1.term.eq(integers.signed_range(input1.width)[0])
    run.soft_fault_unless(~(may_be_smallest & input2.term.eq(-1)), "the quotient overflows")
    return wrapped(run, type, integers.truncating_divide(input1.term, input2.term), input1)


@broadcasting("tosa.abs")
def absolute(run: Run, input1: Scalar) -> Scalar:
    """The smallest integer overflows."""
    type, x = common_type(run, is_number, input1), input1.term
    if is_float(type):
        return derived(type, floats.absolute(x), input1)
    return derived(type, maximum(x, fitting(run, type, -x, input1).term), input1)


@operator("tosa.negate")
def negate(run: Run, input1: Tensor, input1_zp: Tensor, output_zp: Tensor) -> Tensor:
    """`output_zp - (x - input1_zp)`. Integers below 32 bits saturate, and others must fit."""
    type = common_type(run, is_number, input1)
    before, after = zero_point(run, input1_zp, type), zero_point(run, output_zp, type)

    def negated(x: Scalar) -> Scalar:
        if is_float(type):
            return derived(type, floats.negate(x.term), x)
        exact = after.term - (x.term - before.term)
        exact = clipped(exact, *integers.signed_range(x.width)) if x.width < 32 else exact
        return fitting(run, type, exact, x, before, after)

    return broadcast(run, [input1], negated)


# Comparing and choosing


def extreme(run: Run, is_largest: bool, nan_mode: str, a: Scalar, b: Scalar) -> Scalar:
    """Of two zeros either will do, so -0 is put below +0."""
    if not is_float(a.type):
        return combine(run, "maxsi" if is_largest else "minsi", a, b)
    name = ("fmax" if is_largest else "fmin") + ("num" if nan_mode == "IGNORE" else "")
    return derived(a.type, floats.apply(name, a.term, b.term), a, b)


def settled(run: Run, value: Scalar) -> Scalar:
    return rounded(run, value) if is_float(value.type) else value


@broadcasting("tosa.maximum", "tosa.minimum")
def maximum_or_minimum(
    run: Run, op: Operation, input1: Scalar, input2: Scalar, nan_mode: str
) -> Scalar:
    """A NaN wins under `PROPAGATE`, and loses under `IGNORE`."""
    common_type(run, is_number, input1, input2)
    return settled(run, extreme(run, op.name == "tosa.maximum", nan_mode, input1, input2))


@operator("tosa.clamp")
def clamp(run: Run, input: Tensor, min_val: Attribute, max_val: Attribute, nan_mode: str) -> Tensor:
    """Under `IGNORE` a NaN gives the lower bound. The bounds must be numbers, and in order."""
    if not (
        isinstance(min_val, IntegerAttr | FloatAttr)
        and isinstance(max_val, IntegerAttr | FloatAttr)
    ):
        raise refusal(run)
    low, high = literal(min_val), literal(max_val)
    if is_float(common_type(run, is_number, input, low, high)):
        is_ordered = floats.less(low.term, high.term) | floats.numerically_equal(
            low.term, high.term
        )
    else:
        is_ordered = low.term <= high.term
    expect(run, is_ordered, "the bounds are not in order")

    def clamped(x: Scalar) -> Scalar:
        if not is_float(x.type):
            return combine(run, "minsi", combine(run, "maxsi", x, low), high)
        inside = floats.apply("fmax", floats.apply("fmin", x.term, high.term), low.term)
        is_ignored = floats.is_nan(x.term) if nan_mode == "IGNORE" else FALSE
        return derived(x.type, ite(is_ignored, low.term, inside), x)

    return broadcast(run, [input], lambda x: settled(run, clamped(x)))


@broadcasting("tosa.equal", "tosa.greater", "tosa.greater_equal")
def compare(run: Run, op: Operation, input1: Scalar, input2: Scalar) -> Scalar:
    """False if an operand is NaN. The two zeros are equal."""
    is_allowed = is_number if op.name != "tosa.equal" else lambda t: is_float(t) or _has_bits(t)
    a, b = input1.term, input2.term
    if is_float(common_type(run, is_allowed, input1, input2)):
        same, above = floats.numerically_equal(a, b), floats.less(b, a)
        at_least = above | same
    else:
        same, above, at_least = a.eq(b), a > b, a >= b
    truth = {"tosa.equal": same, "tosa.greater": above, "tosa.greater_equal": at_least}[op.name]
    return truth_value(truth, input1, input2)


@broadcasting("tosa.select")
def select(run: Run, input1: Scalar, input2: Scalar, input3: Scalar) -> Scalar:
    """Poison in the arm not taken is ignored."""
    common_type(run, bool, input2, input3)
    return choose(input1.truth, input2, input3).poisoned(input1.poison)


# Bits


@broadcasting(*[f"tosa.{kind}_{name}" for kind in ("bitwise", "logical") for name in _BITWISE])
def bitwise(run: Run, op: Operation, input1: Scalar, input2: Scalar) -> Scalar:
    """Bit by bit."""
    common_type(run, _has_bits, input1, input2)
    return combine(run, _BITWISE[op.name.partition("_")[2]], input1, input2)


@broadcasting("tosa.bitwise_not", "tosa.logical_not")
def invert(run: Run, input1: Scalar) -> Scalar:
    """Flips each bit."""
    type = common_type(run, _has_bits, input1)
    return (
        truth_value(~input1.truth, input1)
        if type == I1
        else derived(type, -1 - input1.term, input1)
    )


@broadcasting("tosa.clz")
def clz(run: Run, input1: Scalar) -> Scalar:
    """The number of leading zeros."""
    type = common_type(run, is_integer, input1)
    zeros = [ite(input1.unsigned < 1 << bit, ONE, ZERO) for bit in range(input1.width)]
    return wrapped(run, type, total(zeros), input1)


@broadcasting("tosa.arithmetic_right_shift", "tosa.logical_left_shift", "tosa.logical_right_shift")
def shift(run: Run, op: Operation, input1: Scalar, input2: Scalar, round: bool = False) -> Scalar:
    """The amount must be below the width. `round` adds the last bit that is shifted out."""
    type = common_type(run, is_integer, input1, input2)
    width, amount = input1.width, input2.unsigned
    require(run, amount < width, "the shift is out of range", input2)
    if op.name == "tosa.logical_left_shift":
        exact = integers.shift_left(input1.term, amount, width)
    else:
        value = input1.unsigned if op.name == "tosa.logical_right_shift" else input1.term
        exact = integers.shift_right(value, amount, width)
    if round:
        exact += ite(amount > 0, integers.shift_right(input1.term, amount - 1, width) % 2, ZERO)
    return wrapped(run, type, exact, input1, input2)


# Functions of floats


@broadcasting("tosa.ceil", "tosa.floor")
def to_whole(run: Run, op: Operation, input1: Scalar) -> Scalar:
    """Rounds up, or down."""
    type = common_type(run, is_float, input1)
    whole = floats.apply(op.name.removeprefix("tosa."), input1.term)
    return rounded(run, derived(type, whole, input1))


@broadcasting("tosa.reciprocal", "tosa.rsqrt")
def reciprocal(run: Run, op: Operation, input1: Scalar) -> Scalar:
    """`1 / x` to one unit in the last place, or `1 / sqrt(x)` to two."""
    type, x, is_root = common_type(run, is_float, input1), input1.term, op.name == "tosa.rsqrt"
    y = floats.apply("fdiv", like(x, 1), floats.apply("sqrt", x) if is_root else x)
    return rounded(run, derived(type, y, input1), lambda: last_places(y, 1 + is_root))


@broadcasting("tosa.erf", "tosa.exp", "tosa.log", "tosa.tanh", aliases=_OPERAND)
def library_function(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """The function of the `math` dialect. The error of `exp` and `tanh` grows with the operand."""
    type, x = common_type(run, is_float, operand), operand.term
    y = floats.library(op.name.removeprefix("tosa."), x)
    errors = {
        "tosa.exp": lambda: last_places(y, 3, x),
        "tosa.tanh": lambda: plus(last_places(y, 4, x), last_places(like(x, 1), 0.5)),
    }
    error = errors.get(op.name, lambda: last_places(y, 5))
    return rounded(run, derived(type, y, operand), error)


@broadcasting("tosa.cos", "tosa.sin")
def sine_or_cosine(run: Run, op: Operation, input1: Scalar) -> Scalar:
    """The function of `math`, to half the digits of `|x|`, or of `1 + |x|` for `cos`."""
    type, x = common_type(run, is_float, input1), input1.term
    y = floats.library(op.name.removeprefix("tosa."), x)
    count = 2 ** (FORMATS[x.sort].mantissa_bits / 2)
    size, growth = (x, None) if op.name == "tosa.sin" else (like(x, 1), x)
    return rounded(run, derived(type, y, input1), lambda: last_places(size, count, growth))


@broadcasting("tosa.sigmoid")
def sigmoid(run: Run, input: Scalar) -> Scalar:
    """`1 / (1 + exp(-x))`."""
    type, x = common_type(run, is_float, input), input.term
    y = floats.apply("fdiv", like(x, 1), plus(floats.library("exp", floats.negate(x)), like(x, 1)))
    return rounded(run, derived(type, y, input), lambda: last_places(y, 2, x))


@broadcasting("tosa.pow")
def power(run: Run, input1: Scalar, input2: Scalar) -> Scalar:
    """Both operands must be finite, and the base positive, or 0 with a positive power."""
    type, x, n = common_type(run, is_float, input1, input2), input1.term, input2.term
    zero = like(x, 0)
    is_legal = floats.less(zero, x) | (floats.is_zero(x) & floats.less(zero, n))
    is_legal &= floats.is_finite(x) & floats.is_finite(n)
    require(run, is_legal, "the power is out of its domain", input1, input2)
    y = floats.library("powf", x, n)
    result = derived(type, y, input1, input2)
    return rounded(run, result, lambda: last_places(y, 2, times(floats.library("log", x), n)))
