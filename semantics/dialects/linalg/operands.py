"""Tensors and memrefs alike, as the operands of linalg ops."""

from semantics.memory import access
from semantics.memory.views import MemRef
from semantics.run import Run
from semantics.values import AnyValue, Index, Scalar, Tensor


def extents_of(operand: AnyValue) -> Index:
    return () if isinstance(operand, Scalar) else operand.shape


def element_at(run: Run, operand: AnyValue, index: Index) -> Scalar:
    """`index` is known to be in bounds."""
    if isinstance(operand, MemRef):
        access.touch(run, operand, index, is_write=False)
        return access.peek(run, operand, index)
    return operand if isinstance(operand, Scalar) else operand[index]


def delivered(run: Run, result: Tensor, output: Tensor | MemRef) -> list[Tensor]:
    """The op's results: `result` itself, or nothing once it is written to a buffer."""
    if isinstance(output, Tensor):
        return [result]
    access.overwrite(run, output, result.__getitem__)
    return []
