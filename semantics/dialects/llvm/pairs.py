"""The intrinsics that give two numbers, or two vectors of them, in a struct."""

import operator
from collections.abc import Callable, Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects import math
from mlir_prove.semantics.interpreter.registry import meaning, on_elements
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import wrapped
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.integers import fits
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import Scalar, Tensor, truth_value
from mlir_prove.semantics.values.aggregates import Aggregate

# For each op, whether it takes its operands as signed, and what it computes.
_OVERFLOWING = {
    f"llvm.intr.{sign}{compute.__name__}.with.overflow": (sign == "s", compute)
    for sign in "su"
    for compute in (operator.add, operator.sub, operator.mul)
}


def _packed(
    run: Run,
    op: Operation,
    function: Callable[..., list[Scalar]],
    operands: Sequence[Scalar | Tensor],
) -> Aggregate:
    return Aggregate(op.results[0].type, tuple(on_elements(run, op, function, operands)))


def _checked(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> list[Scalar]:
    is_signed, compute = _OVERFLOWING[op.name]
    exact = compute(lhs.term, rhs.term)
    if is_signed:
        is_kept = fits(exact, lhs.width)
    else:
        is_kept = within(compute(lhs.unsigned, rhs.unsigned), integer(1 << lhs.width))
    return [wrapped(run, lhs.type, exact, lhs, rhs), truth_value(~is_kept, lhs, rhs)]


@meaning(*_OVERFLOWING)
def with_overflow(run: Run, op: Operation, operands: Sequence[Scalar | Tensor]) -> Aggregate:
    """The wrapped result, and whether it differs from the exact one."""
    return _packed(run, op, _checked, operands)


@meaning("llvm.intr.sincos", reads="fastmathFlags")
def sincos(run: Run, op: Operation, val: Scalar | Tensor) -> Aggregate:
    """`math.sin` and `math.cos`."""
    return _packed(run, op, math.sincos, [val])
