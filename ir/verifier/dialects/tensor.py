"""The tensor dialect."""

from functools import reduce

from mlir_prove.ir import types
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import element_of, plus, product, rank_of, shape_of
from mlir_prove.ir.verifier import shaped
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.kinds import (
    ANY,
    ANY_INTEGER,
    ANY_TENSOR,
    FLOAT,
    INDEX,
    INDICES,
    TENSOR,
    either,
    holding,
    many,
)
from mlir_prove.ir.verifier.rules import (
    block_of,
    fitting_shape,
    fitting_shapes,
    is_unranked,
    known,
    ops,
    require,
    rule,
    same_count,
    same_element,
    same_type,
    same_types,
    yields,
)

_WINDOW = [INDICES] * 3
_NUMBERS = holding(ANY_TENSOR, either(ANY_INTEGER, FLOAT))

rule("tensor.yield", [ANY], is_terminator=True, parents=ops("tensor", "generate pad"))
rule("tensor.rank", [ANY_TENSOR], [INDEX])
rule("tensor.dim", [ANY_TENSOR, INDEX], [INDEX])(shaped.check_dim)
rule("tensor.expand_shape", [TENSOR, INDICES], [TENSOR])(shaped.check_expansion)


@rule("tensor.empty", [INDICES], [TENSOR])
def _empty(op: Operation) -> None:
    shaped.check_dynamic_sizes(op, op.operands)


@rule("tensor.splat", [ANY, INDICES], [TENSOR])
def _splat(op: Operation) -> None:
    same_type(op, "its operand", op.operands[0].type, element_of(op.results[0].type))
    shaped.check_dynamic_sizes(op, op.operands[1:])


@rule("tensor.from_elements", [many(ANY)], [TENSOR])
def _from_elements(op: Operation) -> None:
    result = op.results[0].type
    require(op, None not in shape_of(result), "needs a static shape")
    same_count(op, "elements", len(op.operands), product(shape_of(result)) or 0)
    same_types(op, "its operands", op.operands, [element_of(result)] * len(op.operands))


@rule("tensor.generate", [INDICES], [TENSOR], regions=1, ends_in="tensor.yield")
def _generate(op: Operation) -> None:
    shaped.check_dynamic_sizes(op, op.operands)
    _check_element_region(op)


def _check_element_region(op: Operation) -> None:
    result = op.results[0].type
    yields(block_of(op, 0, [types.INDEX] * rank_of(result)), [element_of(result)])


@rule("tensor.extract", [TENSOR, INDICES], [ANY])
def _extract(op: Operation) -> None:
    shaped.check_access(op, op.operands[0], op.operands[1:], op.results[0])


@rule("tensor.insert", [ANY, TENSOR, INDICES], [TENSOR])
def _insert(op: Operation) -> None:
    shaped.check_access(op, op.operands[1], op.operands[2:], op.operands[0])
    same_types(op, "its result", op.results, [op.operands[1].type])


@rule("tensor.extract_slice", [TENSOR, *_WINDOW], [TENSOR])
def _extract_slice(op: Operation) -> None:
    shaped.check_slice(op, op.operands[0], op.results[0])


@rule("tensor.insert_slice", [TENSOR, TENSOR, *_WINDOW], [TENSOR])
@rule(
    "tensor.parallel_insert_slice", [TENSOR, TENSOR, *_WINDOW], parents=["scf.forall.in_parallel"]
)
def _insert_slice(op: Operation) -> None:
    source, destination = op.operands[:2]
    shaped.check_slice(op, destination, source)
    for result in op.results:
        same_type(op, "its result", result.type, destination.type)


@rule("tensor.cast", [ANY_TENSOR], [ANY_TENSOR])
def _cast(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    fitting_shapes(op, *op.operands, *op.results)


@rule("tensor.bitcast", [_NUMBERS], [_NUMBERS])
def _bitcast(op: Operation) -> None:
    keeps_width = width(op.operands[0].type) == width(op.results[0].type)
    require(op, keeps_width, "needs a result as wide as its operand")
    fitting_shapes(op, *op.operands, *op.results)


@rule("tensor.collapse_shape", [TENSOR], [TENSOR])
def _collapse_shape(op: Operation) -> None:
    shaped.check_regrouping(op, op.results[0], op.operands[0])


@rule("tensor.reshape", [ANY_TENSOR, TENSOR], [ANY_TENSOR])
def _reshape(op: Operation) -> None:
    shaped.check_reshape(op)
    source, result = op.operands[0].type, op.results[0].type
    is_static = not any(is_unranked(type_) or None in shape_of(type_) for type_ in (source, result))
    if is_static and product(shape_of(source)) != product(shape_of(result)):
        raise op.invalid("cannot change the number of elements")


@rule("tensor.concat", [TENSOR, many(TENSOR)], [TENSOR])
def _concat(op: Operation) -> None:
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


@rule("tensor.pad", [TENSOR, INDICES, INDICES], [TENSOR], regions=1, ends_in="tensor.yield")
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
