"""Float arithmetic: IEEE 754, rounding to nearest even."""

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import nans
from mlir_prove.semantics.primitives.arithmetic import combine, either_zero, with_fastmath
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import Scalar, derived, truth_value

# Each unordered predicate is the negation of an ordered one.
_OPPOSITES = {
    "ueq": "one",
    "ugt": "ole",
    "uge": "olt",
    "ult": "oge",
    "ule": "ogt",
    "une": "oeq",
    "uno": "ord",
}


def moved(run: Run, op: Operation, term: Term, *operands: Scalar) -> Scalar:
    """The result of an op that changes only a sign, and so keeps the rest of a NaN."""
    return with_fastmath(run, op, derived(operands[0].type, term, *operands), *operands)


def computed(run: Run, op: Operation, term: Term, *operands: Scalar) -> Scalar:
    return moved(run, op, nans.computed(run, term), *operands)


def combined(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    kind = counterpart(op.name).removeprefix("arith.")
    return with_fastmath(run, op, combine(run, kind, lhs, rhs), lhs, rhs)


@elementwise("arith.addf", "arith.mulf", reads="fastmath")
def add_or_multiply(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The exact result, rounded once."""
    return combined(run, op, lhs, rhs)


@elementwise("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf", reads="fastmath")
def extreme(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """`maximumf` keeps a NaN and puts -0 below +0. `maxnumf` drops a NaN and gives either zero."""
    return combined(run, op, lhs, rhs)


@elementwise("arith.subf", reads="fastmath")
def subf(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The exact difference, rounded once."""
    return computed(run, op, floats.apply("fadd", lhs.term, floats.negate(rhs.term)), lhs, rhs)


@elementwise("arith.divf", reads="fastmath")
def divf(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The exact quotient, rounded once."""
    quotient = floats.apply("fdiv", lhs.term, either_zero(run, op, rhs))
    return computed(run, op, quotient, lhs, rhs)


@elementwise("arith.remf", reads="fastmath")
def remf(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """C's `fmod`: the remainder has the sign of the dividend."""
    return computed(run, op, floats.apply("fmod", lhs.term, rhs.term), lhs, rhs)


@elementwise("arith.negf", reads="fastmath")
def negf(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Flips the sign."""
    return moved(run, op, floats.negate(operand.term), operand)


@elementwise("arith.cmpf", reads="fastmath")
def cmpf(run: Run, op: Operation, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    """An ordered predicate is false if an operand is NaN, and an unordered one true."""
    a, b = lhs.term, rhs.term
    same, below, above = floats.numerically_equal(a, b), floats.less(a, b), floats.less(b, a)
    neither_nan = ~floats.is_nan(a) & ~floats.is_nan(b)
    ordered = {
        "oeq": same,
        "ogt": above,
        "oge": above | same,
        "olt": below,
        "ole": below | same,
        "one": below | above,
        "ord": neither_nan,
    }
    unordered = {word: ~ordered[opposite] for word, opposite in _OPPOSITES.items()}
    truth = {"false": FALSE, **ordered, **unordered, "true": TRUE}[predicate]
    return with_fastmath(run, op, truth_value(truth, lhs, rhs), lhs, rhs)
