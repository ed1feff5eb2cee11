"""The cf dialect."""

from collections.abc import Sequence

from mlir_prove.ir.attributes import DenseElements, OpaqueAttr
from mlir_prove.semantics.interpreter.paths import Jump
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.shaping import constant
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import TRUE, integer
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor


@meaning("cf.assert")
def assertion(run: Run, arg: Scalar, msg: str) -> None:
    """Undefined behaviour unless the condition holds. In a source, that is a precondition."""
    run.undefined_if_poison(arg, "the condition")
    run.undefined_unless(arg.truth, f'the assertion "{msg}" fails')


@meaning("cf.br")
def br(run: Run, dest_operands: Sequence[AnyValue]) -> list[Jump]:
    """Goes on in the successor."""
    return [Jump(TRUE, 0, list(dest_operands))]


@meaning("cf.cond_br", ignores="branch_weights")
def cond_br(
    run: Run,
    condition: Scalar,
    true_dest_operands: list[AnyValue],
    false_dest_operands: list[AnyValue],
) -> list[Jump]:
    """Goes on in one of two successors. A poison condition is undefined behaviour."""
    run.undefined_if_poison(condition, "the condition")
    return [
        Jump(condition.truth, 0, true_dest_operands),
        Jump(~condition.truth, 1, false_dest_operands),
    ]


@meaning("cf.switch")
def switch(
    run: Run,
    flag: Scalar,
    default_operands: list[AnyValue],
    case_operands: list[AnyValue],
    case_values: DenseElements | OpaqueAttr | None,
    case_operand_segments: Sequence[int],
) -> list[Jump]:
    """Goes on in the first case that matches, or the default. A poison flag is undefined."""
    value = run.undefined_if_poison(flag, "the flag")
    passed = list(case_operands)
    jumps: list[Jump] = []
    if case_values is not None:
        if not isinstance(case_values, DenseElements):
            raise run.op.invalid("needs an attribute 'case_values' of kind DenseElements")
        cases = constant(run, case_values, case_values.type)
        assert isinstance(cases, Tensor)
        for number, count in enumerate(case_operand_segments):
            matches = value.eq(cases[[integer(number)]].term)
            earlier = any_of([jump.condition for jump in jumps])
            jumps.append(Jump(matches & ~earlier, number + 1, passed[:count]))
            del passed[:count]
    return [*jumps, Jump(~any_of([jump.condition for jump in jumps]), 0, default_operands)]
