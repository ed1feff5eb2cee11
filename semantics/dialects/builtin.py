"""The builtin dialect."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.values import AnyValue


@meaning("builtin.unrealized_conversion_cast", forwards=True)
def unrealized_conversion_cast(
    run: Run, op: Operation, inputs: Sequence[AnyValue]
) -> list[AnyValue]:
    """Has a meaning only between equal types, where it does nothing."""
    if [value.type for value in op.operands] != [value.type for value in op.results]:
        raise Unsupported("op 'builtin.unrealized_conversion_cast' between different types")
    return list(inputs)
