"""The facts about each op of a dialect, and the text of the file that holds them."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from mlir_prove.ir.schema.generator.attributes import attribute
from mlir_prove.ir.schema.generator.predicates import bare, reduced
from mlir_prove.ir.schema.generator.records import Record, Unknown, ops_in
from mlir_prove.ir.schema.generator.traits import flattened, trait_facts

Facts = dict[str, Any]


def generate(dialect: str, sources: str, llvm: Path, skip: Callable[[str], None]) -> str:
    """An op that cannot be reduced whole gets no schema, and `skip` is told why."""
    records = {
        op["opName"]: op for op in ops_in(sources, llvm) if op["opDialect"]["name"] == dialect
    }
    op_names = {op.name.split("_", 1)[-1]: f"{dialect}.{name}" for name, op in records.items()}
    enums: Facts = {}
    alike: dict[str, list[str]] = {}
    for name, op in sorted(records.items()):
        try:
            alike.setdefault(_block(_facts(op, op_names, enums)), []).append(name)
        except Unknown as cause:
            skip(f"{dialect}.{name}: {cause}")
    sections = {
        "enums": [f' "{name}": {_block(enum)}' for name, enum in sorted(enums.items())],
        "ops": [f' "{" ".join(names)}": {block}' for block, names in alike.items()],
    }
    texts = (f'"{key}": {{\n' + ",\n".join(rows) + "\n}" for key, rows in sections.items())
    return "{" + ",\n".join(texts) + "}\n"


def _block(facts: Facts) -> str:
    """A fact to a line, so that a change of release reads well in a diff."""
    return "{\n" + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in facts.items()) + "}"


def _facts(op: Record, op_names: Mapping[str, str], enums: Facts) -> Facts:
    facts: Facts = {"operands": {}, "results": {}, "attributes": {}}
    effects = []
    for side, field in (("operands", "arguments"), ("results", "results")):
        for number, (name, declared) in enumerate(op[field]):
            name = name or f"{side[:-1]}{number}"
            if declared.is_a("OpVariable"):
                effects += [_effect(effect, name) for effect in declared["decorators"]]
                declared = declared["constraint"]
            if declared.is_a("TypeConstraint"):
                arity = "*" if declared.is_a("Variadic") else "?" * declared.is_a("Optional")
                facts[side][name + arity] = reduced(declared["predicate"])
            else:
                facts["attributes"][name] = attribute(declared, enums)
    facts["regions"] = dict(_region(name, region) for name, region in op["regions"])
    facts["successors"] = [n + "*" * s.is_a("VariadicSuccessor") for n, s in op["successors"]]
    facts |= trait_facts(op, op_names)
    # A directive's string arguments are C++, of which only the last name says anything.
    facts["format"] = re.sub(r'"(?:\w*::)+', '"', op.code("assemblyFormat"))
    facts = {key: value for key, value in facts.items() if value}

    traits = facts.pop("traits", set())
    if (all_effects := _all_effects(op, effects)) is not None:
        facts["effects"] = all_effects
        traits.add("MemoryEffect")
    if all_effects == []:
        traits |= {"NoMemoryEffect", *["Pure"] * ("AlwaysSpeculatable" in traits)}
    return facts | {"traits": " ".join(sorted(traits))}


def _effect(effect: Record, on: str) -> list[str]:
    if not effect.is_a("MemoryEffect"):
        raise Unknown(f"the effect {effect.name}")
    return [bare(effect["effect"]).lower(), on]


def _all_effects(op: Record, on_values: list[list[str]]) -> list[list[str]] | None:
    """`None` unless the definition lists them all."""
    traits = list(flattened(op["traits"]))
    listed = [trait for trait in traits if trait.is_a("MemoryEffects")]
    is_open = any(
        trait.is_a("RecursiveMemoryEffects")
        or (trait["cppInterfaceName"] == "MemoryEffectOpInterface" and trait not in listed)
        for trait in traits
    )
    if is_open or not (listed or on_values):
        return None
    return on_values + [_effect(effect, "") for trait in listed for effect in trait["effects"]]


def _region(name: str, region: Record) -> tuple[str, list[int | None]]:
    """With the least and the most blocks that it may have."""
    if region.is_a("VariadicRegion"):
        name += "*"
    predicate = bare(region["predicate"].code("predExpr"))
    limits: dict[str, list[int | None]] = {
        "true": [0, None],
        "hasNItems(self,1)": [1, 1],
        "hasNItemsOrLess(self,1)": [0, 1],
    }
    if predicate not in limits:
        raise Unknown(f"the region {predicate}")
    return name, limits[predicate]
