"""Branches, loops and variables."""

from collections.abc import Sequence
from typing import Any

from mlir_prove.ir.operation import Operation, Region
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.loops import conditional
from mlir_prove.semantics.control.speculation import control_operand
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.cells import peek
from mlir_prove.semantics.primitives.shaping import typed
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import ZERO
from mlir_prove.semantics.values import Index, Scalar, Tensor, same_shape, truth_value
from mlir_prove.semantics.values.memrefs import MemRef

structural("Gives the results of a region.", "tosa.yield")
structural(
    "Declares a tensor that keeps its value from one call to the next.",
    "tosa.variable",
    reads="sym_name type var_shape",
    ignores="initial_value",
)


def _truth(run: Run, condition: Tensor) -> Scalar:
    is_single = ~condition.broken & all_of([extent.eq(1) for extent in condition.shape])
    run.undefined_unless(is_single, "the condition is not one element")
    return condition[[ZERO] * condition.rank]


def _retyped(run: Run, values: Sequence[Tensor], like: Sequence[Any]) -> list[Tensor]:
    """A region may give or take a type that is more or less static than its op's."""
    if run.side == "source" and not run.is_replaying:
        for value in values:
            run.propagate_poison(value.broken, "a tensor is poison as a whole")
        run.require_real_shapes()
    for value in values:
        run.maybe_undefined_unless(~value.broken, "a tensor with no shape is given a type")
    return [typed(run, value, model.type) for value, model in zip(values, like, strict=True)]


def _graph(run: Run, region: Region, inputs: Sequence[Tensor]) -> list[Tensor]:
    block = region.blocks[0]
    with run.faults_are_undefined():
        arguments = _retyped(run, inputs, block.arguments)
    return run.block(block, arguments)


def _results(run: Run, op: Operation, values: Sequence[Tensor]) -> list[Tensor]:
    with run.faults_are_undefined():
        return _retyped(run, values, op.results)


@meaning("tosa.cond_if", forwards=True)
def cond_if(
    run: Run,
    op: Operation,
    condition: Tensor,
    input_list: Sequence[Tensor],
    then_graph: Region,
    else_graph: Region,
) -> list[Any]:
    """Runs one of two regions on the inputs. A poison condition is undefined behaviour."""
    holds = control_operand(run, _truth(run, condition), "the condition").ne(0)
    return branch(
        run,
        holds,
        lambda: _results(run, op, _graph(run, then_graph, input_list)),
        lambda: _results(run, op, _graph(run, else_graph, input_list)),
    )


@meaning("tosa.while_loop", forwards=True)
def while_loop(
    run: Run, op: Operation, input_list: Sequence[Tensor], cond_graph: Region, body_graph: Region
) -> list[Tensor]:
    """Applies the second region to the inputs for as long as the first gives true.

    A soft fault in either is undefined behaviour, since the loop may then never end.
    """

    def test(values: Sequence[Tensor]) -> list[Any]:
        condition = _truth(run, _graph(run, cond_graph, values)[0])
        return [truth_value(run.undefined_if_poison(condition, "the condition").ne(0)), *values]

    def step(state: list[Any]) -> list[Any]:
        return test(_graph(run, body_graph, state[1:]))

    with run.faults_are_undefined():
        final = conditional(run, test(input_list), step)
    return _results(run, op, final[1:])


def _variable(run: Run, name: str, element: object) -> MemRef:
    declared = run.program.symbols.get(name)
    if declared is None or declared.name != "tosa.variable":
        raise Unsupported(f"the reference to @{name}")
    if (buffer := run.memory.shared.get(f"@{name}")) is None:
        raise Inexpressible(f"@{name} is not among the variables")
    if buffer.element != element:
        raise Unsupported(f"another type for the variable @{name}")
    return buffer


@meaning("tosa.variable_read")
def variable_read(run: Run, op: Operation, name: str) -> Tensor:
    """What was last written, perhaps by an earlier call: a variable is an input and an output."""
    type = op.results[0].type
    buffer = _variable(run, name, getattr(type, "element", None))

    def element(index: Index) -> Scalar:
        access.touch(run, buffer, index, is_write=False)
        return peek(run, buffer, index)

    return typed(run, run.tabulate(buffer.shape, element), type)


@meaning("tosa.variable_write")
def variable_write(run: Run, name: str, input1: Tensor) -> None:
    """Replaces the variable's value. Undefined if the shapes differ."""
    buffer = _variable(run, name, input1.element.type)
    fits = ~input1.broken & same_shape(buffer.shape, input1.shape)
    run.undefined_unless(fits, "the value does not have the variable's shape")
    if input1.rank == buffer.rank:
        access.overwrite(run, buffer, input1.__getitem__)
