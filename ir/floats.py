"""The bit patterns of MLIR's float types."""

import math
import re
import struct
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from mlir_prove.ir.types import ComplexType, FloatType

if TYPE_CHECKING:
    from fractions import Fraction

_NATIVE = {16: struct.Struct("<e"), 32: struct.Struct("<f"), 64: struct.Struct("<d")}
_NATIVE_EXPONENT_BITS = {16: 5, 32: 8, 64: 11}


@frozen
class FloatFormat:
    """`mantissa_bits` counts stored bits. A format that is not IEEE has no infinity."""

    exponent_bits: int
    mantissa_bits: int
    bias: int
    nan_pattern: Literal["ieee", "all ones", "negative zero"] = "ieee"

    @property
    def width(self) -> int:
        return 1 + self.exponent_bits + self.mantissa_bits

    @property
    def is_ieee(self) -> bool:
        return self.nan_pattern == "ieee"

    def encode(self, value: "float | int | Fraction") -> int:
        """Rounds once, to nearest even. Overflow gives infinity, or NaN where there is none."""
        if isinstance(value, float):
            negative = math.copysign(1, value) < 0
            if math.isnan(value):
                return self._nan(negative)
            if math.isinf(value):
                return self._overflow(negative)
            if native := self._native:
                try:
                    return int.from_bytes(native.pack(value), "little")
                except OverflowError:
                    return self._overflow(negative)
        else:
            negative = value < 0
        numerator, denominator = value.as_integer_ratio()
        magnitude = self._round(abs(numerator), denominator)
        if magnitude > self._largest:
            return self._overflow(negative)
        if magnitude == 0 and self.nan_pattern == "negative zero":
            return 0
        return magnitude | (self._sign if negative else 0)

    def decode(self, bits: int) -> float:
        magnitude = bits & (self._sign - 1)
        sign = -1.0 if bits & self._sign else 1.0
        if bits == self._sign and self.nan_pattern == "negative zero":
            return math.nan
        if magnitude > self._largest:
            infinite = self.is_ieee and magnitude == self._infinity
            return math.copysign(math.inf if infinite else math.nan, sign)
        exponent, mantissa = divmod(magnitude, 1 << self.mantissa_bits)
        if exponent:
            mantissa += 1 << self.mantissa_bits
        return sign * math.ldexp(mantissa, max(exponent, 1) - self.bias - self.mantissa_bits)

    def is_signalling_nan(self, bits: int) -> bool:
        return self.is_ieee and self._infinity < bits & (self._sign - 1) < self._nan(False)

    @property
    def _native(self) -> struct.Struct | None:
        is_native = _NATIVE_EXPONENT_BITS.get(self.width) == self.exponent_bits
        return _NATIVE[self.width] if is_native else None

    @property
    def _sign(self) -> int:
        return 1 << (self.exponent_bits + self.mantissa_bits)

    @property
    def _infinity(self) -> int:
        return self._sign - (1 << self.mantissa_bits)

    @property
    def _largest(self) -> int:
        if self.is_ieee:
            return self._infinity - 1
        return self._sign - (2 if self.nan_pattern == "all ones" else 1)

    def _nan(self, negative: bool) -> int:
        if self.nan_pattern == "negative zero":
            return self._sign
        quiet = self._infinity | 1 << (self.mantissa_bits - 1) if self.is_ieee else self._sign - 1
        return quiet | (self._sign if negative else 0)

    def _overflow(self, negative: bool) -> int:
        if self.is_ieee:
            return self._infinity | (self._sign if negative else 0)
        return self._nan(negative)

    def _round(self, numerator: int, denominator: int) -> int:
        """The bits of a non-negative ratio, as if the exponent had no upper end."""
        if numerator == 0:
            return 0
        exponent = numerator.bit_length() - denominator.bit_length()
        if numerator << max(-exponent, 0) < denominator << max(exponent, 0):
            exponent -= 1
        exponent = max(exponent, 1 - self.bias)
        shift = self.mantissa_bits - exponent
        denominator <<= max(-shift, 0)
        mantissa, rest = divmod(numerator << max(shift, 0), denominator)
        if 2 * rest + (mantissa & 1) > denominator:
            mantissa += 1
        # The leading one, and a carry out of the mantissa, add to the exponent field.
        return ((exponent + self.bias - 1) << self.mantissa_bits) + mantissa


FORMATS: dict[str, FloatFormat] = {
    "f16": FloatFormat(5, 10, 15),
    "bf16": FloatFormat(8, 7, 127),
    "f32": FloatFormat(8, 23, 127),
    "f64": FloatFormat(11, 52, 1023),
    "f8E5M2": FloatFormat(5, 2, 15),
    "f8E4M3": FloatFormat(4, 3, 7),
    "f8E3M4": FloatFormat(3, 4, 3),
    "f8E4M3FN": FloatFormat(4, 3, 7, "all ones"),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, "negative zero"),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, "negative zero"),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, "negative zero"),
}


def part_format(type: ComplexType) -> FloatFormat | None:
    """`None` unless the parts are floats that have infinities, as the ops' meanings need."""
    layout = FORMATS.get(type.element.name) if isinstance(type.element, FloatType) else None
    return layout if layout and layout.is_ieee else None


def part_bits(bits: int, type: ComplexType) -> tuple[int, int]:
    """The real part is the low half."""
    layout = part_format(type)
    assert layout is not None
    high, low = divmod(bits, 1 << layout.width)
    return low, high % (1 << layout.width)


def float_width(type: FloatType) -> int:
    """By its name, so that a type with no format here has one too."""
    return int(re.findall(r"\d+", type.name)[0])
