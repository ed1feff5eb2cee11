"""Integer instructions and intrinsics: those of arith and math, with more flags."""

import operator
from typing import Any

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects import math
from mlir_prove.semantics.dialects.arith import integer as arith
from mlir_prove.semantics.dialects.llvm.pointers import as_number
from mlir_prove.semantics.interpreter.registry import elementwise, meaning, on_elements
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered.places import is_in_lockstep, may_ask_more
from mlir_prove.semantics.primitives.arithmetic import combine
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.integers import signed_range
from mlir_prove.semantics.values import Scalar, derived
from mlir_prove.semantics.values.pointers import Pointer, Pointers

_FLAGGED = {
    "llvm.add": arith.addi,
    "llvm.sub": arith.subi,
    "llvm.mul": arith.muli,
    "llvm.shl": arith.shli,
}
_EXACT: dict[str, arith.Binary] = {"llvm.add": operator.add, "llvm.mul": operator.mul}
_OPERAND = {"operand": "in"}


@elementwise(*_FLAGGED)
def wrapping(
    run: Run, op: Operation, lhs: Scalar, rhs: Scalar, overflow_flags: frozenset[str] | None
) -> Scalar:
    """Wraps; poison if that breaks `nsw` or `nuw`, or on a shift by the width or more."""
    if may_ask_more(run) and op in run.program.flow.index_sums:
        return _part_of_index(run, op, lhs, rhs, bool(overflow_flags))
    if is_in_lockstep(run) and op in run.program.flow.index_sums:
        return _unaided(op, lhs, rhs, bool(overflow_flags))
    return _FLAGGED[op.name](run, lhs, rhs, overflow_flags or arith.NO_FLAGS)


def _unaided(op: Operation, lhs: Scalar, rhs: Scalar, has_flags: bool) -> Scalar:
    """The usual meaning, without asking the solver whether it wraps."""
    compute, width = _EXACT[op.name], lhs.width
    result = derived(lhs.type, integers.wrap(exact := compute(lhs.term, rhs.term), width), lhs, rhs)
    fits = integers.fits(exact, width) & (compute(lhs.unsigned, rhs.unsigned) < 1 << width)
    return result.poisoned(~fits) if has_flags else result


def _part_of_index(run: Run, op: Operation, lhs: Scalar, rhs: Scalar, has_flags: bool) -> Scalar:
    """It is left unwrapped, which spares the solver a product.

    If no part of a sum is negative, none overflows unless the whole does. `getelementptr` sees to
    the whole.
    """
    exact = _EXACT[op.name](lhs.term, rhs.term)
    parts = zip(op.operands, (lhs, rhs), strict=True)
    signs = [part.term < 0 for value, part in parts if not run.program.flow.is_index_sum(value)]
    return derived(lhs.type, exact, lhs, rhs).poisoned(any_of(signs if has_flags else []))


@elementwise("llvm.sdiv", "llvm.udiv")
def divide(run: Run, op: Operation, lhs: Scalar, rhs: Scalar, is_exact: bool) -> Scalar:
    """`arith.divsi` or `arith.divui`."""
    return (arith.divsi if op.name == "llvm.sdiv" else arith.divui)(run, lhs, rhs, is_exact)


@elementwise("llvm.srem", "llvm.urem")
def remainder(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """`arith.remsi` or `arith.remui`."""
    return (arith.remsi if op.name == "llvm.srem" else arith.remui)(run, lhs, rhs)


@elementwise("llvm.ashr", "llvm.lshr")
def shift_right(run: Run, op: Operation, lhs: Scalar, rhs: Scalar, is_exact: bool) -> Scalar:
    """`arith.shrsi` or `arith.shrui`."""
    return arith.shift_right(run, op, lhs, rhs, is_exact)


@elementwise(
    *("llvm.and", "llvm.xor"),
    *[f"llvm.intr.{name}" for name in ("smax", "smin", "umax", "umin")],
    aliases={"lhs": "a", "rhs": "b"},
)
def bitwise_or_extreme(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Always defined; poison if either operand is."""
    return arith.bitwise_or_extreme(run, op, lhs, rhs)


@elementwise("llvm.or")
def bitwise_or(run: Run, lhs: Scalar, rhs: Scalar, is_disjoint: bool) -> Scalar:
    """Poison if `disjoint` operands share a set bit."""
    result = combine(run, "ori", lhs, rhs)
    return result.poisoned(combine(run, "andi", lhs, rhs).truth) if is_disjoint else result


@meaning("llvm.icmp")
def icmp(run: Run, op: Operation, predicate: str, lhs: Any, rhs: Any) -> Any:
    """Compares as signed or as unsigned numbers. A pointer counts as its address."""
    if isinstance(lhs, Pointer | Pointers):
        lhs, rhs = as_number(run, lhs), as_number(run, rhs)
    return on_elements(run, op, lambda _, __, a, b: arith.compare(run, predicate, a, b), (lhs, rhs))


@elementwise("llvm.intr.abs", aliases=_OPERAND)
def absolute(run: Run, operand: Scalar, is_int_min_poison: int) -> Scalar:
    """The smallest integer gives itself, or poison with `is_int_min_poison`."""
    result, smallest = math.absi(run, operand), signed_range(operand.width)[0]
    return result.poisoned(operand.term.eq(smallest)) if is_int_min_poison else result


@elementwise("llvm.intr.ctlz", "llvm.intr.cttz", "llvm.intr.ctpop", aliases=_OPERAND)
def count_bits(run: Run, op: Operation, operand: Scalar, is_zero_poison: int = 0) -> Scalar:
    """Leading zeros, trailing zeros, or set bits. Zero gives poison with `is_zero_poison`."""
    result = math.count_bits(run, op, operand)
    return result.poisoned(operand.term.eq(0)) if is_zero_poison else result
