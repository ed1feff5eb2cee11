"""The index dialect."""

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier.dialects.arith import check_index_cast
from mlir_prove.ir.verifier.rules import checks_of, same_type

checks = checks_of("index")

checks("casts castu")(check_index_cast)


@checks("constant bool.constant")
def _constant(op: Operation) -> None:
    same_type(op, "its value", op.attribute("value", IntegerAttr).type, op.results[0].type)
