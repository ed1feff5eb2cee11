"""Conversions between scalar types."""

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FloatType, MemRefType, Type
from mlir_prove.semantics.dialects.arith.integer import NO_FLAGS, overflowing
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.bytes import bits_of, with_bits
from mlir_prove.semantics.primitives import nans
from mlir_prove.semantics.primitives.arithmetic import (
    as_unsigned,
    truncates_into,
    with_fastmath,
    wrapped,
)
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.values import Scalar, derived, domain_of, element_of, width_of

_OPERAND = {"operand": "in input source"}


def _result_type(op: Operation) -> Type:
    if isinstance(op.results[0].type, MemRefType):
        raise Unsupported(f"op '{op.name}' on memrefs")
    return element_of(op.results[0].type)


@elementwise("arith.extsi", "arith.trunci", "arith.index_cast", "index.casts", aliases=_OPERAND)
def signed_cast(
    run: Run, op: Operation, operand: Scalar, overflow_flags: frozenset[str] = NO_FLAGS
) -> Scalar:
    """Extends the sign, or keeps the low bits; poison if that breaks `nsw` or `nuw`."""
    result = wrapped(run, _result_type(op), operand.term, operand)
    return overflowing(run, overflow_flags, result, operand.term, operand.unsigned)


@elementwise("arith.extui", "arith.index_castui", "index.castu", aliases=_OPERAND)
def unsigned_cast(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Extends with zeros, or keeps the low bits."""
    return wrapped(run, _result_type(op), as_unsigned(run, operand), operand)


@elementwise("arith.extf", "arith.truncf", reads="fastmath", aliases=_OPERAND)
def float_cast(run: Run, op: Operation, operand: Scalar, roundingmode: str | None = None) -> Scalar:
    """Rounds to nearest even."""
    if roundingmode not in (None, "to_nearest_even"):
        raise Unsupported("a rounding mode other than to_nearest_even")
    type = _result_type(op)
    number = nans.computed(run, floats.convert(operand.term, domain_of(type)[0]))
    return with_fastmath(run, op, derived(type, number, operand), operand)


@elementwise("arith.sitofp", "arith.uitofp", aliases=_OPERAND)
def to_float(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Rounds to nearest even."""
    type, is_signed = _result_type(op), counterpart(op.name) == "arith.sitofp"
    whole = operand.term if is_signed else operand.unsigned
    return derived(type, floats.from_integer(whole, domain_of(type)[0]), operand)


@elementwise("arith.fptosi", "arith.fptoui", aliases=_OPERAND)
def to_integer(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """Rounds toward zero; poison if the result does not fit."""
    type, number = _result_type(op), operand.term
    is_signed, width = counterpart(op.name) == "arith.fptosi", width_of(type)
    lo, hi = integers.signed_range(width) if is_signed else (0, (1 << width) - 1)
    if not FORMATS[number.sort].is_ieee:
        number = floats.convert(number, "f32")
    result = wrapped(run, type, floats.to_integer(number, lo, hi), operand)
    return result.poisoned(~truncates_into(number, lo, hi))


@elementwise("arith.bitcast", "tensor.bitcast", aliases=_OPERAND)
def bitcast(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """The same bits as another type. A NaN that arithmetic made may have any."""
    type = _result_type(op)
    if type == operand.type or not any(isinstance(t, FloatType) for t in (type, operand.type)):
        return derived(type, operand.term, operand)
    return derived(type, with_bits(bits_of(run, operand), type), operand)
