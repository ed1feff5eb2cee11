"""Constants and `select`."""

from typing import Any

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import TensorType
from mlir_prove.semantics.control.branches import joined
from mlir_prove.semantics.interpreter.registry import meaning, on_elements
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor, choose, map_leaves


@meaning("arith.constant")
def constant(run: Run, op: Operation, value: Attribute) -> AnyValue:
    """The value of the attribute."""
    return shaping.constant(run, value, op.results[0].type)


@meaning("arith.select", forwards=True)
def select(
    run: Run, op: Operation, condition: Scalar | Tensor, true_value: Any, false_value: Any
) -> Any:
    """Poison in the arm not taken is ignored; a poison condition gives poison.

    Between whole tensors, a poison condition is a soft fault.
    """
    if isinstance(condition, Tensor):
        for operand in (condition, true_value, false_value):
            run.use(operand)
        run.require_real_shapes()
        return on_elements(run, op, _select_element, (condition, true_value, false_value))
    chosen = joined(run, condition.truth, true_value, false_value)
    if isinstance(op.results[0].type, TensorType):
        # Bufferization makes this a choice between buffers, and then reads the poison one.
        run.shapeless_unless(~condition.poison, "the condition is poison")
    return map_leaves(chosen, lambda leaf: leaf.poisoned(condition.poison))


def _select_element(run: Run, op: Operation, condition: Scalar, a: Scalar, b: Scalar) -> Scalar:
    return choose(condition.truth, a, b).poisoned(condition.poison)
