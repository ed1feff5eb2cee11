"""How LLVM lays out its types on a 64-bit machine."""

import math
from collections.abc import Iterator
from functools import cache

from mlir_prove.ir.errors import NoLayout
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import (
    ArrayType,
    ComplexType,
    FloatType,
    IntegerType,
    PointerType,
    StructType,
    Type,
    VectorType,
)

POINTER_BYTES = 8
_WIDEST_ALIGNMENT = 16


def is_llvm_type(type: Type) -> bool:
    """Whether only the LLVM dialect has it."""
    own = type.element if isinstance(type, VectorType) else type
    return isinstance(own, PointerType | StructType | ArrayType)


def members(type: Type) -> tuple[Type, ...]:
    """Those of a struct or an array."""
    if isinstance(type, ArrayType):
        return (type.element,) * type.length
    assert isinstance(type, StructType)
    return type.fields


def as_vector(type: Type) -> VectorType | None:
    """The vector that it is, or whose rows it is an array of."""
    if isinstance(type, ArrayType) and (inner := as_vector(type.element)):
        scalable = tuple([axis + 1 for axis in inner.scalable_axes])
        return VectorType((type.length, *inner.shape), inner.element, scalable)
    return type if isinstance(type, VectorType) else None


def leaf_types(type: Type) -> Iterator[Type]:
    """The types in it that have no members. Each array counts once."""
    if isinstance(type, ArrayType):
        yield from leaf_types(type.element)
    elif isinstance(type, StructType):
        yield from (leaf for field in type.fields for leaf in leaf_types(field))
    else:
        yield type


def leaf_positions(type: Type) -> Iterator[tuple[tuple[int, ...], Type]]:
    if isinstance(type, ArrayType | StructType):
        for index, member in enumerate(members(type)):
            yield from (((index, *inner), leaf) for inner, leaf in leaf_positions(member))
    else:
        yield (), type


def bits_in(type: Type) -> int:
    """Of a scalar or a vector, whose lanes are packed."""
    match type:
        case IntegerType(width) if width:
            return width
        case FloatType(name) if name in FORMATS:
            return FORMATS[name].width
        case ComplexType(part):
            return 2 * bits_in(part)
        case PointerType():
            return 8 * POINTER_BYTES
        case VectorType(shape, lane, ()):
            return math.prod(shape) * bits_in(lane)
    raise NoLayout(type)


def stored_bytes(type: Type) -> int:
    """How many bytes a store of a scalar, a vector or an array of vectors reaches over."""
    return size_of(type) if isinstance(type, ArrayType) else -(-bits_in(type) // 8)


@cache
def alignment_of(type: Type) -> int:
    match type:
        case ArrayType(_, member) | ComplexType(member):
            return alignment_of(member)
        case StructType(fields, packed):
            return 1 if packed else max(map(alignment_of, fields), default=1)
    whole = 1 << (stored_bytes(type) - 1).bit_length()
    return whole if isinstance(type, VectorType) else min(whole, _WIDEST_ALIGNMENT)


@cache
def size_of(type: Type) -> int:
    """How far apart two of them lie in an array."""
    if isinstance(type, ArrayType):
        return type.length * size_of(type.element)
    if isinstance(type, StructType):
        end = offsets_of(type)[-1] + size_of(type.fields[-1]) if type.fields else 0
        return _rounded_up(end, alignment_of(type))
    return _rounded_up(stored_bytes(type), alignment_of(type))


@cache
def offsets_of(type: Type) -> tuple[int, ...]:
    """Where each member of a struct or an array starts."""
    is_packed = isinstance(type, StructType) and type.packed
    offsets, end = [], 0
    for member in members(type):
        offsets.append(end if is_packed else _rounded_up(end, alignment_of(member)))
        end = offsets[-1] + size_of(member)
    return tuple(offsets)


@cache
def needs_data_layout(type: Type) -> bool:
    """Whether LLVM's default layout, which aligns no integer beyond 4 bytes, may place it apart."""
    if isinstance(type, ArrayType):
        return needs_data_layout(type.element)
    if not isinstance(type, StructType):
        return _is_wide_integer(type) and size_of(type) != _rounded_up(stored_bytes(type), 4)
    is_padded = size_of(type) != sum(map(size_of, type.fields))
    has_wide_integer = any(map(_is_wide_integer, leaf_types(type)))
    return (is_padded and has_wide_integer) or any(map(needs_data_layout, type.fields))


def _is_wide_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.width > 32


def padding_in(type: Type) -> list[int]:
    """The bytes of a struct or an array that lie in none of its members."""
    starts = offsets_of(type)
    sizes = [size_of(m) if isinstance(m, StructType) else stored_bytes(m) for m in members(type)]
    gaps = zip(starts, sizes, (*starts[1:], size_of(type)), strict=False)
    return [at for start, size, end in gaps for at in range(start + size, end)]


def has_plain_lanes(vector: VectorType) -> bool:
    """Whether its lanes lie as they would in an array."""
    is_single = math.prod(vector.shape) == 1 and not vector.scalable_axes
    return is_single or bits_in(vector.element) == 8 * size_of(vector.element)


def lies_as_array(vector: VectorType) -> bool:
    """Whether it has plain lanes, and no padding after them."""
    return has_plain_lanes(vector) and size_of(vector) == math.prod(vector.shape) * size_of(
        vector.element
    )


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
