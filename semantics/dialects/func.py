"""The func dialect."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.interpreter.pure_calls import call_pure
from mlir_prove.semantics.interpreter.regions import run_region
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.allocation import stack_frame
from mlir_prove.semantics.memory.effects import call_external
from mlir_prove.semantics.state.program import has_body
from mlir_prove.semantics.values import AnyValue, leaves_of

_DEEPEST_CALL = 200

structural(
    "A function: its body, run on its arguments.",
    "func.func",
    reads="arg_attrs function_type res_attrs sym_name",
    ignores="no_inline sym_visibility",
)
structural("Leaves the function with these results.", "func.return")


@meaning("func.call", forwards=True, reads="callee", ignores="arg_attrs no_inline res_attrs")
def call(run: Run, op: Operation, operands: Sequence[AnyValue]) -> list[AnyValue]:
    """Runs the callee. One with no body is an unknown effect, unless it is known to be pure."""
    callee = run.program.resolve(op, "callee")
    if has_body(callee):
        return invoke(run, callee, operands)
    results = call_pure(run, callee, operands)
    if results is not None:
        return results
    with lifetimes.in_use(run, leaves_of(operands)):
        return call_external(run, callee, operands)


def invoke(run: Run, function: Operation, arguments: Sequence[AnyValue]) -> list[AnyValue]:
    is_recursive = function in run.callers
    if is_recursive and (run.scope or not run.is_replaying):
        raise Inexpressible(f"@{function.string('sym_name')} is recursive")
    if len(run.callers) >= _DEEPEST_CALL:
        raise TooLarge(f"calls nest more than {_DEEPEST_CALL} deep")
    outer_values = run.values
    run.callers.append(function)
    run.values = {}
    try:
        with stack_frame(run):
            return run_region(run, function.regions[0], list(arguments))
    finally:
        run.callers.pop()
        run.values = outer_values
