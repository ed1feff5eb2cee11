"""The ub dialect."""

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, DialectAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import MemRefType, TensorType, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.allocation import allocate
from mlir_prove.semantics.memory.layouts import laid_out
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.terms.node import TRUE, boolean
from mlir_prove.semantics.values import AnyValue, index_value, poison

_WHOLLY = DialectAttr("ub.poison")


@meaning("ub.poison")
def poison_value(run: Run, op: Operation, value: Attribute) -> AnyValue:
    """Poison. A value with a dynamic shape has no shape either."""
    if value != _WHOLLY:
        raise Unsupported("a value that is poison only in part")
    type = op.results[0].type
    if not isinstance(type, TensorType | VectorType | MemRefType):
        return poison(type)
    if type.shape is None:
        raise Unsupported("an unranked poison value")
    shape = extents(run, type, [index_value(1)] * len(type.shape))
    if isinstance(type, MemRefType):
        descriptor = laid_out(type, shape, lambda _, dense: dense)
        return evolve(allocate(run, "stack", type.element, descriptor), poison=TRUE)
    tensor = run.tabulate(shape, lambda _: poison(type.element))
    return evolve(tensor, broken=boolean(None in shape_of(type)))
