"""Reduces an op's traits to names, parents, a terminator and relations between types."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mlir_prove.ir.schema.generator.predicates import bare
from mlir_prove.ir.schema.generator.records import Record, Unknown

# The rules of `ir.schema.relations`, by the C++ that computes one type from another.
_RULES = {
    "self": "same",
    "getI1SameShape(self)": "boolean",
    "getValAndBoolStructType(self)": "flagged",
    "self.getElementType()": "element",
    "self.getInputs()": "inputs",
    "self.getResults()": "results",
    "SmallVector<Type,2>(self.getNumElements(),self.getElementType())": "elements",
}
# These two are whole functions, so they go by the name of their definition.
_NAMED_RULES = {
    "ResultIsHalfSourceVectorType": "halved",
    "ResultIsDoubleSourceVectorType": "doubled",
}
_MATCHES = {
    "AllTypesMatch": "type",
    "AllElementTypesMatch": "element",
    "AllRanksMatch": "rank",
    "AllShapesMatch": "shape",
}


def flattened(traits: Iterable[Record]) -> Iterator[Record]:
    for trait in traits:
        if trait.is_a("TraitList"):
            yield from flattened(trait["traits"])
        else:
            yield trait
            yield from flattened(trait["baseInterfaces"] or ())


def trait_facts(op: Record, op_names: Mapping[str, str]) -> dict[str, Any]:
    """`op_names` gives the op that each C++ class of the dialect stands for."""
    facts: dict[str, Any] = {"derives": [], "matches": []}
    names = {"Verifier"} if op["hasVerifier"] or op["hasRegionVerifier"] else set()
    for trait in flattened(op["traits"]):
        if trait.is_a("HasParent", "ParentOneOf"):
            facts["parents"] = _ops_named_by(trait, op_names)
        elif trait.is_a("SingleBlockImplicitTerminatorImpl"):
            (facts["terminator"],) = _ops_named_by(trait, op_names)
        elif trait.is_a("TypesMatchWith"):
            facts["derives"].append([_rule(trait), trait["lhs"], trait["rhs"]])
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes"):
            facts["derives"].append(["elements", trait["shaped"], trait["elements"]])
        elif aspect := next((a for name, a in _MATCHES.items() if trait.is_a(name)), None):
            facts["matches"].append([aspect, *trait["values"]])
        elif trait.is_a("PredTrait"):
            # Free C++, like a verifier's: it changes neither the op's outline nor its syntax.
            names.add("Verifier")
        else:
            names.add(_plain_name(trait))
    return facts | {"traits": names}


def _plain_name(trait: Record) -> str:
    """`IsTerminator` is `Terminator`, and `LoopLikeOpInterface` is `LoopLike`."""
    found = re.fullmatch(
        r"(?:\w*::)*?(?:Is(?=[A-Z])|Has(?=[A-Z]))?(\w+?)(?:(?:Op)?Interface|(?:Impl)?Trait)?(?:::Trait)?",
        trait.code("trait"),
    )
    if not found:
        raise Unknown(f"the trait {trait['trait'] or trait.name}")
    return found[1]


def _ops_named_by(trait: Record, op_names: Mapping[str, str]) -> list[str]:
    classes = bare(trait["trait"].partition("<")[2].partition(">")[0]).split(",")
    if missing := [name for name in classes if name not in op_names]:
        raise Unknown(f"the op {missing[0]}")
    return [op_names[name] for name in classes]


def _rule(trait: Record) -> str:
    for name, rule in _NAMED_RULES.items():
        if trait.is_a(name):
            return rule
    if (code := bare(trait["transformer"])) not in _RULES:
        raise Unknown(f"the type rule {code}")
    return _RULES[code]
