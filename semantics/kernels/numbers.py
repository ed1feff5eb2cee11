"""NumPy's types for ours, and conversions that round exactly once."""

from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.kernels.sorts import BOOL, INT

Array = NDArray[Any]

_NATIVE = {"f16": np.float16, "f32": np.float32, "f64": np.float64}


@cache
def float_dtype(sort: str) -> np.dtype[Any]:
    if sort in _NATIVE:
        return np.dtype(_NATIVE[sort])
    import ml_dtypes

    name = "bfloat16" if sort == "bf16" else f"float8_{sort[2:].lower()}"
    scalar: type[np.generic] = getattr(ml_dtypes, name)
    return np.dtype(scalar)


def is_wide(lo: int, hi: int) -> bool:
    return lo < -(2**63) or hi >= 2**63


def dtype_of(sort: str, lo: int = 0, hi: int = 0) -> np.dtype[Any]:
    """The smallest type that stores such values. Integers beyond 64 bits are Python's."""
    if sort == BOOL:
        return np.dtype(bool)
    if sort != INT:
        return float_dtype(sort)
    if is_wide(lo, hi):
        return np.dtype(object)
    return np.min_scalar_type(min(lo, -hi - 1))


def bits_dtype(sort: str) -> np.dtype[Any]:
    return np.dtype(f"<u{FORMATS[sort].width // 8}")


def from_bits(bits: Array, sort: str) -> Array:
    return np.asarray(bits).astype(bits_dtype(sort)).view(float_dtype(sort))


def low_64_bits(values: Array) -> Array:
    if values.dtype != object:
        return values
    return np.asarray((values + 2**63) % 2**64 - 2**63, dtype=object).astype(np.int64)


def from_parts(*parts: Array, sort: str) -> Array:
    """The bits of complex numbers, as signed integers with the real part in the low half."""
    width = FORMATS[sort].width
    wide = object if width == 64 else np.int64
    low, high = [np.asarray(part).view(bits_dtype(sort)) for part in parts]
    signed = high.view(f"<i{high.itemsize}")
    return np.asarray(low.astype(wide) + signed.astype(wide) * (1 << width), wide)


def part_of(values: Array, which: int, sort: str) -> Array:
    """Part 0 or 1 of the complex numbers that have these bits."""
    width = FORMATS[sort].width
    wide = values.astype(object if width == 64 else np.int64)
    return from_bits(low_64_bits(np.asarray(wide >> which * width, wide.dtype)), sort)


def rounded(values: Array, sort: str) -> Array:
    """Floats of any type as `sort`."""
    if sort in _NATIVE and values.dtype.type in _NATIVE.values():
        return values.astype(_NATIVE[sort], copy=False)
    if values.dtype != np.float64:
        return values.astype(np.float32).astype(float_dtype(sort))
    # ml_dtypes goes through f32. Rounding to odd first makes its second rounding harmless.
    near = values.astype(np.float32)
    return to_odd(near, values - near.astype(np.float64)).astype(float_dtype(sort))


def to_odd(near: Array, error: Array) -> Array:
    """Of `near` and its neighbour on the side of `error`, the one whose last bit is set."""
    near = np.asarray(near)
    is_even = near.view(f"<u{near.itemsize}") & 1 == 0
    neighbour = np.nextafter(near, np.copysign(np.inf, error).astype(near.dtype))
    return np.where(is_even & (error != 0) & np.isfinite(near), neighbour, near)


def from_exact(values: Array, sort: str) -> Array:
    """Python integers, fractions or floats as `sort`, one at a time."""
    bits = np.frompyfunc(FORMATS[sort].encode, 1, 1)(values)
    return from_bits(np.asarray(bits, dtype=object).astype(np.uint64), sort)


def from_integers(values: Array, sort: str) -> Array:
    if values.dtype == object or (values.size and max(-int(values.min()), values.max()) > 2**53):
        return from_exact(values.astype(object), sort)
    return rounded(values.astype(np.float64), sort)


def fused_multiply_add(a: Array, b: Array, c: Array, sort: str) -> Array:
    if sort == "f64":
        return from_exact(np.asarray(np.frompyfunc(_exact_fma, 3, 1)(a, b, c), dtype=object), sort)
    product, addend = a.astype(np.float64) * b.astype(np.float64), c.astype(np.float64)
    total = product + addend
    part = total - product
    return rounded(to_odd(total, (product - (total - part)) + (addend - part)), sort)


def _exact_fma(a: float, b: float, c: float) -> float | Fraction:
    if not (np.isfinite(a) and np.isfinite(b)) or a == 0 or b == 0:
        return float(a) * float(b) + float(c)
    return Fraction(a) * Fraction(b) + Fraction(c) if np.isfinite(c) else float(c)
