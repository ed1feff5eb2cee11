"""What types say about shapes and layouts. `None` stands for a value known only at run time."""

from collections.abc import Sequence
from itertools import combinations

from attrs import evolve

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim, Symbol
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import (
    I1,
    Attribute,
    FloatType,
    IntegerType,
    MemRefType,
    Shape,
    TensorType,
    Type,
    VectorType,
)

Shaped = TensorType | MemRefType | VectorType


def scalar_of(type_: Type) -> Type:
    return type_.element if isinstance(type_, Shaped) else type_


def is_unranked(type_: Type) -> bool:
    return isinstance(type_, TensorType | MemRefType) and type_.shape is None


def has_dynamic_shape(type_: Type) -> bool:
    is_shaped = isinstance(type_, MemRefType | TensorType)
    return is_shaped and (is_unranked(type_) or None in shape_of(type_))


def element_of(type_: Type) -> Type:
    """The elements of a tensor or memref. Any other type, a vector too, is its own element."""
    return type_.element if isinstance(type_, TensorType | MemRefType) else type_


def rank_of(type_: Type) -> int:
    """0 for anything but a ranked tensor or memref."""
    return len(type_.shape or ()) if isinstance(type_, TensorType | MemRefType) else 0


def shape_of(type_: Type) -> Shape:
    """Empty for a scalar and for an unranked type."""
    return (type_.shape or ()) if isinstance(type_, Shaped) else ()


def vector_part(whole: VectorType, axes: Sequence[int]) -> VectorType:
    """The type with just these axes, in this order."""
    scalable = tuple(place for place, axis in enumerate(axes) if axis in whole.scalable_axes)
    return VectorType(tuple(whole.shape[axis] for axis in axes), whole.element, scalable)


def transfer_mask(vector: VectorType, permutation: AffineMap) -> VectorType:
    """A transfer's mask is laid out as the memory is, and has no axis for a broadcast."""
    indices = enumerate(permutation.results[: len(vector.shape)])
    placed = sorted((index.position, axis) for axis, index in indices if isinstance(index, Dim))
    mask = vector_part(vector, [axis for _, axis in placed])
    return VectorType(mask.shape or (1,), I1, mask.scalable_axes)


def lane_bytes(vector: VectorType) -> int:
    """The fewest whole bytes that hold one lane. A type of unknown width counts as 64 bits."""
    lane = vector.element
    if isinstance(lane, FloatType) and lane.name in FORMATS:
        return -(-FORMATS[lane.name].width // 8)
    return -(-lane.width // 8) if isinstance(lane, IntegerType) else 8


def row_bytes(vector: VectorType) -> int:
    """At least the size and alignment that LLVM gives the innermost axis: a power of two."""
    return 1 << ((vector.shape or (1,))[-1] * lane_bytes(vector) - 1).bit_length()


def compatible(first: Sequence[int | None], second: Sequence[int | None]) -> bool:
    """Whether the two can be equal at run time."""
    return len(first) == len(second) and all(
        a is None or b is None or a == b for a, b in zip(first, second, strict=True)
    )


def plus(a: int | None, b: int | None) -> int | None:
    return None if a is None or b is None else a + b


def times(a: int | None, b: int | None) -> int | None:
    if a == 0 or b == 0:
        return 0
    return None if a is None or b is None else a * b


def product(factors: Sequence[int | None]) -> int | None:
    result: int | None = 1
    for factor in factors:
        result = times(result, factor)
    return result


def row_major_strides(shape: Shape) -> Shape:
    return tuple(product(shape[axis + 1 :]) for axis in range(len(shape)))


def strides_and_offset(type_: MemRefType) -> StridedLayout | None:
    """`None` for an unranked type, and for a layout that is neither strided nor a linear map."""
    if type_.shape is None:
        return None
    rank, layout = len(type_.shape), type_.layout
    if layout is None or layout == AffineMap.identity(rank):
        return StridedLayout(row_major_strides(type_.shape))
    if isinstance(layout, StridedLayout):
        return layout
    if not isinstance(layout, AffineMap) or layout.dims != rank or len(layout.results) != 1:
        return None
    terms = linear_terms(layout.results[0], rank)
    return None if terms is None else StridedLayout(terms[:-1], terms[-1])


def encoding_of(type_: Type) -> Attribute | None:
    return type_.encoding if isinstance(type_, TensorType) else None


def same_however_spelt(lhs: Type, rhs: Type) -> bool:
    """Two layouts are the same if they give the same strides. No layout also says: no gaps."""
    if not (
        isinstance(lhs, MemRefType) and isinstance(rhs, MemRefType) and lhs.layout and rhs.layout
    ):
        return lhs == rhs
    strided = [evolve(t, layout=strides_and_offset(t) or t.layout) for t in (lhs, rhs)]
    return strided[0] == strided[1] and permutation(lhs) == permutation(rhs)


def permutation(type_: MemRefType) -> tuple[int, ...] | None:
    """The axes from outermost in memory to innermost, if the layout map only reorders them."""
    if type_.shape is None or not isinstance(type_.layout, AffineMap):
        return None
    return map_permutation(type_.layout) if type_.layout.dims == len(type_.shape) else None


def map_permutation(map_: AffineMap) -> tuple[int, ...] | None:
    """The dimension that each result names, if each is named exactly once."""
    order = tuple(result.position for result in map_.results if isinstance(result, Dim))
    is_permutation = len(order) == len(map_.results) and sorted(order) == list(range(map_.dims))
    return order if is_permutation else None


def kept_axes(
    sizes: Shape,
    result_shape: Shape,
    strides: Shape | None = None,
    result_strides: Shape | None = None,
) -> tuple[int, ...] | None:
    """The axes of a slice that its rank-reduced result keeps; `None` if no choice fits.

    Only axes of static size 1 go. The result's shape decides first, then how well its strides
    match the slice's, then the leftmost axes go.
    """
    if len(sizes) < len(result_shape):
        return None
    units = [axis for axis, size in enumerate(sizes) if size == 1]
    best, least = None, (0, 0, 0)
    for dropped in combinations(units, len(sizes) - len(result_shape)):
        kept = tuple(axis for axis in range(len(sizes)) if axis not in dropped)
        shape = tuple(sizes[axis] for axis in kept)
        if not compatible(shape, result_shape):
            continue
        pairs: list[tuple[int | None, int | None]] = []
        if strides is not None and result_strides is not None:
            pairs = list(zip((strides[axis] for axis in kept), result_strides, strict=True))
        misfit = (
            int(shape != result_shape),
            sum(a is not None and b is not None and a != b for a, b in pairs),
            sum(a != b for a, b in pairs),
        )
        if not any(misfit):
            return kept
        if best is None or misfit < least:
            best, least = kept, misfit
    return best


def linear_terms(expr: AffineExpr, dims: int, symbols: Sequence[int] = ()) -> Shape | None:
    """The factor of each dimension, then the constant term."""
    zeros: Shape = (0,) * dims
    match expr:
        case Dim(position):
            return tuple(int(axis == position) for axis in range(dims + 1))
        case Symbol(position):
            return (*zeros, symbols[position] if symbols else None)
        case Constant(value):
            return (*zeros, value)
        case Binary(operator, lhs, rhs):
            left, right = linear_terms(lhs, dims, symbols), linear_terms(rhs, dims, symbols)
    if left is None or right is None:
        return None
    if operator == "+":
        return tuple(map(plus, left, right))
    if operator == "*" and left[:-1] == zeros:
        left, right = right, left
    if right[:-1] != zeros:
        return None
    if operator == "*":
        return tuple(times(term, right[-1]) for term in left)
    if left[:-1] != zeros:
        return None
    return (*zeros, _divide(operator, left[-1], right[-1]))


def evaluate(expr: AffineExpr, dims: Sequence[int]) -> int | None:
    """`None` if it takes a symbol, or divides by a number that is not positive."""
    match expr:
        case Dim(position):
            return dims[position]
        case Symbol():
            return None
        case Constant(value):
            return value
        case Binary(operator, lhs, rhs):
            left, right = evaluate(lhs, dims), evaluate(rhs, dims)
    if operator == "+":
        return plus(left, right)
    return times(left, right) if operator == "*" else _divide(operator, left, right)


def _divide(operator: str, dividend: int | None, divisor: int | None) -> int | None:
    if dividend is None or divisor is None or divisor <= 0:
        return None
    if operator == "mod":
        return dividend % divisor
    return dividend // divisor if operator == "floordiv" else -(-dividend // divisor)
