"""Assertions and branches. The op that owns the blocks checks what a branch passes to them."""

from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.shapes import scalar_of, shape_of
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("cf")


@checks("switch")
def check_switch(op: Checked) -> None:
    if len(op.successors) != 1 or "case_values" in op.attributes:
        values = op.attribute("case_values", DenseElements).type
        op.require(shape_of(values) == (len(op.successors) - 1,), "needs one value for each case")
        op.same_type("its case values", scalar_of(values), op.source.type)
