"""Scalars as bits and as little-endian bytes."""

from collections.abc import Sequence

from mlir_prove.ir.types import ComplexType, FloatType, IntegerType, Type
from mlir_prove.semantics.primitives.nans import float_bits
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import complexes, floats
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Scalar, derived, parts_of, width_of

_BYTE = IntegerType(8)


def bits_of(run: RunState, scalar: Scalar) -> Term:
    """An integer with the scalar's bits at its low end."""
    if isinstance(scalar.type, ComplexType):
        low, high = [bits_of(run, part) for part in parts_of(scalar)]
        unit = 1 << scalar.width // 2
        return low % unit + high * unit
    return float_bits(run, scalar.term) if isinstance(scalar.type, FloatType) else scalar.term


def with_bits(bits: Term, type: Type) -> Term:
    if isinstance(type, ComplexType):
        halves = bits, bits // (1 << width_of(type.element))
        return complexes.join(*[with_bits(half, type.element) for half in halves])
    wrapped = wrap(bits, width_of(type))
    return floats.of_bits(wrapped, type.name) if isinstance(type, FloatType) else wrapped


def to_bytes(run: RunState, scalar: Scalar) -> list[Scalar]:
    if isinstance(scalar.type, ComplexType):
        return [byte for part in parts_of(scalar) for byte in to_bytes(run, part)]
    any_nan_will_do = isinstance(scalar.type, FloatType) and not run.shows_nan_bits
    bits = floats.to_bits(scalar.term) if any_nan_will_do else bits_of(run, scalar)
    return [derived(_BYTE, wrap(bits // (1 << at), 8), scalar) for at in range(0, scalar.width, 8)]


def from_bytes(parts: Sequence[Scalar], type: Type) -> Scalar:
    bits = total([part.unsigned * (1 << 8 * number) for number, part in enumerate(parts)])
    return derived(type, with_bits(bits, type), *parts)
