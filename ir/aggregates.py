"""The members of LLVM's structs and arrays."""

from collections.abc import Iterable

from mlir_prove.ir.types import ArrayType, StructType, Type


def member_type(type: Type, position: Iterable[int]) -> Type | None:
    """`None` where `position` leads to no member."""
    for index in position:
        if isinstance(type, StructType) and 0 <= index < len(type.fields):
            type = type.fields[index]
        elif isinstance(type, ArrayType) and 0 <= index < type.length:
            type = type.element
        else:
            return None
    return type
