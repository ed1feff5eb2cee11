"""The tensor dialect."""

from functools import reduce

from mlir_prove.ir import types
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.shapes import element_of, is_unranked, plus, product, rank_of, shape_of
from mlir_prove.ir.verifier import shaped
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.rules import (
    admitted,
    block_of,
    checks_of,
    fitting_shape,
    fitting_shapes,
    known,
    require,
    same_count,
    same_element,
    yields,
)

checks = checks_of("tensor")


@checks("empty splat")
def _sized(op: Operation) -> None:
    shaped.check_dynamic_sizes(op, group_of(op, "dynamic_sizes"))


@checks("generate")
def _generate(op: Operation) -> None:
    shaped.check_dynamic_sizes(op, op.operands)
    _check_element_region(op)


def _check_element_region(op: Operation) -> None:
    result = op.results[0].type
    yields(block_of(op, 0, [types.INDEX] * rank_of(result)), [element_of(result)])


@checks("extract insert")
def _access(op: Operation) -> None:
    tensor = op.operands[op.name == "tensor.insert"]
    shaped.check_indices(op, tensor, group_of(op, "indices"))


@checks("extract_slice")
def _extract_slice(op: Operation) -> None:
    shaped.check_slice(op, op.operands[0], op.results[0])


@checks("insert_slice parallel_insert_slice")
def _insert_slice(op: Operation) -> None:
    shaped.check_slice(op, op.operands[1], op.operands[0])


@checks("collapse_shape expand_shape")
def _regroup(op: Operation) -> None:
    admitted(op, "ranked_tensor", (op.operands[0], op.results[0]))
    if op.name == "tensor.expand_shape":
        shaped.check_expansion(op)
    else:
        shaped.check_regrouping(op, op.results[0], op.operands[0])


@checks("cast")
def _cast(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    fitting_shapes(op, *op.operands, *op.results)


@checks("bitcast")
def _bitcast(op: Operation) -> None:
    keeps_width = width(op.operands[0].type) == width(op.results[0].type)
    require(op, keeps_width, "needs a result as wide as its operand")
    fitting_shapes(op, *op.operands, *op.results)


@checks("reshape")
def _reshape(op: Operation) -> None:
    shaped.check_reshape(op)
    source, result = op.operands[0].type, op.results[0].type
    is_static = not any(is_unranked(type_) or None in shape_of(type_) for type_ in (source, result))
    if is_static and product(shape_of(source)) != product(shape_of(result)):
        raise op.invalid("cannot change the number of elements")


@checks("concat")
def _concat(op: Operation) -> None:
    require(op, op.operands, "needs at least one operand")
    result, joined = op.results[0], op.integer("dim")
    rank = rank_of(result.type)
    require(op, 0 <= joined < rank, f"needs an axis below {rank}, not {joined}")
    same_element(op, result, *op.operands)
    shape: list[int | None] = [None] * rank
    for value in op.operands:
        fitting_shape(op, value, tuple(shape))
        for axis, size in enumerate(shape_of(value.type)):
            if axis != joined and size is not None:
                shape[axis] = size
    shape[joined] = reduce(plus, (shape_of(value.type)[joined] for value in op.operands))
    fitting_shape(op, result, tuple(shape))


@checks("pad")
def _pad(op: Operation) -> None:
    (source,), dynamic_low, dynamic_high = op.operand_groups()
    low, high = known(op, "static_low", dynamic_low), known(op, "static_high", dynamic_high)
    for amounts in (low, high):
        same_count(op, "amounts on each side", len(amounts), rank_of(source.type))
    result = op.results[0]
    same_element(op, source, result)
    padded = tuple(map(plus, shape_of(source.type), map(plus, low, high)))
    fitting_shape(op, result, padded)
    for size, stated in zip(padded, shape_of(result.type), strict=True):
        require(op, size is None or stated is not None, f"needs the static size {size} in its type")
    _check_element_region(op)
