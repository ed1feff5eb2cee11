"""Scalars as bits and as little-endian bytes."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ir.floats import FORMATS, FloatFormat
from ir.types import FloatType, IntegerType, Type
from semantics.terms import floats
from semantics.terms.integers import wrap
from semantics.terms.logic import any_of, equal, ite
from semantics.terms.node import FALSE, ZERO, Term, integer
from semantics.terms.polynomials import total
from semantics.values import Scalar, derived, width_of

if TYPE_CHECKING:
    from semantics.run import Run

_BYTE = IntegerType(8)


def bits_of(run: "Run", scalar: Scalar) -> Term:
    """An integer with the scalar's bits at its low end. Which bits a NaN has is left open."""
    number = scalar.term
    if not isinstance(scalar.type, FloatType):
        return number
    if number.op == "of_bits":
        return number.args[0]
    bits = floats.to_bits(number)
    if floats.is_nan(number) is FALSE:
        return bits
    return ite(floats.is_nan(number), _any_nan(run, FORMATS[number.sort]), bits)


def _any_nan(run: "Run", layout: FloatFormat) -> Term:
    """Any of a format's NaNs: the usual one if no choice is true, and all ones if each is."""

    def chosen(kind: str) -> Term:
        return run.choice(f"{kind} of NaN ", FALSE, FALSE, FALSE)

    def bit(at: int, is_set: Term) -> Term:
        return ite(is_set, integer(1 << at), ZERO)

    usual = integer(layout.encode(math.nan))
    if layout.nan_pattern == "negative zero":
        return usual
    is_negative = chosen("sign")
    signed = usual + bit(layout.width - 1, is_negative)
    if not layout.is_ieee:
        return signed
    quiet = layout.mantissa_bits - 1
    payload = [chosen(f"bit {at}") for at in range(quiet)]
    # With no payload, the quiet bit is all that tells a NaN from an infinity.
    signals = any_of(payload) & ~equal(chosen("kind"), is_negative)
    return signed + total(map(bit, range(quiet), payload)) - bit(quiet, signals)


def with_bits(bits: Term, type: Type) -> Term:
    wrapped = wrap(bits, width_of(type))
    return floats.of_bits(wrapped, type.name) if isinstance(type, FloatType) else wrapped


def to_bytes(run: "Run", scalar: Scalar) -> list[Scalar]:
    bits = bits_of(run, scalar)
    return [derived(_BYTE, wrap(bits // (1 << at), 8), scalar) for at in range(0, scalar.width, 8)]


def from_bytes(parts: Sequence[Scalar], type: Type) -> Scalar:
    bits = total([part.unsigned * (1 << 8 * number) for number, part in enumerate(parts)])
    return derived(type, with_bits(bits, type), *parts)
