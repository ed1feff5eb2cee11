"""Modules, functions and calls. `ir.verifier.symbols` holds a call against its callee."""

from mlir_prove.ir.attributes import Attribute, DictionaryAttr, StringAttr, SymbolRef, TypeAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FunctionType
from mlir_prove.ir.verifier.control_flow import check_blocks
from mlir_prove.ir.verifier.kinds import ANY, many
from mlir_prove.ir.verifier.rules import block_of, require, rule, same_count, same_types

SYMBOL: dict[str, type[Attribute]] = {"sym_name": StringAttr, "sym_visibility?": StringAttr}

rule("func.return", [many(ANY)], is_terminator=True, parents=["func.func"])
rule("func.call", [many(ANY)], [many(ANY)], {"callee": SymbolRef})
rule("func.constant", [], [ANY], {"value": SymbolRef})


def signature(function: Operation) -> FunctionType:
    type_ = function.attribute("function_type", TypeAttr).type
    if not isinstance(type_, FunctionType):
        raise function.invalid("needs 'function_type' to be a function type")
    return type_


def visibility(symbol: Operation) -> str:
    word = symbol.string("sym_visibility") if "sym_visibility" in symbol.attributes else "public"
    require(symbol, word in ("public", "private", "nested"), f"has the unknown visibility '{word}'")
    return word


@rule("builtin.module", attributes={"sym_name?": StringAttr}, regions=1)
def _module(op: Operation) -> None:
    same_count(op, "blocks", len(op.regions[0].blocks), 1)
    block_of(op, 0)


@rule("func.func", attributes=SYMBOL, regions=1, parents=["builtin.module"])
def _function(op: Operation) -> None:
    type_ = signature(op)
    for name, types in (("arg_attrs", type_.inputs), ("res_attrs", type_.results)):
        if name in op.attributes:
            same_count(op, f"entries of '{name}'", len(op.array(name, DictionaryAttr)), len(types))
    is_public = visibility(op) == "public"
    if op.regions[0].blocks:
        block_of(op, 0, type_.inputs)
        check_blocks(op, "func.return", type_.results)
    else:
        require(op, not is_public, "has no body, so it cannot be public")


@rule("func.call_indirect", [ANY, many(ANY)], [many(ANY)])
def _call_indirect(op: Operation) -> None:
    callee, *arguments = op.operands
    if not isinstance(callee.type, FunctionType):
        raise op.invalid(f"needs {callee.name} to be a function")
    same_types(op, "its arguments", arguments, callee.type.inputs)
    same_types(op, "its results", op.results, callee.type.results)
