"""The types whose values are tokens."""

from mlir_prove.ir.floats import part_format
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    ComplexType,
    FunctionType,
    MemRefType,
    OpaqueType,
    TensorType,
    TokenType,
    Type,
    VectorType,
)


def is_token(type: Type) -> bool:
    if isinstance(type, TensorType) and type.encoding is not None:
        return True
    if isinstance(type, VectorType) and isinstance(type.element, ComplexType):
        return True
    if isinstance(type, TensorType | MemRefType | VectorType):
        return is_token(type.element)
    if isinstance(type, ComplexType):
        return part_format(type) is None
    return isinstance(type, OpaqueType | FunctionType)


def as_token(type: Type) -> Type:
    return TokenType(print_type(type)) if is_token(type) else type


def token_types(op: Operation) -> list[Type]:
    """Those among its operands, its results or the arguments of its blocks."""
    arguments = [value for region in op.regions for b in region.blocks for value in b.arguments]
    return [v.type for v in (*op.operands, *op.results, *arguments) if is_token(v.type)]
