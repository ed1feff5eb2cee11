"""Functions. `ir.verifier.symbols` holds a call against its callee."""

from mlir_prove.ir.attributes import DictionaryAttr, TypeAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FunctionType
from mlir_prove.ir.verifier.control_flow import check_blocks
from mlir_prove.ir.verifier.rules import block_of, checks_of, require, same_count

checks = checks_of("func")


def signature(function: Operation) -> FunctionType:
    type_ = function.attribute("function_type", TypeAttr).type
    if not isinstance(type_, FunctionType):
        raise function.invalid("needs 'function_type' to be a function type")
    return type_


def visibility(symbol: Operation) -> str:
    word = symbol.string("sym_visibility") if "sym_visibility" in symbol.attributes else "public"
    require(symbol, word in ("public", "private", "nested"), f"has the unknown visibility '{word}'")
    return word


@checks("func")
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
