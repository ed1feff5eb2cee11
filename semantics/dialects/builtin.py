"""The builtin dialect."""

from ir.operation import Operation
from semantics.errors import Unsupported
from semantics.registry import meaning
from semantics.run import Run
from semantics.values import AnyValue


@meaning("builtin.unrealized_conversion_cast", forwards=True)
def unrealized_conversion_cast(run: Run, op: Operation, *operands: AnyValue) -> list[AnyValue]:
    """Has a meaning only between equal types, where it does nothing."""
    if [value.type for value in op.operands] != [value.type for value in op.results]:
        raise Unsupported("op 'builtin.unrealized_conversion_cast' between different types")
    return list(operands)
