"""The kinds of type that an operand or a result may be asked to have."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mlir_prove.ir import types
from mlir_prove.ir.types import FloatType, IntegerType, MemRefType, TensorType, Type, VectorType


class Kind(NamedTuple):
    description: str
    admits: Callable[[Type], bool]
    repeat: Literal["one", "optional", "many"] = "one"


def optional(kind: Kind) -> Kind:
    return kind._replace(repeat="optional")


def many(kind: Kind) -> Kind:
    return kind._replace(repeat="many")


def either(first: Kind, second: Kind) -> Kind:
    return Kind(
        f"{first.description} or {second.description}",
        lambda type_: first.admits(type_) or second.admits(type_),
    )


def holding(container: Kind, element: Kind) -> Kind:
    return Kind(
        f"{container.description} whose element is {element.description}",
        lambda type_: container.admits(type_) and element.admits(scalar_of(type_)),
    )


def like(element: Kind) -> Kind:
    return Kind(
        f"{element.description}, or a tensor or vector of such",
        lambda type_: not isinstance(type_, MemRefType) and element.admits(scalar_of(type_)),
    )


def scalar_of(type_: Type) -> Type:
    return type_.element if isinstance(type_, TensorType | MemRefType | VectorType) else type_


ANY = Kind("any value", lambda type_: True)
INDEX = Kind("an index", lambda type_: type_ == types.INDEX)
INDICES = many(INDEX)
BOOLEAN = Kind("an i1", lambda type_: type_ == types.I1)
FLOAT = Kind("a float", lambda type_: isinstance(type_, FloatType))
ANY_INTEGER = Kind("an integer", lambda type_: isinstance(type_, IntegerType))
INTEGER = Kind(
    "a signless integer", lambda type_: isinstance(type_, IntegerType) and not type_.signedness
)
INTEGER_OR_INDEX = either(INTEGER, INDEX)
ANY_TENSOR = Kind("a tensor", lambda type_: isinstance(type_, TensorType))
ANY_MEMREF = Kind("a memref", lambda type_: isinstance(type_, MemRefType))
TENSOR = Kind(
    "a ranked tensor", lambda type_: isinstance(type_, TensorType) and type_.shape is not None
)
MEMREF = Kind(
    "a ranked memref", lambda type_: isinstance(type_, MemRefType) and type_.shape is not None
)
TENSOR_OR_MEMREF = either(TENSOR, MEMREF)
VECTOR = Kind("a vector", lambda type_: isinstance(type_, VectorType))
