"""Reduces the declaration of an attribute to its kind, default, limits and enum."""

import re
from typing import Any

from mlir_prove.ir.schema.generator.predicates import bare
from mlir_prove.ir.schema.generator.records import Record, Unknown

# By the class that MLIR stores the attribute in.
_KINDS = {
    "AffineMapAttr": "affine_map",
    "ArrayAttr": "array",
    "Attribute": "any",
    "BoolAttr": "boolean",
    "DenseI32ArrayAttr": "integers",
    "DenseI64ArrayAttr": "integers",
    "DenseIntElementsAttr": "elements",
    "DictionaryAttr": "dictionary",
    "ElementsAttr": "elements",
    "FlatSymbolRefAttr": "symbol",
    "FloatAttr": "float",
    "IntegerAttr": "integer",
    "IntegerSetAttr": "integer_set",
    "PoisonAttrInterface": "any",
    "StringAttr": "string",
    "SymbolRefAttr": "symbol",
    "TypeAttr": "type",
    "TypedAttr": "typed",
    "UnitAttr": "unit",
}
_BRACKETS = {"`<` $value `>`": True, "$value": False}


def attribute(declared: Record, enums: dict[str, Any]) -> dict[str, Any]:
    """Enters the enum that it uses, if any, in `enums`."""
    if declared.is_a("UnitProp"):
        return {"kind": "unit", "optional": True, "bare": True}
    if declared.is_a("EnumProp"):
        default = _default(declared.code("defaultValue"), declared)
        return {"kind": "enum", "enum": _enum(declared, enums), "default": default, "bare": True}
    if not declared.is_a("Attr"):
        raise Unknown(f"the property {declared.name}")
    base = declared
    limits: dict[str, Any] = {}
    while base["baseAttr"]:
        for constraint in base["attrConstraints"] or ():
            limits |= _limits(constraint)
        base = base["baseAttr"]
    facts = _kind(base, enums) | limits
    if declared["isOptional"]:
        facts["optional"] = True
    if (default := declared.code("defaultValue")) and facts["kind"] != "unit":
        value = _default(default, base)
        # A default that C++ computes leaves just the fact that the attribute may be absent.
        facts |= {"optional": True} if value is None else {"default": value}
    return facts


def _kind(base: Record, enums: dict[str, Any]) -> dict[str, Any]:
    if _enum_of(base):
        return {"kind": "enum", "enum": _enum(base, enums)}
    if base.is_a("SymbolNameAttr"):
        return {"kind": "name"}
    if base.is_a("AnyAttrOf"):
        return {"kind": "any"}
    storage = bare(base.code("storageType"))
    if storage not in _KINDS:
        if base.is_a("AttrDef"):
            return {"kind": "dialect"}
        raise Unknown(f"the attribute {base.name}")
    facts = {"kind": _KINDS[storage]}
    if found := re.fullmatch(r"DenseI(\d+)ArrayAttr", storage):
        facts["type"] = f"i{found[1]}"
    elif storage == "IntegerAttr" and not base.is_a("APIntAttr"):
        if not (base["valueType"] and base["valueType"].is_a("I", "Index")):
            raise Unknown(f"the type of {base.name}")
        facts["type"] = base["valueType"].name.lower()
    elif base["elementAttr"] and _enum_of(base["elementAttr"]):
        facts["enum"] = _enum(base["elementAttr"], enums)
    return facts


def _enum_of(base: Record) -> Record | None:
    if base.is_a("EnumAttr", "EnumInfo", "EnumProp"):
        return base["enum"] or base
    if base.is_a("DialectAttr") and not base.is_a("AttrDef"):
        # Only C++ names tie such an attribute to its enum.
        name = bare(base.code("storageType")).removesuffix("Attr")
        return next((enum for enum in base.all_of("EnumInfo") if enum["className"] == name), None)
    return None


def _holder(base: Record) -> Record:
    """The definition of the attribute that `base` is stored in."""
    if base.is_a("AttrDef"):
        return base
    (found,) = (a for a in base.all_of("AttrDef") if a["cppType"] == base.code("storageType"))
    return found


def _enum(base: Record, enums: dict[str, Any]) -> str:
    enum = _enum_of(base)
    assert enum
    facts: dict[str, Any] = {"cases": {case["str"]: case["value"] for case in enum["enumerants"]}}
    if enum.is_a("BitEnumBase"):
        facts["flags"] = True
    if enum is base or base.is_a("EnumProp"):
        facts["type"] = f"i{enum['bitwidth']}"
        if base.is_a("NamedEnumPropWithAttrForm"):
            facts["keyword"] = base["mnemonic"]
    elif (form := re.sub(r"\$\w+", "$value", _holder(base).code("assemblyFormat"))) in _BRACKETS:
        facts |= {"attribute": _holder(base)["attrName"], "brackets": _BRACKETS[form]}
    else:
        raise Unknown(f"the format of {base.name}")
    name: str = enum["className"]
    if enums.setdefault(name, facts) != facts:
        raise Unknown(f"two enums called {name}")
    return name


def _limits(constraint: Record) -> dict[str, Any]:
    if constraint.is_a("IntPositivePowerOf2"):
        return {"minimum": 1, "power_of_two": True}
    if constraint.is_a("DenseArrayStrictlySorted"):
        return {"increasing": True}
    if constraint.is_a("IntPositive"):
        return {"minimum": 1}
    if constraint.is_a("IntNonNegative", "DenseArrayNonNegative"):
        return {"minimum": 0}
    bounds = {"IntMinValue": "minimum", "IntMaxValue": "maximum", "DenseArrayCount": "length"}
    for class_name, limit in bounds.items():
        if constraint.is_a(class_name):
            (number,) = re.findall(r"[<>=]= (-?\d+)", constraint["predicate"].code("predExpr"))
            return {limit: int(number)}
    raise Unknown(f"the limit '{constraint['summary']}'")


def _default(code: str, base: Record) -> object:
    if enum := _enum_of(base):
        for case in enum["enumerants"]:
            if case["symbol"] == bare(code) or (code == "{}" and case["value"] == 0):
                return case["str"]
        raise Unknown(f"the default {code}")
    if code in ("true", "false") or code.isdecimal():
        return int(code == "true" if code.isalpha() else code)
    if code == "{}" and base.is_a("DenseArrayAttrBase"):
        return []
    if base.is_a("RankedI64ElementsAttr") and re.fullmatch(r"\{( [\w<>]+\(\d+\),?)+ \}", code):
        return [int(number) for number in re.findall(r"\((\d+)\)", code)]
    return None
