"""Float terms, with the identities that hold exactly. All NaNs are equal; constants hold bits."""

import math
import sys
from fractions import Fraction
from typing import Any

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    Term,
    boolean,
    by_key,
    integer,
    make,
    walk,
)

COMMUTATIVE = frozenset({"fadd", "fmul", "fmax", "fmin", "fmaxnum", "fminnum", "feq"})


# The operations that make a NaN anew. The others move its bits, or change only its sign.
ARITHMETIC = frozenset(
    {"fadd", "fmul", "fdiv", "fmod", "fma", "sqrt", "fmax", "fmin", "fmaxnum", "fminnum"}
    | {"floor", "ceil", "trunc", "round", "roundeven"}
    | {"convert", "from_integer", "library", "relaxed", "jitter"}
)


def from_bits(bits: int, sort: str) -> Term:
    return make("const", sort, data=bits)


def canonical(constant: Term) -> Term:
    """The one constant that stands for all that equal this one."""
    is_nan = constant.sort in FORMATS and math.isnan(value_of(constant))
    return number(math.nan, constant.sort) if is_nan else constant


def number(value: float | int | Fraction, sort: str) -> Term:
    """Gives the usual NaN for any, since the sign of a Python NaN depends on the processor."""
    layout = FORMATS[sort]
    bits = layout.encode(value)
    return from_bits(layout.encode(math.nan) if math.isnan(layout.decode(bits)) else bits, sort)


def from_numpy(value: Any, sort: str) -> Term:
    """Like `number`, but a NaN keeps the bits that it would lose as a Python float."""
    if value != value and getattr(value, "nbytes", 0) * 8 == FORMATS[sort].width:
        return from_bits(int.from_bytes(value.tobytes(), sys.byteorder), sort)
    return number(float(value), sort)


def value_of(constant: Term) -> float:
    return FORMATS[constant.sort].decode(constant.data)


def node(op: str, sort: str, args: tuple[Term, ...], data: Any = None) -> Term:
    """Any float operation, by name. Constants are folded by the kernels that evaluate terms."""
    if op in COMMUTATIVE:
        args = tuple(sorted(args, key=by_key))
    simpler = _simplified(op, sort, args)
    if simpler is not None:
        return simpler
    lo, hi = 0, 0
    if sort == INT:
        lo, hi = data
    term = make(op, sort, args, data, lo, hi)
    # Compiled code finds an integer power by products, which round otherwise than `pow`.
    # It may use a licence too, if it does not see that the operands are constants.
    if all(arg.op == "const" for arg in args) and data != "powi" and op != "relaxed":
        return canonical(_folded(term)) if op in ARITHMETIC else _folded(term)
    return term


def _folded(term: Term) -> Term:
    # Loading NumPy on first use keeps start-up short.
    from mlir_prove.semantics.terms.folding import folded

    value = folded(term)
    if term.sort in FORMATS:
        return from_numpy(value, term.sort)
    return boolean(bool(value)) if term.sort == BOOL else integer(int(value))


def _simplified(op: str, sort: str, args: tuple[Term, ...]) -> Term | None:
    first = args[0]
    if op == "fneg" and first.op == "fneg":
        return first.args[0]
    if op == "fabs" and first.op in ("fneg", "fabs"):
        return absolute(first.args[0])
    if op in ("fmax", "fmin", "fmaxnum", "fminnum") and first is args[1]:
        return first
    if op in ("fmax", "fmin") and (bounded := _bounded_again(op, *args)) is not None:
        return bounded
    if op in ("flt", "feq") and first.op == "convert" == args[1].op:
        narrow = first.args[0], args[1].args[0]
        if narrow[0].sort == narrow[1].sort and holds_all(first.sort, narrow[0].sort):
            return node(op, sort, narrow)
    if op == "flt" and first is args[1]:
        return FALSE
    if op in ("fmul", "fdiv") and first.op == "fneg" == args[1].op:
        return node(op, sort, (first.args[0], args[1].args[0]))
    if op == "convert" and first.sort == sort:
        return first
    if op == "convert" and first.op == "convert" and holds_all(first.sort, first.args[0].sort):
        return convert(first.args[0], sort)
    if op in _NEUTRAL and FORMATS[sort].is_ieee:
        neutral = number(_NEUTRAL[op], sort)
        is_neutral = [arg.op == "const" and canonical(arg) is neutral for arg in args]
        if is_neutral[1]:
            return first
        if is_neutral[0] and op in COMMUTATIVE:
            return args[1]
    return None


_NEUTRAL = {
    "fadd": -0.0,
    "fmul": 1.0,
    "fdiv": 1.0,
    "fmax": -math.inf,
    "fmin": math.inf,
    "fmaxnum": math.nan,
    "fminnum": math.nan,
}


def _bounded_again(op: str, *args: Term) -> Term | None:
    """Clamping twice to one constant is clamping once, even if a branch decides on the first."""
    value, bound = args if args[1].op == "const" else args[::-1]
    if bound.op != "const":
        return None
    if value.op == op and bound in value.args:
        return value
    if value.op == "ite":
        arms = {term for term in walk([value], _is_choice) if term.sort == value.sort}
        leaves = [arm for arm in arms if arm.op != "ite"]
        if len(leaves) == 2 and any(leaf.op == op for leaf in leaves):
            first, second = [apply(op, leaf, bound) for leaf in leaves]
            return first if first is second else None
    return None


def _is_choice(term: Term) -> bool:
    return term.op == "ite" and term.sort != BOOL


def holds_all(wide: str, narrow: str) -> bool:
    """Whether every value of one type is a value of the other."""
    outer, inner = FORMATS[wide], FORMATS[narrow]
    spare_exponent_bits = 0 if inner.is_ieee else 1
    return (
        outer.is_ieee
        and outer.exponent_bits >= inner.exponent_bits + spare_exponent_bits
        and outer.mantissa_bits >= inner.mantissa_bits
    )


def apply(op: str, *args: Term) -> Term:
    """An operation whose result has the type of its operands."""
    return node(op, args[0].sort, args)


def negate(term: Term) -> Term:
    return apply("fneg", term)


def absolute(term: Term) -> Term:
    return apply("fabs", term)


def convert(term: Term, sort: str) -> Term:
    return node("convert", sort, (term,))


def from_integer(term: Term, sort: str) -> Term:
    return node("from_integer", sort, (term,))


def to_integer(term: Term, lo: int, hi: int) -> Term:
    """Rounds toward zero; gives 0 where the result is not in `lo..hi`."""
    return node("to_integer", INT, (term,), (lo, hi))


def to_bits(term: Term) -> Term:
    """The bits, as an unsigned integer. Every NaN gives those of the usual one."""
    return node("to_bits", INT, (term,), (0, (1 << FORMATS[term.sort].width) - 1))


def stored_bits(term: Term) -> Term:
    """Like `to_bits`, but tells NaNs apart, as only a concrete run can."""
    return node("stored_bits", INT, (term,), (0, (1 << FORMATS[term.sort].width) - 1))


def of_bits(term: Term, sort: str) -> Term:
    """The float that has the low bits of an integer."""
    return node("of_bits", sort, (term,))


def library(name: str, *args: Term) -> Term:
    """A function of the maths library. Proofs know nothing of it but its values at constants."""
    return node("library", args[0].sort, args, name)


def relaxed(term: Term, licence: str, *operands: Term) -> Term:
    """What an op with value-changing fastmath flags may give in place of `term`."""
    return node("relaxed", term.sort, (term, *operands), licence)


def rounding_error(term: Term, roundings: float) -> Term:
    """How far that many roundings can move a value of this size."""
    layout = FORMATS[term.sort]
    relative = apply("fmul", absolute(term), number(roundings / 2**layout.mantissa_bits, term.sort))
    return apply("fadd", relative, from_bits(1, term.sort))


def less(lhs: Term, rhs: Term) -> Term:
    return node("flt", BOOL, (lhs, rhs))


def numerically_equal(lhs: Term, rhs: Term) -> Term:
    return node("feq", BOOL, (lhs, rhs))


def is_nan(term: Term) -> Term:
    return ~numerically_equal(term, term)


def is_zero(term: Term) -> Term:
    return numerically_equal(term, number(0.0, term.sort))


def is_infinite(term: Term) -> Term:
    return numerically_equal(absolute(term), number(math.inf, term.sort))


def is_finite(term: Term) -> Term:
    return ~is_nan(term) & ~is_infinite(term)


def is_normal(term: Term) -> Term:
    smallest = from_bits(1 << FORMATS[term.sort].mantissa_bits, term.sort)
    return is_finite(term) & ~less(absolute(term), smallest)


def is_negative(term: Term) -> Term:
    """Has the sign bit, and is not NaN."""
    return node("is_negative", BOOL, (term,))
