"""What each op declares: its operands, results, attributes, regions, traits and syntax."""

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema.attributes import AttributeSchema, Enum
from mlir_prove.ir.schema.ops import Effect, Group, OpSchema, snake_case
from mlir_prove.ir.schema.plain import plain_value
from mlir_prove.ir.schema.sources import DIALECTS
from mlir_prove.ir.schema.table import is_trait, op_names, schema_of
from mlir_prove.ir.types import Type

__all__ = [
    "DIALECTS",
    "AttributeSchema",
    "Effect",
    "Enum",
    "Group",
    "OpSchema",
    "attribute_of",
    "cases_of",
    "group_of",
    "has_trait",
    "known_schema",
    "op_names",
    "plain_value",
    "schema_of",
    "snake_case",
    "type_of",
]


def known_schema(name: str) -> OpSchema:
    if (schema := schema_of(name)) is None:
        raise KeyError(f"the op '{name}' has no schema")
    return schema


def has_trait(name: str, trait: str) -> bool:
    """An op that we do not know has none. A trait that no op has is a misspelling."""
    if not is_trait(trait):
        raise KeyError(f"no op has the trait '{trait}'")
    return (schema := schema_of(name)) is not None and trait in schema.traits


def group_of(op: Operation, name: str) -> tuple[Value, ...]:
    """The operands or results called `name`, in snake case or as MLIR spells it."""
    schema = known_schema(op.name)
    return (schema.operands_of(op) | schema.results_of(op))[schema.spelling(name)]


def type_of(op: Operation, name: str) -> Type:
    """The declared type of the one operand or result called `name`."""
    (value,) = group_of(op, name)
    return value.type


def attribute_of(op: Operation, name: str) -> Attribute | None:
    """A declared attribute, or else its default."""
    declared = known_schema(op.name).attribute(name)
    return op.attributes.get(declared.name, declared.default)


def cases_of(op: Operation, name: str) -> tuple[str, ...]:
    """The words of an enum attribute: one, a set of flags, or none if it is absent."""
    declared, value = known_schema(op.name).attribute(name), attribute_of(op, name)
    if declared.enum is None or declared.kind != "enum":
        raise KeyError(f"'{name}' of '{op.name}' is not an enum")
    if (words := () if value is None else declared.enum.words(value)) is None:
        raise op.invalid(f"has an unknown {declared.name}")
    return words
