"""Functions. `ir.verifier.symbols` holds a call against its callee."""

from collections.abc import Sequence

from mlir_prove.ir.attributes import DictionaryAttr, TypeAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import FunctionType, LlvmFunctionType
from mlir_prove.ir.verifier.control_flow import check_blocks
from mlir_prove.ir.verifier.rules import block_of, checks_of, require, same_count, same_types

checks = checks_of("func")


def signature(function: Operation) -> FunctionType:
    type_ = function.attribute("function_type", TypeAttr).type
    is_llvm = function.name == "llvm.func"
    if not isinstance(type_, FunctionType) or isinstance(type_, LlvmFunctionType) != is_llvm:
        raise function.invalid(
            f"needs 'function_type' to be {'an LLVM' if is_llvm else 'a'} function type"
        )
    return type_


def visibility(symbol: Operation) -> str:
    word = symbol.string("sym_visibility") if "sym_visibility" in symbol.attributes else "public"
    require(symbol, word in ("public", "private", "nested"), f"has the unknown visibility '{word}'")
    return word


def check_call(op: Operation, arguments: Sequence[Value], callee: FunctionType) -> None:
    if isinstance(callee, LlvmFunctionType) and callee.variadic:
        require(op, "var_callee_type" in op.attributes, "needs the type of its variadic callee")
        arguments = arguments[: len(callee.inputs)]
    same_types(op, "its operands", arguments, callee.inputs)
    same_types(op, "its results", op.results, callee.results)


def check_function(op: Operation, exit_name: str) -> None:
    type_ = signature(op)
    for name, types in (("arg_attrs", type_.inputs), ("res_attrs", type_.results)):
        if name in op.attributes:
            same_count(op, f"entries of '{name}'", len(op.array(name, DictionaryAttr)), len(types))
    if op.regions[0].blocks:
        block_of(op, 0, type_.inputs)
        check_blocks(op, exit_name, type_.results)


@checks("func")
def _function(op: Operation) -> None:
    is_public = visibility(op) == "public"
    check_function(op, "func.return")
    require(op, op.regions[0].blocks or not is_public, "has no body, so it cannot be public")
