"""Scalar arithmetic that several dialects share."""

import math
from collections.abc import Callable

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.floats import FORMATS, FloatFormat
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import INDEX, FloatType, IndexType, IntegerType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.primitives import nans
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import comparisons, floats, integers
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.logic import equal, ite
from mlir_prove.semantics.terms.node import FALSE, Term, by_key, integer
from mlir_prove.semantics.values import Scalar, derived, width_of

_VALUE_CHANGING = frozenset({"reassoc", "contract", "arcp", "afn"})
_ALL_FASTMATH = _VALUE_CHANGING | {"nnan", "ninf", "nsz"}

# The bound on the error of a library function or a relaxed op, in units in the last place.
APPROXIMATION_ULPS = 4


def is_index(run: RunState, type: Type) -> bool:
    """Whether values of `type` may be counts, so that it pays to ask what is known of them.

    Beside lowered code that is so for the integer that `index` becomes. Both sides must ask alike,
    whatever the dialect of the op, or their terms would differ.
    """
    is_lowered = run.modelling.has_llvm and type == IntegerType(width_of(INDEX))
    return is_lowered or isinstance(type, IndexType)


def wrapped(run: RunState, type: Type, exact: Term, *operands: Scalar) -> Scalar:
    term = run.wrap_index(exact) if is_index(run, type) else integers.wrap(exact, width_of(type))
    return derived(type, term, *operands)


def as_unsigned(run: RunState, scalar: Scalar) -> Term:
    is_plain = is_index(run, scalar.type) and run.knows(scalar.term >= 0)
    return scalar.term if is_plain else scalar.unsigned


def truncates_into(number: Term, lo: int, hi: int) -> Term:
    """Whether a float, rounded toward zero, is an integer from `lo` to `hi`."""
    too_low = floats.less(floats.apply("trunc", number), floats.number(lo, number.sort))
    below_top = floats.less(number, floats.number(hi + 1, number.sort))
    return below_top & ~too_low & ~floats.is_infinite(number)


def fastmath_of(op: Operation) -> frozenset[str]:
    flags = op.flags("fastmathFlags" if op.name.startswith("llvm.") else "fastmath")
    if unknown := flags - _ALL_FASTMATH - {"fast"}:
        raise Unsupported(f"the fastmath flag '{min(unknown)}'")
    return _ALL_FASTMATH if "fast" in flags else flags


def either_zero(run: RunState, op: Operation, operand: Scalar, position: int = 0) -> Term:
    """An operand as `nsz` lets the op see it, for ops that make more than a zero of its sign."""
    number = operand.term
    if "nsz" not in fastmath_of(op) or floats.is_zero(number) is FALSE:
        return number
    is_negative = floats.is_negative(number)
    flips = run.choice(f"sign of zero operand {position} ", FALSE, is_negative, ~is_negative)
    return ite(flips & floats.is_zero(number), floats.negate(number), number)


def with_fastmath(run: RunState, op: Operation, result: Scalar, *operands: Scalar) -> Scalar:
    """`nnan` and `ninf` give poison, `nsz` frees a zero's sign, and the rest free the value."""
    flags = fastmath_of(op)
    if not flags:
        return result
    numbers = [x.term for x in (*operands, result) if isinstance(x.type, FloatType)]
    if "nnan" in flags:
        result = result.poisoned(any_of([floats.is_nan(number) for number in numbers]))
    if "ninf" in flags:
        result = result.poisoned(any_of([floats.is_infinite(number) for number in numbers]))
    if not isinstance(result.type, FloatType):
        return result
    term = result.term
    if "nsz" in flags:
        unlike = [~equal(floats.is_negative(term), floats.is_negative(n)) for n in numbers[:2]]
        flips = run.choice("sign of zero ", FALSE, unlike[0], unlike[-1])
        term = ite(flips & floats.is_zero(term), floats.negate(term), term)
    if licence := flags & _VALUE_CHANGING:
        run.notes.add("fastmath")
        name, given = counterpart(op.name), [operand.term for operand in operands]
        if name in ("arith.addf", "arith.mulf"):
            given.sort(key=by_key)
        term = run.relaxed(term, " ".join([name, *sorted(licence)]), *given)
        term = run.approximate(term, lambda: _relaxed_error(numbers, term.sort), is_fixed=False)
        term = run.unstable(term, lambda: any_of(map(_may_overflow, numbers)))
    return Scalar(result.type, term, result.poison)


def _may_overflow(number: Term) -> Term:
    """Whether it is so large that a product with its like, in some other order, is infinite."""
    return floats.is_infinite(floats.apply("fmul", number, number))


def _relaxed_error(numbers: list[Term], sort: str) -> Term:
    """Reassociation can lose the low bits of the largest number involved."""
    largest = floats.number(0.0, sort)
    for number in numbers:
        largest = floats.apply("fmax", largest, floats.absolute(floats.convert(number, sort)))
    return floats.rounding_error(largest, APPROXIMATION_ULPS)


def extreme_number(run: RunState, lhs: Term, rhs: Term, largest: bool) -> Term:
    """`maxnumf` or `minnumf`: drops a NaN, and may give either of two zeros."""

    def is_the_other(zero: Term) -> Term:
        return floats.is_negative(zero) if largest else ~floats.is_negative(zero)

    other = run.choice("extreme of zeros ", FALSE, is_the_other(lhs), is_the_other(rhs))
    usual, opposite = ("fmaxnum", "fmin") if largest else ("fminnum", "fmax")
    takes_other = other & floats.is_zero(lhs) & floats.is_zero(rhs)
    return ite(takes_other, floats.apply(opposite, lhs, rhs), floats.apply(usual, lhs, rhs))


def _unsigned_extreme(
    pick: Callable[[Term, Term], Term],
) -> Callable[[RunState, Scalar, Scalar], Term]:
    return lambda run, a, b: integers.wrap(pick(a.unsigned, b.unsigned), a.width)


# The ways to combine two values that reductions name, under arith's names for them.
_COMBINERS: dict[str, Callable[[RunState, Scalar, Scalar], Term]] = {
    "addf": lambda run, a, b: floats.apply("fadd", a.term, b.term),
    "mulf": lambda run, a, b: floats.apply("fmul", a.term, b.term),
    "maximumf": lambda run, a, b: floats.apply("fmax", a.term, b.term),
    "minimumf": lambda run, a, b: floats.apply("fmin", a.term, b.term),
    "maxnumf": lambda run, a, b: extreme_number(run, a.term, b.term, largest=True),
    "minnumf": lambda run, a, b: extreme_number(run, a.term, b.term, largest=False),
    "addi": lambda run, a, b: integers.wrap(a.term + b.term, a.width),
    "muli": lambda run, a, b: integers.wrap(a.term * b.term, a.width),
    "andi": lambda run, a, b: integers.bitwise("bit_and", a.term, b.term),
    "ori": lambda run, a, b: integers.bitwise("bit_or", a.term, b.term),
    "xori": lambda run, a, b: integers.bitwise("bit_xor", a.term, b.term),
    "maxsi": lambda run, a, b: comparisons.maximum(a.term, b.term),
    "minsi": lambda run, a, b: comparisons.minimum(a.term, b.term),
    "maxui": _unsigned_extreme(comparisons.maximum),
    "minui": _unsigned_extreme(comparisons.minimum),
}

# `arith::AtomicRMWKind`, as release 22 numbers it.
_ATOMIC_KINDS = {"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui"}


def atomic_kind(word: str) -> str:
    """A kind of atomic update, under arith's name for it."""
    return _ATOMIC_KINDS.get(word, word)


def combine(run: RunState, kind: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    if kind == "assign":
        return rhs
    if kind not in _COMBINERS or kind.endswith("f") != isinstance(lhs.type, FloatType):
        raise Unsupported(f"the reduction '{kind}' on this type")
    term = _COMBINERS[kind](run, lhs, rhs)
    return derived(lhs.type, nans.computed(run, term) if kind.endswith("f") else term, lhs, rhs)


def fused_multiply_add(run: RunState, a: Scalar, b: Scalar, c: Scalar) -> Scalar:
    return derived(a.type, nans.computed(run, floats.apply("fma", a.term, b.term, c.term)), a, b, c)


def _largest(layout: FloatFormat) -> float:
    if layout.is_ieee:
        return math.inf
    return layout.decode((1 << layout.width - 1) - (2 if layout.nan_pattern == "all ones" else 1))


def neutral(kind: str, type: Type) -> Scalar:
    """What a reduction starts from when it is given nothing."""
    if isinstance(type, FloatType):
        largest = _largest(FORMATS[type.name])
        numbers = {"addf": 0.0, "mulf": 1.0, "maximumf": -largest, "minimumf": largest}
        return Scalar(type, floats.number(numbers.get(kind, math.nan), type.name))
    lo, hi = integers.signed_range(width_of(type))
    number = {"muli": 1, "andi": -1, "minui": -1, "maxsi": lo, "minsi": hi}.get(kind, 0)
    return Scalar(type, integers.wrap(integer(number), width_of(type)))
