"""Builds an op's schema from the generated facts and the hand-kept ones, on first use."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from mlir_prove.ir.attributes import Attribute, DenseArray, DenseElements, DialectAttr, IntegerAttr
from mlir_prove.ir.schema import amendments
from mlir_prove.ir.schema.attributes import AttributeSchema, Enum
from mlir_prove.ir.schema.constraints import constraint, type_named
from mlir_prove.ir.schema.ops import Arity, Effect, Group, OpSchema, Part
from mlir_prove.ir.schema.relations import Derivation, Match
from mlir_prove.ir.schema.sources import DIALECTS
from mlir_prove.ir.types import I1, I64, TensorType

GENERATED = Path(__file__).with_name("generated")

Facts = dict[str, Any]
_ARITIES: dict[str, Arity] = {"": "one", "?": "optional", "*": "many"}
_LIST_RULES = ("inputs", "results")


@cache
def schema_of(name: str) -> OpSchema | None:
    """`None` for an op that we do not know."""
    dialect, _, short = name.partition(".")
    if dialect not in DIALECTS:
        return None
    ops, enums = _facts(dialect)
    return built(name, ops[short], enums) if short in ops else None


def op_names(dialect: str) -> list[str]:
    return [f"{dialect}.{short}" for short in sorted(_facts(dialect)[0])]


@cache
def _facts(dialect: str) -> tuple[Facts, Facts]:
    generated = json.loads((GENERATED / f"{dialect}.json").read_bytes())
    ops = {name: facts for names, facts in generated["ops"].items() for name in names.split()}
    for table in (amendments.REMOVED, amendments.CHANGED):
        for names, facts in table.get(dialect, {}).items():
            for name in names.split():
                base = ops.get(facts.get("like", name), {})
                attributes = base.get("attributes", {}) | facts.get("attributes", {})
                ops[name] = base | facts | {"attributes": attributes}
    for trait, names in amendments.TRAITS.items():
        for owner, _, name in (full.partition(".") for full in names.split()):
            if owner == dialect:
                ops[name] = ops[name] | {"traits": f"{ops[name]['traits']} {trait}"}
    return ops, generated["enums"]


@cache
def is_trait(word: str) -> bool:
    """Whether some op has this trait."""
    every_op = (facts for dialect in DIALECTS for facts in _facts(dialect)[0].values())
    return word in amendments.TRAITS or any(word in facts["traits"].split() for facts in every_op)


def built(name: str, facts: Facts, enums: Facts) -> OpSchema:
    operands, results = (
        tuple(Group(*_head(head), constraint(text)) for head, text in facts.get(side, {}).items())
        for side in ("operands", "results")
    )
    lists = {group.name for group in (*operands, *results) if group.arity == "many"}
    return OpSchema(
        name,
        operands,
        results,
        {n: _attribute(n, given, enums) for n, given in facts.get("attributes", {}).items()},
        tuple(Part(*_head(head), *blocks) for head, blocks in facts.get("regions", {}).items()),
        tuple(Part(*_head(head)) for head in facts.get("successors", ())),
        frozenset(facts["traits"].split()),
        tuple(Effect(*effect) for effect in facts["effects"]) if "effects" in facts else None,
        tuple(facts.get("parents", ())),
        facts.get("parent_trait"),
        facts.get("terminator"),
        tuple(
            Derivation(rule, source, target, source not in lists and rule not in _LIST_RULES)
            for rule, source, target in facts.get("derives", ())
        ),
        tuple(Match(aspect, tuple(names)) for aspect, *names in facts.get("matches", ())),
        facts.get("format", ""),
    )


def _head(text: str) -> tuple[str, Arity]:
    name = text.rstrip("?*")
    return name, _ARITIES[text[len(name) :]]


def _typed(facts: Facts) -> Facts:
    return facts | {"type": type_named(facts["type"]) if "type" in facts else None}


def _attribute(name: str, facts: Facts, enums: Facts) -> AttributeSchema:
    fields = _typed(facts)
    if enum := facts.get("enum"):
        fields["enum"] = Enum(
            enum, old_cases=amendments.OLD_CASES.get(enum, {}), **_typed(enums[enum])
        )
    declared = AttributeSchema(name, **fields)
    if "default" not in facts:
        return declared
    return declared._replace(default=_default(declared, facts["default"]))


def _default(declared: AttributeSchema, given: Any) -> Attribute:
    if declared.enum:
        return declared.enum.value(given)
    if isinstance(given, str):
        return DialectAttr(given)
    if declared.kind == "elements":
        held = given[:1] if len(set(given)) == 1 else given
        data = b"".join(number.to_bytes(8, "little") for number in held)
        return DenseElements(TensorType((len(given),), I64), data)
    type = declared.type or I1
    return DenseArray(type, tuple(given)) if isinstance(given, list) else IntegerAttr(given, type)
