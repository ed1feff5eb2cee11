"""The tensor dialect."""

from functools import reduce

from mlir_prove.ir import types
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.shapes import element_of, is_unranked, plus, product, rank_of, shape_of
from mlir_prove.ir.verifier import shaped
from mlir_prove.ir.verifier.dialects.arith import check_width
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("tensor")
checks("cast")(shaped.check_cast)


@checks("empty splat")
def _sized(op: Checked) -> None:
    shaped.check_dynamic_sizes(op, group_of(op, "dynamic_sizes"))


@checks("generate")
def _generate(op: Checked) -> None:
    shaped.check_dynamic_sizes(op, op.operands)
    _check_element_region(op)


def _check_element_region(op: Checked) -> None:
    result = op.result.type
    op.maps(0, [types.INDEX] * rank_of(result), [element_of(result)])


@checks("extract insert")
def _access(op: Checked) -> None:
    tensor = op.operands[op.name == "tensor.insert"]
    shaped.check_indices(op, tensor, group_of(op, "indices"))


@checks("extract_slice")
def _extract_slice(op: Checked) -> None:
    shaped.check_slice(op, op.source, op.result)


@checks("insert_slice parallel_insert_slice")
def _insert_slice(op: Checked) -> None:
    shaped.check_slice(op, op.operands[1], op.source)


@checks("collapse_shape expand_shape")
def _regroup(op: Checked) -> None:
    op.admitted("ranked_tensor", (op.source, op.result))
    if op.name == "tensor.expand_shape":
        shaped.check_expansion(op)
    else:
        shaped.check_regrouping(op, op.result, op.source)


@checks("bitcast")
def _bitcast(op: Checked) -> None:
    check_width("as wide as")(op)
    op.fitting_shapes(*op.operands, *op.results)


@checks("reshape")
def _reshape(op: Checked) -> None:
    shaped.check_reshape(op)
    source, result = op.source.type, op.result.type
    is_static = not any(is_unranked(type_) or None in shape_of(type_) for type_ in (source, result))
    if is_static and product(shape_of(source)) != product(shape_of(result)):
        raise op.invalid("cannot change the number of elements")


@checks("concat")
def _concat(op: Checked) -> None:
    op.require(op.operands, "needs at least one operand")
    result, joined = op.result, op.integer("dim")
    rank = rank_of(result.type)
    op.require(0 <= joined < rank, f"needs an axis below {rank}, not {joined}")
    op.same_element(result, *op.operands)
    shape: list[int | None] = [None] * rank
    for value in op.operands:
        op.fitting_shape(value, tuple(shape))
        for axis, size in enumerate(shape_of(value.type)):
            if axis != joined and size is not None:
                shape[axis] = size
    shape[joined] = reduce(plus, (shape_of(value.type)[joined] for value in op.operands))
    op.fitting_shape(result, tuple(shape))


@checks("pad")
def _pad(op: Checked) -> None:
    (source,), dynamic_low, dynamic_high = op.operand_groups()
    low, high = op.known("static_low", dynamic_low), op.known("static_high", dynamic_high)
    for amounts in (low, high):
        op.same_count("amounts on each side", len(amounts), rank_of(source.type))
    result = op.result
    op.same_element(source, result)
    padded = tuple(map(plus, shape_of(source.type), map(plus, low, high)))
    op.fitting_shape(result, padded)
    for size, stated in zip(padded, shape_of(result.type), strict=True):
        op.require(size is None or stated is not None, f"needs the static size {size} in its type")
    _check_element_region(op)
