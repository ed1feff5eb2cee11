"""What each operation of the term language does to whole arrays."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.kernels import libm, numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.kernels.sorts import BOOL, INT

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_F64 = FORMATS["f64"]


class Kernel(NamedTuple):
    """An operation `op` with its parameter `data`. Its result has `sort`, and lies in `lo..hi`."""

    op: str
    data: Any
    sort: str
    lo: int
    hi: int
    operand_sort: str
    has_wide_operand: bool


def _extreme(largest: bool, drops_nan: bool) -> Callable[[Array, Array], Array]:
    def extreme(a: Array, b: Array) -> Array:
        ties = (a == b) & (np.signbit(a) != largest)
        takes_first = (a > b if largest else a < b) | ties | np.isnan(b if drops_nan else a)
        return np.where(takes_first, a, b)

    return extreme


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


def apply(kernel: Kernel, args: list[Array]) -> Array:
    """Integers come and go as int64, or as Python's where their bounds call for more."""
    op = kernel.op
    if op in ("and", "or"):
        connect, result = np.logical_and if op == "and" else np.logical_or, args[0]
        for arg in args[1:]:
            result = connect(result, arg)
        return np.asarray(result)
    if op in _SPECIAL:
        return np.asarray(_SPECIAL[op](kernel, *args))
    if kernel.sort == INT and (kernel.has_wide_operand or numbers.is_wide(kernel.lo, kernel.hi)):
        # A 0-d array of objects would decay to a Python integer, and then back to int64.
        wide = [np.atleast_1d(a if a.dtype == bool else a.astype(object)) for a in args]
        shape = np.broadcast_shapes(*[arg.shape for arg in args])
        return as_integers(_PLAIN[op](*wide).reshape(shape), kernel.lo, kernel.hi)
    result = np.asarray(_PLAIN[op](*args))
    if kernel.sort == BOOL:
        return result.astype(bool, copy=False)
    return (
        result
        if kernel.sort == INT
        else result.astype(numbers.float_dtype(kernel.sort), copy=False)
    )


def as_integers(values: Any, lo: int, hi: int) -> Array:
    dtype = object if numbers.is_wide(lo, hi) else np.int64
    return np.asarray(values, dtype=dtype)


def _library(kernel: Kernel, *args: Array) -> Array:
    return numbers.rounded(libm.apply(kernel.data, kernel.sort, *args), kernel.sort)


def _to_integer(kernel: Kernel, number: Array) -> Array:
    whole = np.trunc(number.astype(np.float64))
    lo, above = (_F64.decode(_F64.encode(bound)) for bound in (kernel.lo, kernel.hi + 1))
    whole = np.where(np.isfinite(whole) & (whole >= lo) & (whole < above), whole, 0)
    exact = np.frompyfunc(int, 1, 1)(whole) if kernel.hi >= 2**63 else whole
    return as_integers(exact, kernel.lo, kernel.hi)


def _to_bits(kernel: Kernel, number: Array) -> Array:
    sort = kernel.operand_sort
    bits = np.asarray(number).view(numbers.bits_dtype(sort))
    if kernel.op == "to_bits":
        bits = np.where(np.isnan(number), bits.dtype.type(FORMATS[sort].encode(math.nan)), bits)
    return bits.astype(object if kernel.hi >= 2**63 else np.int64)


def _jitter(kernel: Kernel, value: Array, error: Array, place: Array) -> Array:
    """Moves a value by its error: all up, all down, or as a hash of it and its `place` says.

    Values with a place move by a half to one and a half times that, so that no two cancel.
    """
    if kernel.data <= 2:
        return np.where(error == 0, value, value + (error if kernel.data == 1 else -error))
    scrambled = np.asarray(value).view(numbers.bits_dtype(kernel.sort)).astype(np.uint64)
    salt = numbers.low_64_bits(np.asarray(place)).astype(np.uint64) * _GOLDEN >> np.uint64(32)
    scrambled = (scrambled + salt + np.uint64(kernel.data)) * _GOLDEN
    share = np.where(place == 0, 1, 0.5 + (scrambled >> np.uint64(48)) / 2**16)
    step = (share * error).astype(error.dtype)
    goes_up = (scrambled >> np.uint64(32 + kernel.data)) & 1 == 1
    return np.where(error == 0, value, value + np.where(goes_up, step, -step))


_SPECIAL: dict[str, Callable[..., Array]] = {
    "convert": lambda kernel, x: numbers.rounded(x, kernel.sort),
    "from_integer": lambda kernel, x: numbers.from_integers(x, kernel.sort),
    "of_bits": lambda kernel, x: numbers.from_bits(numbers.low_64_bits(x), kernel.sort),
    "fma": lambda kernel, a, b, c: numbers.fused_multiply_add(a, b, c, kernel.sort),
    "to_integer": _to_integer,
    "to_bits": _to_bits,
    "stored_bits": _to_bits,
    "complex": lambda kernel, *parts: numbers.from_parts(*parts, sort=kernel.operand_sort),
    "part": lambda kernel, x: numbers.part_of(x, *kernel.data),
    "library": _library,
    "jitter": _jitter,
}
