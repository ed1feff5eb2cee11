"""Assertions and branches. The op that owns the blocks checks what a branch passes to them."""

from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import scalar_of, shape_of
from mlir_prove.ir.verifier.rules import checks_of, require, same_type

checks = checks_of("cf")


@checks("switch")
def check_switch(op: Operation) -> None:
    if len(op.successors) != 1 or "case_values" in op.attributes:
        values = op.attribute("case_values", DenseElements).type
        require(op, shape_of(values) == (len(op.successors) - 1,), "needs one value for each case")
        same_type(op, "its case values", scalar_of(values), op.operands[0].type)
