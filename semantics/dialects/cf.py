"""The cf dialect."""

from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.interpreter.graphs import Jump
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.shaping import constant
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import TRUE, integer
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor


@meaning("cf.assert", reads="msg")
def assertion(run: Run, op: Operation, condition: Scalar) -> None:
    """Undefined behaviour unless the condition holds. In a source, that is a precondition."""
    run.undefined_if_poison(condition, "the condition")
    run.undefined_unless(condition.truth, f'the assertion "{op.string("msg")}" fails')


@meaning("cf.br")
def br(run: Run, op: Operation, *arguments: AnyValue) -> list[Jump]:
    """Goes on in the successor."""
    return [Jump(TRUE, 0, list(arguments))]


@meaning("cf.cond_br", ignores="branch_weights")
def cond_br(run: Run, op: Operation, condition: Scalar, *_: AnyValue) -> list[Jump]:
    """Goes on in one of two successors. A poison condition is undefined behaviour."""
    run.undefined_if_poison(condition, "the condition")
    then, otherwise = map(run.operands, op.operand_groups()[1:])
    return [Jump(condition.truth, 0, then), Jump(~condition.truth, 1, otherwise)]


@meaning("cf.switch", reads="case_operand_segments case_values")
def switch(run: Run, op: Operation, flag: Scalar, *_: AnyValue) -> list[Jump]:
    """Goes on in the first case that matches, or the default. A poison flag is undefined."""
    value = run.undefined_if_poison(flag, "the flag")
    default, passed = map(run.operands, op.operand_groups()[1:])
    jumps: list[Jump] = []
    if "case_values" in op.attributes:
        attribute = op.attribute("case_values", DenseElements)
        cases = constant(run, attribute, attribute.type)
        assert isinstance(cases, Tensor)
        for number, count in enumerate(op.integers("case_operand_segments")):
            matches = value.eq(cases[[integer(number)]].term)
            earlier = any_of([jump.condition for jump in jumps])
            jumps.append(Jump(matches & ~earlier, number + 1, passed[:count]))
            del passed[:count]
    return [*jumps, Jump(~any_of([jump.condition for jump in jumps]), 0, default)]
