"""The complex dialect."""

from mlir_prove.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema.constraints import element_type
from mlir_prove.ir.types import ComplexType, FloatType, IntegerType
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.rules import checks_of, require

checks = checks_of("complex")


@checks("constant")
def _constant(op: Operation) -> None:
    parts, element = op.attribute("value", ArrayAttr).elements, element_type(op.results[0].type)
    fits = [isinstance(part, FloatAttr | IntegerAttr) and part.type == element for part in parts]
    require(op, fits == [True, True], "needs two numbers of its result's element type")


@checks("bitcast")
def _bitcast(op: Operation) -> None:
    types = op.operands[0].type, op.results[0].type
    if types[0] == types[1]:
        return
    doubled = [2 * width(type.element) for type in types if isinstance(type, ComplexType)]
    plain = [width(type) for type in types if isinstance(type, IntegerType | FloatType)]
    require(op, doubled and plain, "must cast between a complex number and an integer or float")
    require(op, doubled == plain, "needs a result as wide as its operand")
