"""The types that MLIR's lowerings give to the values of other dialects."""

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import (
    ArrayType,
    Attribute,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    LanesType,
    MemRefType,
    PointerType,
    StructType,
    Type,
    VectorType,
)

# The positions in a ranked descriptor, and in an unranked one.
ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES = range(5)
RANK, RANKED = range(2)

INDEX_WIDTHS = (64, 32)
POINTER = PointerType()

_FLOATS = ("f16", "bf16", "f32", "f64", "f80", "f128")


def lowered(type: Type, index_width: int) -> Type | None:
    """`None` if it has no lowering. A type of LLVM's is its own."""
    match type:
        case IndexType():
            return IntegerType(index_width)
        case IntegerType(width):
            return IntegerType(width)
        case FloatType(name) if name not in _FLOATS:
            return IntegerType(FORMATS[name].width) if name in FORMATS else None
        case ComplexType(part):
            return (own := lowered(part, index_width)) and StructType((own, own))
        case VectorType():
            return _vector(type, index_width)
        case MemRefType():
            return (pointer := pointer_into(type)) and descriptor(
                pointer, rank_of(type), index_width
            )
        case FloatType() | PointerType() | StructType() | ArrayType():
            return type
    return None


def rank_of(type: MemRefType) -> int | None:
    """The lanes of its vectors do not count."""
    lanes = len(type.vector.shape) if isinstance(type, LanesType) else 0
    return None if type.shape is None else len(type.shape) - lanes


def pointer_into(type: MemRefType) -> PointerType | None:
    return _pointer(type.memory_space)


def _pointer(space: Attribute | None) -> PointerType | None:
    if isinstance(space, IntegerAttr):
        return PointerType(space.value)
    return None if space else PointerType()


def descriptor(pointer: PointerType, rank: int | None, index_width: int) -> StructType:
    index = IntegerType(index_width)
    if rank is None:
        return StructType((index, POINTER))
    return StructType((pointer, pointer, index, *[ArrayType(rank, index)] * (2 if rank else 0)))


def _vector(type: VectorType, index_width: int) -> Type | None:
    """Arrays of its rows."""
    *outer, lanes = type.shape or (1,)
    if not (lane := lowered(type.element, index_width)) or {*type.scalable_axes} - {len(outer)}:
        return None
    found: Type = VectorType((lanes,), lane, (0,) * len(type.scalable_axes))
    for length in reversed(outer):
        found = ArrayType(length, found)
    return found


def widths_relating(one: Type, other: Type) -> list[int]:
    """The widths of `index` at which one of the two types is the lowering of the other."""
    return [w for w in INDEX_WIDTHS if lowered(one, w) == other or lowered(other, w) == one]


def is_conversion(one: Type, other: Type) -> bool:
    return bool(widths_relating(one, other))


def is_ranked_descriptor(type: Type) -> bool:
    fields = type.fields if isinstance(type, StructType) else ()
    rank = next((field.length for field in fields if isinstance(field, ArrayType)), 0)
    pointer = fields[ALLOCATED] if fields else None
    return isinstance(pointer, PointerType) and any(
        type == descriptor(pointer, rank, width) for width in INDEX_WIDTHS
    )


def is_unranked_descriptor(type: Type) -> bool:
    fields = type.fields if isinstance(type, StructType) else ()
    return len(fields) == 2 and isinstance(fields[RANK], IntegerType) and fields[RANKED] == POINTER
