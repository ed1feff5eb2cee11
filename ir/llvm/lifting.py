"""LLVM's functions, calls, branches and globals as the ops that they are the lowerings of.

Each means what that op does, so the rest of the checker need know only one of the two. An op with
an attribute that the other lacks stays as it is, and is unsupported.
"""

from collections.abc import Container, Iterator, Mapping
from typing import cast

from attrs import evolve

from mlir_prove.ir.attributes import (
    Attribute,
    DialectAttr,
    StringAttr,
    SymbolRef,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.llvm.flow import CAST, callee_of
from mlir_prove.ir.llvm.globals import as_memref_global
from mlir_prove.ir.llvm.passing import C_PREFIX
from mlir_prove.ir.llvm.runtime import runtime_function, without_defaults
from mlir_prove.ir.llvm.tidying import tidied
from mlir_prove.ir.operation import LIFTED, SEGMENTS, UNREAD, Block, Operation, Region, Value
from mlir_prove.ir.schema import cases_of, known_schema
from mlir_prove.ir.types import FunctionType, LlvmFunctionType

Symbols = Mapping[str, Operation]

_RENAMED = {
    "llvm.br": "cf.br",
    "llvm.cond_br": "cf.cond_br",
    "llvm.switch": "cf.switch",
}
_OF_BRANCHES = {SEGMENTS, "case_operand_segments", "case_values"}


def lifted(module: Operation, older: Symbols) -> Operation:
    """`older` has the symbols that were lowered. The module must have passed the verifier."""
    members = [op for block in module.regions[0].blocks for op in block.operations]
    defined = {_name(op) for op in members if _is_lifted(op) and op.regions[0].blocks}
    symbols = {name: _symbol(op, older.get(name), defined) for op in members if (name := _name(op))}

    def member(op: Operation) -> Operation:
        if op.name == "builtin.module":
            inner = older.get(_name(op) or "")
            own = inner.body.operations if inner and inner.name == op.name else None
            return lifted(op, older if own is None else {_name(o) or "": o for o in own})
        new = symbols.get(_name(op) or "", op)
        if new.name != "func.func" or not _has_llvm(op) or UNREAD in op.attributes:
            return new
        return tidied(_with_returns(_with_lifted_ops(new, symbols)), symbols)

    blocks = [Block((), tuple(map(member, b.operations))) for b in module.regions[0].blocks]
    return evolve(module, regions=(Region(tuple(blocks)),))


def _has_llvm(op: Operation) -> bool:
    return any(inner.name.startswith("llvm.") for inner in op.walk())


def _name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def _symbol(op: Operation, older: Operation | None, defined: Container[str | None]) -> Operation:
    if UNREAD in op.attributes or _has_unknown_properties(op):
        return op
    if op.name == "llvm.mlir.global":
        return as_memref_global(op, older) or op
    if op.name != "llvm.func":
        return op
    type = op.attribute("function_type", TypeAttr).type
    assert isinstance(type, LlvmFunctionType)
    # A function that the source calls as any other stays one, whatever its name.
    is_runtime = runtime_function(op) and not (older and older.name == "func.func")
    if is_runtime:
        return evolve(op, attributes={**op.attributes, "sym_visibility": StringAttr("private")})
    if not _is_lifted(op):
        return op
    attributes = _attributes(op) | {LIFTED: UnitAttr()}
    attributes["function_type"] = TypeAttr(FunctionType(type.inputs, type.results))
    if not op.regions[0].blocks or cases_of(op, "linkage")[0] in ("internal", "private"):
        attributes["sym_visibility"] = StringAttr("private")
    # The wrapper that the attribute asks for is a function of its own by now.
    if not (op.regions[0].blocks and C_PREFIX + op.string("sym_name") in defined):
        attributes.pop("llvm.emit_c_interface", None)
    if _touches_no_memory(attributes.get("memory_effects")):
        del attributes["memory_effects"]
        attributes["llvm.readnone"] = UnitAttr()
    return evolve(op, name="func.func", attributes=attributes, properties=())


def _is_lifted(op: Operation) -> bool:
    if op.name != "llvm.func" or UNREAD in op.attributes or _has_unknown_properties(op):
        return False
    type = op.attribute("function_type", TypeAttr).type
    return isinstance(type, LlvmFunctionType) and not type.variadic


def _has_unknown_properties(op: Operation) -> bool:
    is_llvm = op.name in (*_RENAMED, "llvm.call", "llvm.func", "llvm.mlir.global")
    return is_llvm and not {*op.properties} <= {SEGMENTS, *known_schema(op.name).inherent}


def _attributes(op: Operation) -> dict[str, Attribute]:
    return cast(dict[str, Attribute], without_defaults(op))


def _touches_no_memory(effects: Attribute | None) -> bool:
    entries = (effects.body or "").split(",") if isinstance(effects, DialectAttr) else []
    return bool(entries) and all(entry.partition("=")[2].strip() == "none" for entry in entries)


def _with_lifted_ops(op: Operation, symbols: Symbols) -> Operation:
    def block(old: Block) -> Block:
        ops = [new for inner in old.operations for new in _ops_for(inner, symbols)]
        return Block(old.arguments, tuple(ops))

    return evolve(op, regions=tuple([Region(tuple(map(block, r.blocks))) for r in op.regions]))


def _with_returns(function: Operation) -> Operation:
    """MLIR does not check an `llvm.return` that is not in an `llvm.func`."""
    type = function.attribute("function_type", TypeAttr).type
    assert isinstance(type, FunctionType)

    def block(old: Block) -> Block:
        *body, end = old.operations
        fits = end.name == "llvm.return" and tuple([v.type for v in end.operands]) == type.results
        is_plain = fits and UNREAD not in end.attributes and not end.properties
        new = evolve(end, name="func.return", attributes={}) if is_plain else end
        return Block(old.arguments, (*body, new))

    return evolve(function, regions=(Region(tuple(map(block, function.regions[0].blocks))),))


def _ops_for(op: Operation, symbols: Symbols) -> Iterator[Operation]:
    if UNREAD in op.attributes or _has_unknown_properties(op):
        yield op
    elif op.name in _RENAMED and "loop_annotation" not in op.attributes:
        kept = {name: value for name, value in op.attributes.items() if name in _OF_BRANCHES}
        yield evolve(op, name=_RENAMED[op.name], attributes=kept, properties=())
    elif op.name == "llvm.call":
        yield _call(op, symbols.get(callee_of(op) or ""))
    elif op.name == "llvm.mlir.addressof":
        yield from _address(op, symbols.get(op.attribute("global_name", SymbolRef).path[0]))
    else:
        yield _with_lifted_ops(op, symbols) if op.regions else op


def _call(op: Operation, callee: Operation | None) -> Operation:
    if callee is None or callee.name != "func.func" or op.integers("op_bundle_sizes"):
        return op
    attributes = _attributes(op)
    kept = {n: value for n, value in attributes.items() if n not in (SEGMENTS, "op_bundle_sizes")}
    return evolve(op, name="func.call", attributes=kept, properties=())


def _address(op: Operation, symbol: Operation | None) -> Iterator[Operation]:
    if symbol is None or symbol.name != "memref.global":
        yield op
        return
    buffer = Value(op.results[0].name, symbol.attribute("type", TypeAttr).type)
    name = {"name": op.attributes["global_name"]}
    yield Operation("memref.get_global", (), (buffer,), name, position=op.position)
    yield Operation(CAST, (buffer,), op.results, position=op.position)
