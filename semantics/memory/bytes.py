"""Scalars as bits and as little-endian bytes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ir.floats import FORMATS
from ir.types import FloatType, IntegerType, Type
from semantics.terms import floats
from semantics.terms.integers import wrap
from semantics.terms.logic import ite
from semantics.terms.node import FALSE, ONE, ZERO, Term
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
    if not FORMATS[number.sort].is_ieee or floats.is_nan(number) is FALSE:
        return bits
    sign = ite(run.choice("sign of NaN ", FALSE, FALSE, FALSE), ONE, ZERO) * (1 << scalar.width - 1)
    payload = ite(run.choice("payload of NaN ", FALSE, FALSE, FALSE), ONE, ZERO)
    return ite(floats.is_nan(number), bits + sign + payload, bits)


def with_bits(bits: Term, type: Type) -> Term:
    wrapped = wrap(bits, width_of(type))
    return floats.of_bits(wrapped, type.name) if isinstance(type, FloatType) else wrapped


def to_bytes(run: "Run", scalar: Scalar) -> list[Scalar]:
    bits = bits_of(run, scalar)
    return [derived(_BYTE, wrap(bits // (1 << at), 8), scalar) for at in range(0, scalar.width, 8)]


def from_bytes(parts: Sequence[Scalar], type: Type) -> Scalar:
    bits = total([part.unsigned * (1 << 8 * number) for number, part in enumerate(parts)])
    return derived(type, with_bits(bits, type), *parts)
