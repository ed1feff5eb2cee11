"""The tosa dialect. What its specification calls an error is a soft fault, not invalid IR."""

from collections.abc import Sequence

from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.operation import Block, Value
from mlir_prove.ir.schema.constraints import constraint
from mlir_prove.ir.shapes import element_of, shape_of
from mlir_prove.ir.types import I1, INDEX, TensorType
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("tosa")


@checks("const")
def _const(op: Checked) -> None:
    values, element = op.attributes["values"], element_of(op.result.type)
    if isinstance(values, DenseElements) and not constraint("quantized").admits(element):
        op.same_type("its elements", element_of(values.type), element)


@checks("const_shape")
def _const_shape(op: Checked) -> None:
    values, shape = op.attributes["values"], shape_of(op.result.type)
    if isinstance(values, DenseElements):
        # An empty shape may be spelt with one number.
        shape = (1,) if shape == (0,) and shape_of(values.type) == (1,) else shape
        op.same_type("its values", values.type, TensorType(shape, INDEX))


@checks("variable")
def _variable(op: Checked) -> None:
    sizes = op.attribute("var_shape", DenseElements).type
    fits = element_of(sizes) == INDEX and len(shape_of(sizes)) == 1
    op.require(fits, "needs 'var_shape' to be a list of indices")


def _alike(op: Checked, what: str, values: Sequence[Value], expected: Sequence[Value]) -> None:
    op.same_count(what, len(values), len(expected))
    for pair in zip(expected, values, strict=True):
        op.same_element(*pair)
        op.fitting_shapes(*pair)


def _graph(op: Checked, region: int, inputs: Sequence[Value]) -> Block:
    block = op.regions[region].blocks[0]
    is_tensor = [isinstance(argument.type, TensorType) for argument in block.arguments]
    op.require(all(is_tensor), "needs its blocks to take tensors")
    _alike(op, "its block's arguments", block.arguments, inputs)
    return block


@checks("cond_if")
def _cond_if(op: Checked) -> None:
    for region in (0, 1):
        end = _graph(op, region, op.operands[1:]).operations[-1]
        _alike(op, "values that a region yields", end.operands, op.results)


@checks("while_loop")
def _while_loop(op: Checked) -> None:
    _alike(op, "results", op.results, op.operands)
    test, step = [_graph(op, region, op.operands).operations[-1].operands for region in (0, 1)]
    is_truth = [element_of(value.type) for value in test] == [I1]
    op.require(is_truth, "needs its first region to yield one tensor of i1")
    _alike(op, "values that its body yields", step, op.operands)
