"""The math dialect."""

from collections.abc import Sequence

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects.arith.floating import computed, moved
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import (
    APPROXIMATION_ULPS,
    either_zero,
    with_fastmath,
    wrapped,
)
from mlir_prove.semantics.primitives.nans import has_sign_bit
from mlir_prove.semantics.terms import comparisons, floats, integers
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ONE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Scalar, truth_value

_LIBRARY = (
    *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh"),
    *("erf", "erfc", "exp", "exp2", "expm1", "log", "log10", "log1p", "log2", "powf"),
    *("sin", "sinh", "tan", "tanh"),
)


def _function(op: Operation) -> str:
    return counterpart(op.name).removeprefix("math.")


def approximated(run: Run, value: Term) -> Term:
    run.notes.add("library")
    return run.approximate(value, lambda: floats.rounding_error(value, APPROXIMATION_ULPS))


@elementwise(*[f"math.{name}" for name in _LIBRARY], reads="fastmath")
def library_function(run: Run, op: Operation, operands: Sequence[Scalar]) -> Scalar:
    """A fixed function, which proofs know only at constants, and tests to a few last places."""
    name, numbers = _function(op), [x.term for x in operands]
    if name in ("atan2", "powf"):
        numbers = [either_zero(run, op, x, position) for position, x in enumerate(operands)]
    value = floats.library(name, *numbers)
    return computed(run, op, approximated(run, value), *operands)


@elementwise("math.sincos", reads="fastmath")
def sincos(run: Run, op: Operation, operand: Scalar) -> list[Scalar]:
    """`math.sin` and `math.cos`."""
    values = [floats.library(name, operand.term) for name in ("sin", "cos")]
    return [computed(run, op, approximated(run, value), operand) for value in values]


@elementwise("math.fpowi", reads="fastmath")
def fpowi(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """A library function of a float and a signed integer."""
    # An f64 cannot tell whether a large power is odd, so the sign is found apart.
    size = floats.library("powi", floats.absolute(lhs.term), floats.from_integer(rhs.term, "f64"))
    if not run.is_replaying:
        # Nor can it tell large powers apart.
        is_exact = (rhs.term <= 2**53) & (rhs.term >= -(2**53))
        size = ite(is_exact, size, floats.relaxed(size, "large power", size, rhs.term))
    is_negative = floats.is_negative(either_zero(run, op, lhs)) & (rhs.term % 2).eq(1)
    value = ite(is_negative, floats.negate(size), size)
    return computed(run, op, approximated(run, value), lhs, rhs)


@elementwise("math.rsqrt", reads="fastmath")
def rsqrt(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """`1 / sqrt(x)`, which tests take to a few last places."""
    one = floats.number(1.0, operand.term.sort)
    value = floats.apply("fdiv", one, floats.apply("sqrt", either_zero(run, op, operand)))
    return computed(run, op, approximated(run, value), operand)


@elementwise(
    *[f"math.{n}" for n in ("ceil", "floor", "fma", "round", "roundeven", "sqrt", "trunc")],
    reads="fastmath",
)
def exactly_rounded(run: Run, op: Operation, operands: Sequence[Scalar]) -> Scalar:
    """As IEEE 754 defines it. `round` takes halves away from zero."""
    value = floats.apply(_function(op), *[x.term for x in operands])
    return computed(run, op, value, *operands)


@elementwise("math.absf", reads="fastmath")
def absf(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Clears the sign."""
    return moved(run, op, floats.absolute(operand.term), operand)


@elementwise("math.copysign", reads="fastmath")
def copysign(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The first operand with the sign bit of the second."""
    negative = has_sign_bit(run, either_zero(run, op, rhs))
    magnitude = floats.absolute(lhs.term)
    return moved(run, op, ite(negative, floats.negate(magnitude), magnitude), lhs, rhs)


@elementwise("math.clampf", reads="fastmath", aliases={"low": "min", "high": "max"})
def clampf(run: Run, op: Operation, value: Scalar, low: Scalar, high: Scalar) -> Scalar:
    """`maximumf(minimumf(value, high), low)`; poison if `low > high`."""
    clamped = floats.apply("fmax", floats.apply("fmin", value.term, high.term), low.term)
    return computed(run, op, clamped, value, low, high).poisoned(floats.less(high.term, low.term))


@elementwise("math.isnan", "math.isinf", "math.isfinite", "math.isnormal", reads="fastmath")
def classify(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Whether the number is of that class."""
    truth = {
        "math.isnan": floats.is_nan,
        "math.isinf": floats.is_infinite,
        "math.isfinite": floats.is_finite,
        "math.isnormal": floats.is_normal,
    }[op.name](operand.term)
    return with_fastmath(run, op, truth_value(truth, operand), operand)


@elementwise("math.absi")
def absi(run: Run, operand: Scalar) -> Scalar:
    """The smallest integer is its own absolute value."""
    return wrapped(run, operand.type, comparisons.maximum(operand.term, -operand.term), operand)


@elementwise("math.ctlz", "math.cttz", "math.ctpop")
def count_bits(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Leading zeros, trailing zeros, or set bits. Zero has as many zeros as its width."""
    bits, powers = operand.unsigned, [1 << bit for bit in range(operand.width)]
    if (name := _function(op)) == "ctpop":
        count = total([bits // power % 2 for power in powers])
    else:
        zeros = [bits < p if name == "ctlz" else (bits % (2 * p)).eq(0) for p in powers]
        count = total([ite(is_zero, ONE, ZERO) for is_zero in zeros])
    return wrapped(run, operand.type, count, operand)


@elementwise("math.ipowi", aliases={"base": "lhs", "power": "rhs"})
def ipowi(run: Run, base: Scalar, power: Scalar) -> Scalar:
    """Wraps. A negative power rounds toward zero, and is undefined for a zero base."""
    may_divide_by_zero = (base.poison | base.term.eq(0)) & (power.poison | (power.term < 0))
    run.undefined_unless(~may_divide_by_zero, "zero is raised to a negative power")
    result, square = ONE, base.term
    for bit in range(min(max(power.term.hi, 0).bit_length(), base.width)):
        is_set = (power.term // (1 << bit) % 2).eq(1)
        result = ite(is_set, integers.wrap(result * square, base.width), result)
        square = integers.wrap(square * square, base.width)
    sign = ite((power.term % 2).eq(0), ONE, base.term)
    inverse = ite(base.term.eq(1) | base.term.eq(-1), sign, ZERO)
    return wrapped(run, base.type, ite(power.term < 0, inverse, result), base, power)
