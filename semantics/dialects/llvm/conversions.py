"""Conversions between numbers, and between vectors of them."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import VectorType
from mlir_prove.semantics.dialects.arith import casts as arith
from mlir_prove.semantics.dialects.arith.integer import NO_FLAGS
from mlir_prove.semantics.dialects.vector.bits import relaned
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import elementwise, meaning, on_elements
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.node import ONE, ZERO
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor, element_of, width_of


@elementwise("llvm.sext", "llvm.trunc")
def signed_cast(
    run: Run, op: Operation, arg: Scalar, overflow_flags: frozenset[str] | None = None
) -> Scalar:
    """Extends the sign, or keeps the low bits; poison if that breaks `nsw` or `nuw`."""
    return arith.signed_cast(run, op, arg, overflow_flags or NO_FLAGS)


@elementwise("llvm.zext")
def zext(run: Run, op: Operation, arg: Scalar, non_neg: bool) -> Scalar:
    """Extends with zeros; poison if the operand breaks `nneg`."""
    result = arith.unsigned_cast(run, op, arg)
    return result.poisoned(arg.term < 0) if non_neg else result


@elementwise("llvm.fpext", "llvm.fptrunc")
def float_cast(run: Run, op: Operation, arg: Scalar) -> Scalar:
    """Rounds to nearest even."""
    return arith.float_cast(run, op, arg)


@elementwise("llvm.intr.experimental.constrained.fptrunc")
def constrained_cast(
    run: Run, op: Operation, arg_0: Scalar, roundingmode: str, fp_exception_behavior: str
) -> Scalar:
    """`fptrunc`, if it rounds to nearest even and ignores exceptions."""
    if (roundingmode, fp_exception_behavior) != ("tonearest", "ignore"):
        raise Unsupported("a float environment other than the default one")
    return arith.float_cast(run, op, arg_0)


@elementwise("llvm.sitofp", "llvm.uitofp")
def to_float(run: Run, op: Operation, arg: Scalar, non_neg: bool = False) -> Scalar:
    """Rounds to nearest even; poison if the operand breaks `nneg`."""
    result = arith.to_float(run, op, arg)
    return result.poisoned(arg.term < 0) if non_neg else result


@elementwise("llvm.fptosi", "llvm.fptoui")
def to_integer(run: Run, op: Operation, arg: Scalar) -> Scalar:
    """Rounds toward zero; poison if the result does not fit."""
    return arith.to_integer(run, op, arg)


@meaning("llvm.bitcast")
def bitcast(run: Run, op: Operation, arg: Scalar | Tensor) -> AnyValue:
    """The same bits as another type, the first lane lowest. Poison if any of a lane's are."""
    before, after = op.operands[0].type, op.results[0].type
    if before == after:
        return arg
    keeps_lanes = width_of(element_of(before)) == width_of(element_of(after))
    if keeps_lanes and isinstance(before, VectorType) == isinstance(after, VectorType):
        result: AnyValue = on_elements(run, op, arith.bitcast, [arg])
        return result
    lanes = arg if isinstance(arg, Tensor) else run.tabulate([ONE], lambda _: arg)
    if isinstance(after, VectorType):
        return relaned(run, lanes, after)
    return relaned(run, lanes, VectorType((1,), after))[[ZERO]]
