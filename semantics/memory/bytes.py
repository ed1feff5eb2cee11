"""Scalars as bits and as little-endian bytes."""

from collections.abc import Sequence

from mlir_prove.ir.types import FloatType, IntegerType, Type
from mlir_prove.semantics.primitives.nans import float_bits
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Scalar, derived, width_of

_BYTE = IntegerType(8)


def bits_of(run: RunState, scalar: Scalar) -> Term:
    """An integer with the scalar's bits at its low end."""
    return float_bits(run, scalar.term) if isinstance(scalar.type, FloatType) else scalar.term


def with_bits(bits: Term, type: Type) -> Term:
    wrapped = wrap(bits, width_of(type))
    return floats.of_bits(wrapped, type.name) if isinstance(type, FloatType) else wrapped


def to_bytes(run: RunState, scalar: Scalar) -> list[Scalar]:
    any_nan_will_do = isinstance(scalar.type, FloatType) and not run.program.shows_nan_bits
    bits = floats.to_bits(scalar.term) if any_nan_will_do else bits_of(run, scalar)
    return [derived(_BYTE, wrap(bits // (1 << at), 8), scalar) for at in range(0, scalar.width, 8)]


def from_bytes(parts: Sequence[Scalar], type: Type) -> Scalar:
    bits = total([part.unsigned * (1 << 8 * number) for number, part in enumerate(parts)])
    return derived(type, with_bits(bits, type), *parts)
