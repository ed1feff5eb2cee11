"""What each operation of the term language does to whole arrays."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.kernels import libm, numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.node import BOOL, INT, Term

_F64 = FORMATS["f64"]


def _extreme(largest: bool, drops_nan: bool) -> Callable[[Array, Array], Array]:
    def kernel(a: Array, b: Array) -> Array:
        ties = (a == b) & (np.signbit(a) != largest)
        takes_first = (a > b if largest else a < b) | ties | np.isnan(b if drops_nan else a)
        return np.where(takes_first, a, b)

    return kernel


def _round_half_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.copysign(1, x).astype(x.dtype), whole)


def same(a: Array, b: Array) -> Array:
    if a.dtype == bool:
        return np.asarray(a == b)
    return np.asarray(((a == b) & (np.signbit(a) == np.signbit(b))) | (np.isnan(a) & np.isnan(b)))


_PLAIN: dict[str, Callable[..., Any]] = {
    "not": np.logical_not,
    "ite": np.where,
    "equal": same,
    "nonnegative": lambda x: x >= 0,
    "zero": lambda x: x == 0,
    "min": np.minimum,
    "bit_and": np.bitwise_and,
    "bit_or": np.bitwise_or,
    "bit_xor": np.bitwise_xor,
    "shift_left": np.left_shift,
    "shift_right": np.right_shift,
    "div": lambda a, b: np.where(b == 0, b, a // (b + (b == 0))),
    "mod": lambda a, b: np.where(b == 0, a, a % (b + (b == 0))),
    "fadd": np.add,
    "fmul": np.multiply,
    "fdiv": np.divide,
    "fmod": np.fmod,
    "fneg": np.negative,
    "fabs": np.abs,
    "fmax": _extreme(largest=True, drops_nan=False),
    "fmin": _extreme(largest=False, drops_nan=False),
    "fmaxnum": _extreme(largest=True, drops_nan=True),
    "fminnum": _extreme(largest=False, drops_nan=True),
    "flt": np.less,
    "feq": np.equal,
    "is_negative": lambda x: np.signbit(x) & ~np.isnan(x),
    "sqrt": np.sqrt,
    "floor": np.floor,
    "ceil": np.ceil,
    "trunc": np.trunc,
    "round": _round_half_away,
    "roundeven": np.rint,
    "relaxed": lambda x, *_: x,
}


def apply(term: Term, args: list[Array]) -> Array:
    """Integers come and go as int64, or as Python's where their bounds call for more."""
    op = term.op
    if op in ("and", "or"):
        connect, result = np.logical_and if op == "and" else np.logical_or, args[0]
        for arg in args[1:]:
            result = connect(result, arg)
        return np.asarray(result)
    if op in _SPECIAL:
        return np.asarray(_SPECIAL[op](term, *args))
    if term.sort == INT and any(numbers.is_wide(t.lo, t.hi) for t in (term, *term.args)):
        # A 0-d array of objects would decay to a Python integer, and then back to int64.
        wide = [np.atleast_1d(a if a.dtype == bool else a.astype(object)) for a in args]
        shape = np.broadcast_shapes(*[arg.shape for arg in args])
        return as_integers(term, _PLAIN[op](*wide).reshape(shape))
    result = np.asarray(_PLAIN[op](*args))
    if term.sort == BOOL:
        return result.astype(bool, copy=False)
    return result if term.sort == INT else result.astype(numbers.float_dtype(term.sort), copy=False)


def as_integers(term: Term, values: Any) -> Array:
    dtype = object if numbers.is_wide(term.lo, term.hi) else np.int64
    return np.asarray(values, dtype=dtype)


def _library(term: Term, *args: Array) -> Array:
    return numbers.rounded(libm.apply(term.data, term.sort, *args), term.sort)


def _to_integer(term: Term, number: Array) -> Array:
    whole = np.trunc(number.astype(np.float64))
    lo, above = (_F64.decode(_F64.encode(bound)) for bound in (term.lo, term.hi + 1))
    whole = np.where(np.isfinite(whole) & (whole >= lo) & (whole < above), whole, 0)
    return as_integers(term, np.frompyfunc(int, 1, 1)(whole) if term.hi >= 2**63 else whole)


def _to_bits(term: Term, number: Array) -> Array:
    sort = term.args[0].sort
    bits = np.asarray(number).view(numbers.bits_dtype(sort))
    if term.op == "to_bits":
        bits = np.where(np.isnan(number), bits.dtype.type(FORMATS[sort].encode(math.nan)), bits)
    return bits.astype(object if term.hi >= 2**63 else np.int64)


def _jitter(term: Term, value: Array, error: Array) -> Array:
    """Moves a value by its error: all up, all down, or as a hash of the value says."""
    scrambled = np.asarray(value).view(numbers.bits_dtype(term.sort)).astype(np.uint64)
    scrambled = (scrambled + np.uint64(term.data)) * np.uint64(0x9E3779B97F4A7C15)
    goes_up = (
        term.data == 1 if term.data <= 2 else (scrambled >> np.uint64(32 + term.data)) & 1 == 1
    )
    return np.where(error == 0, value, value + np.where(goes_up, error, -error))


_SPECIAL: dict[str, Callable[..., Array]] = {
    "convert": lambda term, x: numbers.rounded(x, term.sort),
    "from_integer": lambda term, x: numbers.from_integers(x, term.sort),
    "of_bits": lambda term, x: numbers.from_bits(numbers.low_64_bits(x), term.sort),
    "fma": lambda term, a, b, c: numbers.fused_multiply_add(a, b, c, term.sort),
    "to_integer": _to_integer,
    "to_bits": _to_bits,
    "stored_bits": _to_bits,
    "library": _library,
    "jitter": _jitter,
}
