"""Functions. `ir.verifier.symbols` holds a call against its callee."""

from mlir_prove.ir.attributes import DictionaryAttr, TypeAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FunctionType, LlvmFunctionType
from mlir_prove.ir.verifier.control_flow import check_blocks
from mlir_prove.ir.verifier.rules import Checked, checks_of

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
    symbol.require(word in ("public", "private", "nested"), f"has the unknown visibility '{word}'")
    return word


def check_call(op: Checked, callee: FunctionType) -> None:
    arguments = op.operands
    if op.name == "llvm.call":
        arguments = op.operand_groups()[0]["callee" not in op.attributes :]
    if isinstance(callee, LlvmFunctionType) and callee.variadic:
        op.require("var_callee_type" in op.attributes, "needs the type of its variadic callee")
        arguments = arguments[: len(callee.inputs)]
    op.same_types("its operands", arguments, callee.inputs)
    op.gives(callee.results)


def check_function(op: Checked, exit_name: str) -> None:
    type_ = signature(op)
    for name, types in (("arg_attrs", type_.inputs), ("res_attrs", type_.results)):
        if name in op.attributes:
            op.same_count(f"entries of '{name}'", len(op.array(name, DictionaryAttr)), len(types))
    if op.regions[0].blocks:
        op.block(0, type_.inputs)
        check_blocks(op, exit_name, type_.results)


@checks("func")
def _function(op: Checked) -> None:
    is_public = visibility(op) == "public"
    check_function(op, "func.return")
    op.require(op.regions[0].blocks or not is_public, "has no body, so it cannot be public")
