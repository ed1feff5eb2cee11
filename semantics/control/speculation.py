"""Loops and branches with no effects, which MLIR runs ahead of time wherever it likes."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Scalar


def is_pure(op: Operation) -> bool:
    return not any(
        has_trait(inner.name, "ActsWithoutMemRef")
        or any(isinstance(value.type, MemRefType) for value in (*inner.operands, *inner.results))
        for inner in op.walk()
    )


def control_operand(run: RunState, scalar: Scalar, what: str) -> Term:
    """The value of a condition or a bound, which must not be poison."""
    if scalar.poison.is_constant and not scalar.poison.value:
        return scalar.term
    state = run.hoistable_undefined_unless if is_pure(run.op) else run.undefined_unless
    state(~scalar.poison, f"{what} is poison")
    return scalar.term


def note_skipped_body(run: RunState) -> None:
    """The current loop may have no trips, and yet the pure loops and branches in it may be run."""
    inner = [op for op in run.op.walk() if op is not run.op and op.regions]
    if any(op.name.startswith(("scf.", "affine.")) and is_pure(op) for op in inner):
        run.notes.add("hoisting")
