"""The complex dialect."""

from mlir_prove.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from mlir_prove.ir.schema.constraints import element_type
from mlir_prove.ir.types import ComplexType, FloatType, IntegerType
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("complex")


@checks("constant")
def _constant(op: Checked) -> None:
    parts, element = op.attribute("value", ArrayAttr).elements, element_type(op.result.type)
    fits = [isinstance(part, FloatAttr | IntegerAttr) and part.type == element for part in parts]
    op.require(fits == [True, True], "needs two numbers of its result's element type")


@checks("bitcast")
def _bitcast(op: Checked) -> None:
    types = op.source.type, op.result.type
    if types[0] == types[1]:
        return
    doubled = [2 * width(type.element) for type in types if isinstance(type, ComplexType)]
    plain = [width(type) for type in types if isinstance(type, IntegerType | FloatType)]
    op.require(doubled and plain, "must cast between a complex number and an integer or float")
    op.require(doubled == plain, "needs a result as wide as its operand")
