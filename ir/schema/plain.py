"""Declared attributes as plain Python values."""

from collections.abc import Callable
from typing import Any

from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    IntegerAttr,
    StringAttr,
    TypeAttr,
)
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema.attributes import AttributeSchema

# These may hold attributes of several classes, or a type besides the value.
_LEFT_WHOLE = ("any", "typed")


def plain_value(declared: AttributeSchema) -> Callable[[Operation], Any]:
    """Reads the attribute from an op. An absent one is its default, or else `None`.

    A unit attribute is a `bool`, an enum is its word, flags are a set of words, and an array is a
    tuple. What Python has no value for, such as a map, stays as it is.
    """
    name = declared.name
    if declared.kind == "unit":
        return lambda op: name in op.attributes
    default = None if declared.default is None else _plain(declared, declared.default)

    def read(op: Operation) -> Any:
        if (value := op.attributes.get(name)) is None:
            if declared.required:
                raise op.invalid(f"needs an attribute '{name}'")
            return default
        if not declared.is_of_kind(value):
            raise op.invalid(f"needs an attribute '{name}' of kind {declared.kind}")
        try:
            return op.integers(name) if declared.kind == "integers" else _plain(declared, value)
        except LookupError:
            raise op.invalid(f"has an unknown {name}") from None

    return read


def _plain(declared: AttributeSchema, value: Attribute) -> Any:
    if declared.kind in _LEFT_WHOLE:
        return value
    if isinstance(value, ArrayAttr):
        return tuple([_plain(declared, element) for element in value.elements])
    if declared.enum:
        if (words := declared.enum.words(value)) is None:
            raise LookupError(value)
        if declared.enum.flags:
            return frozenset(words) - {"none"}
        return declared.enum.old_cases.get(words[0], words[0])
    if isinstance(value, IntegerAttr):
        return bool(value.value) if declared.kind == "boolean" else value.value
    if isinstance(value, DenseArray):
        return value.values
    if isinstance(value, TypeAttr):
        return value.type
    return value.value if isinstance(value, StringAttr) else value
