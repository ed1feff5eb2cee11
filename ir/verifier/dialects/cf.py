"""Assertions and branches. The op that owns the blocks checks what a branch passes to them."""

from mlir_prove.ir.attributes import DenseElements, StringAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.verifier.kinds import ANY, ANY_INTEGER, BOOLEAN, many, scalar_of
from mlir_prove.ir.verifier.rules import require, rule, same_type

rule("cf.assert", [BOOLEAN], [], {"msg": StringAttr})
rule("cf.br", [many(ANY)], successors=1, is_terminator=True)
rule("cf.cond_br", [BOOLEAN, many(ANY), many(ANY)], successors=2, is_terminator=True)


@rule("cf.switch", [ANY_INTEGER, many(ANY), many(ANY)], successors=None, is_terminator=True)
def _switch(op: Operation) -> None:
    if len(op.successors) != 1 or "case_values" in op.attributes:
        values = op.attribute("case_values", DenseElements).type
        require(op, shape_of(values) == (len(op.successors) - 1,), "needs one value for each case")
        same_type(op, "its case values", scalar_of(values), op.operands[0].type)
