"""The types whose values are tokens."""

from collections.abc import Callable

from mlir_prove.ir.floats import part_format
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import encoding_of
from mlir_prove.ir.syntax import print_attribute
from mlir_prove.ir.types import (
    ArrayType,
    ComplexType,
    FunctionType,
    MemRefType,
    OpaqueType,
    PointerType,
    StructType,
    TensorType,
    Type,
    VectorType,
)


def is_token(type: Type) -> bool:
    # The elements that a sparse tensor leaves out take no part in arithmetic.
    if (encoding := encoding_of(type)) and "sparse_tensor" in print_attribute(encoding):
        return True
    if isinstance(type, VectorType) and isinstance(type.element, ComplexType):
        return True
    if isinstance(type, TensorType | MemRefType | VectorType):
        return is_token(type.element)
    if isinstance(type, ComplexType):
        return part_format(type) is None
    return isinstance(type, OpaqueType | FunctionType | PointerType | StructType | ArrayType)


def is_token_beside_pointers(type: Type) -> bool:
    """Where an op looks into LLVM's pointers and structs, they are known."""
    own = type.element if isinstance(type, VectorType) else type
    return is_token(type) and not isinstance(own, PointerType | StructType | ArrayType)


def token_types(op: Operation, is_token: Callable[[Type], bool] = is_token) -> list[Type]:
    """Those among its operands, its results or the arguments of its blocks."""
    arguments = [value for region in op.regions for b in region.blocks for value in b.arguments]
    return [v.type for v in (*op.operands, *op.results, *arguments) if is_token(v.type)]
