"""The index dialect, at 64 bits. Its arithmetic is defined with arith's."""

from mlir_prove.ir.attributes import DialectAttr, IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects.arith.integer import PREDICATES, compare
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.values import INDEX_WIDTH, Scalar, index_value, literal


@meaning("index.constant", "index.bool.constant", reads="value")
def constant(run: Run, op: Operation) -> Scalar:
    """The value of the attribute."""
    return literal(op.attribute("value", IntegerAttr))


@meaning("index.sizeof")
def sizeof(run: Run, op: Operation) -> Scalar:
    """64."""
    return index_value(INDEX_WIDTH)


@meaning("index.cmp", reads="pred")
def cmp(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Compares as signed or as unsigned numbers."""
    words = (op.attribute("pred", DialectAttr).body or "").split()
    if not words or words[-1] not in PREDICATES:
        raise op.invalid("has an unknown predicate")
    return compare(run, words[-1], lhs, rhs)
