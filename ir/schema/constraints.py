"""What a type may be asked to be. A schema says it as `vector & element(float | index)`."""

import ast
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from mlir_prove.ir.shapes import Shaped, is_unranked, scalar_of, shape_of, strides_and_offset
from mlir_prove.ir.types import (
    INDEX,
    ArrayType,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    LlvmFunctionType,
    MemRefType,
    OpaqueType,
    PointerType,
    ShapeType,
    StructType,
    TensorType,
    Type,
    VectorType,
)


class Constraint(NamedTuple):
    """`only` is the type that it admits, if it admits just one."""

    description: str
    admits: Callable[[Type], bool]
    only: Type | None = None


def type_named(name: str) -> Type:
    """`index`, a signless integer, a float, or a dialect's type."""
    if re.fullmatch(r"i[0-9]+", name):
        return IntegerType(int(name[1:]))
    if name == "index":
        return INDEX
    return FloatType(name) if re.fullmatch(r"[bt]?f[0-9]\w*", name) else OpaqueType(name)


def element_type(type: Type) -> Type | None:
    """What a shaped or a complex type holds."""
    return type.element if isinstance(type, Shaped | ComplexType) else None


def _of_class(description: str, kind: Any, holds: Callable[[Any], object] = bool) -> Constraint:
    return Constraint(description, lambda type: isinstance(type, kind) and bool(holds(type)))


def _ranked(description: str, holds: Callable[[tuple[int | None, ...]], bool]) -> Constraint:
    return _of_class(description, Shaped, lambda t: not is_unranked(t) and holds(shape_of(t)))


def _is_tensor(type: TensorType) -> bool:
    return not isinstance(type, ShapeType)


def _is_llvm(type: Type) -> bool:
    match type:
        case IntegerType(_, signedness):
            return not signedness
        case VectorType(shape):
            return len(shape) == 1
        case OpaqueType(text):
            return text.startswith(("!llvm.", "!ptr."))
    return isinstance(type, FloatType | PointerType | StructType | ArrayType | LlvmFunctionType)


def _is_storable(type: Type) -> bool:
    return not isinstance(type, FunctionType) and type != OpaqueType("!llvm.void")


def _exactly(name: str) -> Constraint:
    only = type_named(name)
    return Constraint(f"an {name}" if name[0] in "if" else name, lambda type: type == only, only)


def _element(inner: Constraint) -> Constraint:
    return Constraint(
        f"whose element is {inner.description}",
        lambda type: (element := element_type(type)) is not None and inner.admits(element),
    )


def _like(inner: Constraint) -> Constraint:
    return Constraint(
        f"{inner.description}, or a tensor or vector of such",
        lambda type: not isinstance(type, MemRefType) and inner.admits(scalar_of(type)),
    )


_PREDICATES = {
    "any": _of_class("any value", Type),
    "index": _exactly("index"),
    "integer": _of_class("an integer", IntegerType),
    "signless": _of_class("a signless integer", IntegerType, lambda t: not t.signedness),
    "signed": _of_class("a signed integer", IntegerType, lambda t: t.signedness == "s"),
    "unsigned": _of_class("an unsigned integer", IntegerType, lambda t: t.signedness == "u"),
    "float": _of_class("a float", FloatType),
    "complex": _of_class("a complex number", ComplexType),
    "function": _of_class("a function", FunctionType),
    "shaped": _of_class("a tensor, memref or vector", Shaped),
    "tensor_or_vector": _of_class("a tensor or vector", TensorType | VectorType),
    "tensor": _of_class("a tensor", TensorType, _is_tensor),
    "ranked_tensor": _of_class(
        "a ranked tensor", TensorType, lambda t: _is_tensor(t) and t.shape is not None
    ),
    "unranked_tensor": _of_class("an unranked tensor", TensorType, is_unranked),
    "memref": _of_class("a memref", MemRefType),
    "ranked_memref": _of_class("a ranked memref", MemRefType, lambda t: t.shape is not None),
    "unranked_memref": _of_class("an unranked memref", MemRefType, is_unranked),
    "vector": _of_class("a vector", VectorType),
    "fixed_vector": _of_class("a fixed-length vector", VectorType, lambda t: not t.scalable_axes),
    "scalable_vector": _of_class("a scalable vector", VectorType, lambda t: t.scalable_axes),
    "ranked": _ranked("with a rank", lambda shape: True),
    "static": _ranked("of static shape", lambda shape: None not in shape),
    "not_empty": _ranked("with no extent of 0", lambda shape: 0 not in shape),
    "unit": _ranked("with extents of 1", lambda shape: {*shape} <= {1}),
    "quantized": _of_class("a quantized type", OpaqueType, lambda t: t.text.startswith("!quant")),
    "llvm": Constraint("of an LLVM type", _is_llvm),
    "storable": Constraint("other than void and functions", _is_storable),
    "pointer": _of_class("a pointer", PointerType),
    "struct": _of_class("a struct", StructType),
    "aggregate": _of_class("a struct or array", StructType | ArrayType),
    "strided": _of_class("with a strided layout", MemRefType, strides_and_offset),
}

_FUNCTIONS: dict[str, Callable[[Any], Constraint]] = {
    "element": _element,
    "exactly": _exactly,
    "like": _like,
    "min_rank": lambda n: _ranked(f"of rank {n} or more", lambda shape: len(shape) >= n),
    "named": lambda name: _of_class(
        name, OpaqueType | ShapeType, lambda t: t.text.partition("<")[0] == name
    ),
    "rank": lambda n: _ranked(f"of rank {n}", lambda shape: len(shape) == n),
    "space": lambda n: _of_class(f"in address space {n}", PointerType, lambda t: t.space == n),
}


@cache
def constraint(expression: str) -> Constraint:
    return _built(ast.parse(expression, mode="eval").body)


def _built(node: ast.expr) -> Constraint:
    match node:
        case ast.Name(name):
            return _PREDICATES[name]
        case ast.Call(ast.Name(name), [ast.Constant(value)]):
            return _FUNCTIONS[name](value)
        case ast.Call(ast.Name(name), [argument]):
            return _FUNCTIONS[name](_built(argument))
        case ast.UnaryOp(ast.Invert(), operand):
            inner = _built(operand)
            return Constraint(f"other than {inner.description}", lambda t: not inner.admits(t))
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr() as operator, right):
            (first, a, _), (second, b, _) = _built(left), _built(right)
            if isinstance(operator, ast.BitAnd):
                return Constraint(f"{first} {second}", lambda type: a(type) and b(type))
            return Constraint(f"{first} or {second}", lambda type: a(type) or b(type))
    raise ValueError(f"not a constraint: {ast.unparse(node)}")
