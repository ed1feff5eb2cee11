"""The builtin dialect."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered.casts import converted
from mlir_prove.semantics.values import AnyValue


@meaning("builtin.unrealized_conversion_cast", forwards=True)
def unrealized_conversion_cast(
    run: Run, op: Operation, inputs: Sequence[AnyValue]
) -> list[AnyValue]:
    """Does nothing between equal types, and converts between a type and its lowering to LLVM."""
    if [value.type for value in op.operands] == [value.type for value in op.results]:
        return list(inputs)
    results = converted(run, op, inputs)
    if results is None:
        raise Unsupported("op 'builtin.unrealized_conversion_cast' between different types")
    return results
