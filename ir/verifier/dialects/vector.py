"""The ops of the vector dialect that work on values alone."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.attributes import DialectAttr
from mlir_prove.ir.linalg.payloads import keyword
from mlir_prove.ir.operation import Value
from mlir_prove.ir.shapes import product, scalar_of, shape_of, vector_part
from mlir_prove.ir.types import FloatType, Type, VectorType
from mlir_prove.ir.verifier.dialects import vector_masks, vector_memory  # noqa: F401
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.rules import Checked, checks_of
from mlir_prove.ir.verifier.shaped import check_axes

checks = checks_of("vector")


# `minf` and `maxf` are the spellings of release 17.
_FLOAT_KINDS = {"add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf", "minf", "maxf"}
_INTEGER_KINDS = {"add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor"}


def vector_type(value: Value) -> VectorType:
    assert isinstance(value.type, VectorType)
    return value.type


def _check_part(op: Checked, value: Value, part: VectorType) -> None:
    """A part of rank 0 may be a scalar."""
    if part.shape or value.type != part.element:
        op.same_type(value.name, value.type, part)


def _check_kind(op: Checked, type_: Type, default: str | None = None) -> None:
    kind = keyword(op, "kind", default)
    kinds = _FLOAT_KINDS if isinstance(scalar_of(type_), FloatType) else _INTEGER_KINDS
    op.require(kind in kinds, f"cannot combine its elements with '{kind}'")


@checks("broadcast")
def _broadcast(op: Checked) -> None:
    source, result = op.source, vector_type(op.result)
    if source.type == result.element:
        return
    op.require(isinstance(source.type, VectorType), "needs a vector or an element as its source")
    op.same_element(source, op.result)
    shape = shape_of(source.type)
    stretches = len(shape) <= len(result.shape) and all(
        size in (1, wanted) for size, wanted in zip(shape[::-1], result.shape[::-1], strict=False)
    )
    op.require(stretches, "can only add leading axes and stretch those of size 1")


@checks("extract insert")
def _at_position(op: Checked) -> None:
    is_extract = op.name == "vector.extract"
    part, whole, *dynamic = (*op.results, *op.operands) if is_extract else op.operands
    type_ = vector_type(whole)
    position = op.known("static_position", dynamic)
    op.require(len(position) <= len(type_.shape), "has more indices than its vector has axes")
    for index, size in zip(position, type_.shape, strict=False):
        # -1 asks for poison.
        op.require(index is None or -1 <= index < size, f"has the index {index} out of bounds")
    rest = vector_part(type_, range(len(position), len(type_.shape)))
    # MLIR lets a vector of one element stand for that element, and the other way round.
    if {part.type, rest if rest.shape else rest.element} != {
        rest.element,
        evolve(rest, shape=(1,)),
    }:
        _check_part(op, part, rest)


@checks("shape_cast")
def _shape_cast(op: Checked) -> None:
    op.same_element(op.source, op.result)
    keeps_count = product(shape_of(op.source.type)) == product(shape_of(op.result.type))
    op.require(keeps_count, "cannot change the number of elements")


@checks("bitcast")
def _bitcast(op: Checked) -> None:
    source, result = (
        (type_.shape[:-1], width(type_) * (product(type_.shape[-1:]) or 0))
        for type_ in map(vector_type, (*op.operands, *op.results))
    )
    op.require(source == result, "can only regroup the bits of the last axis")


@checks("transpose")
def _transpose(op: Checked) -> None:
    source = vector_type(op.source)
    order = check_axes(op, "permutation", len(source.shape))
    op.same_count("entries of 'permutation'", len(order), len(source.shape))
    op.same_types("its result", op.results, [vector_part(source, order)])


@checks("shuffle")
def _shuffle(op: Checked) -> None:
    op.same_element(*op.operands, *op.results)
    first, second = (vector_type(value).shape for value in op.operands)
    alike = len(first) == len(second) and first[1:] == second[1:]
    op.require(alike, "needs operands that differ in their first axis at most")
    picks, count = op.integers("mask"), first[0] + second[0] if first else 2
    op.require(all(-1 <= pick < count for pick in picks), f"needs each pick to be below {count}")
    op.same_shape(op.result, (len(picks), *first[1:]))


@checks("print")
def _print(op: Checked) -> None:
    is_plain = not op.operands and keyword(op, "punctuation") == "newline"
    has_string = "stringLiteral" in op.attributes
    op.require(is_plain or not has_string, "prints a string with no value and no punctuation")


@checks("outerproduct")
def _outer_product(op: Checked) -> None:
    lhs, rhs, *accumulator = op.operands
    result = op.result
    op.same_element(lhs, rhs, result)
    is_line = len(shape_of(lhs.type)) == 1 and (
        len(shape_of(rhs.type)) == 1
        if isinstance(rhs.type, VectorType)
        else rhs.type == scalar_of(rhs.type)
    )
    op.require(is_line, "multiplies a vector of rank 1 by another, or by a scalar")
    op.same_shape(result, shape_of(lhs.type) + shape_of(rhs.type))
    op.same_types("its accumulator", accumulator, [result.type] * len(accumulator))
    _check_kind(op, result.type, "add")


@checks("contract")
def _contract(op: Checked) -> None:
    op.same_types("its result", op.results, [op.operands[2].type])
    op.same_element(*op.operands[:2])
    _check_kind(op, op.result.type, "add")
    iterators = [iterator.body for iterator in op.array("iterator_types", DialectAttr)]
    maps = op.array("indexing_maps", AffineMap)
    op.same_count("indexing maps", len(maps), 3)
    extents: dict[int, int | None] = {}
    for value, map_ in zip(op.operands, maps, strict=True):
        loops = [index.position for index in map_.results if isinstance(index, Dim)]
        is_plain = len(set(loops)) == len(map_.results) and not map_.symbols
        op.require(is_plain, "needs the indices in each map to be distinct loops")
        op.same_count(f"loops in the map of {value.name}", map_.dims, len(iterators))
        op.same_count(f"axes of {value.name}", len(shape_of(value.type)), len(loops))
        sizes = zip(loops, shape_of(value.type), strict=True)
        op.same_shape(value, tuple(extents.setdefault(loop, size) for loop, size in sizes))
    op.require(len(extents) == len(iterators), "has a loop whose extent no operand gives")


@checks("reduction")
def _reduction(op: Checked) -> None:
    source = vector_type(op.source)
    op.require(len(source.shape) <= 1, "needs a vector of rank 0 or 1")
    op.same_type("its result", op.result.type, source.element)
    _check_kind(op, source)


@checks("multi_reduction")
def _multi_reduction(op: Checked) -> None:
    source = vector_type(op.source)
    reduced = check_axes(op, "reduction_dims", len(source.shape))
    kept = [axis for axis in range(len(source.shape)) if axis not in reduced]
    _check_part(op, op.result, vector_part(source, kept))


def _check_strided_window(op: Checked, sizes: Sequence[int], shape: Sequence[int]) -> None:
    op.require(set(op.integers("strides")) <= {1}, "needs strides of 1")
    offsets = op.integers("offsets")
    op.same_count("offsets", len(offsets), len(sizes))
    inside = len(sizes) <= len(shape) and all(
        0 <= offset < offset + size <= limit
        for offset, size, limit in zip(offsets, sizes, shape, strict=False)
    )
    op.require(inside, "needs its slice to lie within the vector")


@checks("extract_strided_slice")
def _extract_strided_slice(op: Checked) -> None:
    shape, sizes = vector_type(op.source).shape, op.integers("sizes")
    op.same_count("strides", len(op.integers("strides")), len(sizes))
    _check_strided_window(op, sizes, shape)
    op.same_element(*op.operands, *op.results)
    op.same_shape(op.result, sizes + shape[len(sizes) :])


@checks("insert_strided_slice")
def _insert_strided_slice(op: Checked) -> None:
    part, whole = map(vector_type, op.operands)
    op.same_count("strides", len(op.integers("strides")), len(part.shape))
    sizes = (1,) * (len(whole.shape) - len(part.shape)) + part.shape
    _check_strided_window(op, sizes, whole.shape)
    op.same_element(*op.operands)
