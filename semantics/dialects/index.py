"""The index dialect, at 64 bits. Its arithmetic is defined with arith's."""

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects.arith.integer import compare
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.values import Scalar, index_value, index_width, literal


@meaning("index.constant", "index.bool.constant")
def constant(run: Run, op: Operation, value: int) -> Scalar:
    """The value of the attribute."""
    return literal(IntegerAttr(int(value), op.results[0].type))


@meaning("index.sizeof")
def sizeof(run: Run) -> Scalar:
    """The width of `index`."""
    return index_value(index_width())


@meaning("index.cmp")
def cmp(run: Run, pred: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Compares as signed or as unsigned numbers."""
    return compare(run, pred, lhs, rhs)
