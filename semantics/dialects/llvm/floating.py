"""Float instructions and intrinsics. Their fastmath flags mean what arith's do."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects import math
from mlir_prove.semantics.dialects.arith import floating as arith
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, TRUE
from mlir_prove.semantics.values import Scalar, truth_value

_FLAGS = "fastmathFlags"
_ARITHMETIC = {
    "llvm.fadd": arith.add_or_multiply,
    "llvm.fmul": arith.add_or_multiply,
    "llvm.fsub": arith.subf,
    "llvm.fdiv": arith.divf,
}

# The bits of a test of `is.fpclass`. Those of a class of numbers are for its negative half first.
_NANS = 0b11
_INFINITE, _NORMAL, _SUBNORMAL, _ZERO = (2, 9), (3, 8), (4, 7), (5, 6)
_FINITE = 0b01_1111_1000


def _intrinsics(names: str) -> list[str]:
    return [f"llvm.intr.{name}" for name in names.split()]


@elementwise(*_ARITHMETIC, reads=_FLAGS)
def arithmetic(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The exact result, rounded once."""
    return _ARITHMETIC[op.name](run, op, lhs, rhs)


@elementwise("llvm.frem", reads=_FLAGS)
def frem(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """`arith.remf`."""
    return arith.remf(run, op, lhs, rhs)


@elementwise("llvm.fneg", reads=_FLAGS)
def fneg(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Flips the sign."""
    return arith.negf(run, op, operand)


@elementwise("llvm.fcmp", reads=_FLAGS)
def fcmp(run: Run, op: Operation, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    """`arith.cmpf`."""
    return arith.cmpf(run, op, predicate.removeprefix("_"), lhs, rhs)


@elementwise(*_intrinsics("maximum minimum maxnum minnum"), reads=_FLAGS)
def extreme(run: Run, op: Operation, a: Scalar, b: Scalar) -> Scalar:
    """`maximum` keeps a NaN and puts -0 below +0. `maxnum` drops a NaN and gives either zero."""
    return arith.extreme(run, op, a, b)


@elementwise(
    *_intrinsics("acos asin atan atan2 cos cosh exp exp2 log log10 log2 pow sin sinh tan tanh"),
    reads=_FLAGS,
)
def library_function(run: Run, op: Operation, operands: Sequence[Scalar]) -> Scalar:
    """The same fixed function as in `math`."""
    return math.library_function(run, op, operands)


@elementwise("llvm.intr.powi", reads=_FLAGS)
def powi(run: Run, op: Operation, val: Scalar, power: Scalar) -> Scalar:
    """`math.fpowi`, with one power for all lanes."""
    return math.fpowi(run, op, val, power)


@elementwise(*_intrinsics("ceil floor fma round roundeven sqrt trunc"), reads=_FLAGS)
def exactly_rounded(run: Run, op: Operation, operands: Sequence[Scalar]) -> Scalar:
    """As IEEE 754 defines it. `round` takes halves away from zero."""
    return math.exactly_rounded(run, op, operands)


@elementwise("llvm.intr.fmuladd", reads=_FLAGS)
def fmuladd(run: Run, op: Operation, a: Scalar, b: Scalar, c: Scalar) -> Scalar:
    """`a * b + c`. Each execution may round the product, or not."""
    fused = floats.apply("fma", a.term, b.term, c.term)
    apart = floats.apply("fadd", floats.apply("fmul", a.term, b.term), c.term)
    rounds = run.choice("rounded product ", FALSE, TRUE, FALSE)
    return arith.computed(run, op, ite(rounds, apart, fused), a, b, c)


@elementwise("llvm.intr.fabs", reads=_FLAGS, aliases={"operand": "in"})
def fabs(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Clears the sign."""
    return math.absf(run, op, operand)


@elementwise("llvm.intr.copysign", reads=_FLAGS)
def copysign(run: Run, op: Operation, a: Scalar, b: Scalar) -> Scalar:
    """The first operand with the sign bit of the second."""
    return math.copysign(run, op, a, b)


@elementwise("llvm.intr.is.fpclass", aliases={"operand": "in", "test": "bit"})
def is_fpclass(run: Run, operand: Scalar, test: int) -> Scalar:
    """Whether the number is in one of the classes. The two kinds of NaN must go together."""
    if test & _NANS not in (0, _NANS):
        raise Unsupported("a test that tells a quiet NaN from a signalling one")
    if not 0 <= test < 1 << 10:
        raise Unsupported("a test for an unknown class of floats")
    x = operand.term
    found = [floats.is_nan(x)] if test & _NANS else []
    if test & _FINITE == _FINITE:
        # Taken whole, this is the term of `math.isfinite`.
        found.append(floats.is_finite(x))
        test &= ~_FINITE
    classes = {
        _INFINITE: floats.is_infinite(x),
        _NORMAL: floats.is_normal(x),
        _SUBNORMAL: floats.is_finite(x) & ~floats.is_normal(x) & ~floats.is_zero(x),
        _ZERO: floats.is_zero(x),
    }
    for bits, is_of_class in classes.items():
        halves = [TRUE if test >> bit & 1 else FALSE for bit in bits]
        found.append(is_of_class & ite(floats.is_negative(x), *halves))
    return truth_value(any_of(found), operand)
