"""Tensors and memrefs alike, as the operands of linalg ops."""

from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.cells import may_touch, peek
from mlir_prove.semantics.terms.node import TRUE, Term
from mlir_prove.semantics.values import Index, Leaf, Scalar, Tensor
from mlir_prove.semantics.values.memrefs import MemRef


def extents_of(operand: Leaf) -> Index:
    return () if isinstance(operand, Scalar) else operand.shape


def element_at(run: Run, operand: Leaf, index: Index, is_used: bool = True) -> Scalar:
    """`index` is known to be in bounds. An unused element must be there, but may not be read."""
    if isinstance(operand, MemRef):
        if is_used:
            access.touch(run, operand, index, is_write=False)
        else:
            access.check_access(run, operand, index, is_write=False)
            may_touch(run, operand, index, is_write=False, topic="an unused input")
        return peek(run, operand, index)
    return operand if isinstance(operand, Scalar) else operand[index]


def delivered(
    run: Run, result: Tensor, output: Tensor | MemRef, where: Term = TRUE
) -> list[Tensor]:
    """The op's results: `result` itself, or nothing once it is written to a buffer."""
    if isinstance(output, Tensor):
        return [result]
    access.overwrite(run, output, result.__getitem__, where)
    return []
