"""What the two sides declare around their code: externals, globals, and marks on functions."""

import re
from collections.abc import Iterator

from ir.attributes import DictionaryAttr, IntegerAttr, TypeAttr
from ir.inherent import INHERENT
from ir.operation import Operation
from ir.shapes import compatible
from ir.types import MemRefType, TensorType, Type
from semantics.arguments import Parameter
from semantics.effects import argument_attribute
from semantics.errors import Unsupported
from semantics.program import Program, has_body, signature_of
from semantics.pure_calls import is_libm

# The parts of an input are named by adding to its name, so no other name may look like that.
_LIKE_A_PART = re.compile(
    r"[ #]|\.(poison|nan|memory|base|offset|capacity|allocation|(size|stride)\d+)$"
)

# These say only how a function is linked and wrapped.
_HARMLESS = ("llvm.emit_c_interface", "llvm.linkage")


def require_alike(source: Program, target: Program) -> None:
    """Raises `Unsupported` for a difference that no run of the two would show."""
    for symbol in (*source.used[1:], *target.used[1:]):
        if not has_body(symbol) and _LIKE_A_PART.search(name := symbol.string("sym_name")):
            raise Unsupported(f"the name '{name}'", symbol.position)
    _require_same_externals(source, target)
    _require_no_new_marks(source, target)
    inputs = signature_of(target.function).inputs[: len(signature_of(source.function).inputs)]
    for position in [at for at, type in enumerate(inputs) if isinstance(type, TensorType)]:
        if is_read_only(source.function, position) > is_read_only(target.function, position):
            raise Unsupported(
                "the loss of 'bufferization.writable = false'", target.function.position
            )


def _marks(op: Operation) -> Iterator[tuple[str, object]]:
    """What a function or a call promises to later passes, and to a caller's check."""
    for name, value in op.attributes.items():
        # The lowering hands LLVM each attribute that belongs to no other dialect.
        is_llvms = name.startswith("llvm.") or "." not in name
        if is_llvms and name not in (*INHERENT[op.name], *_HARMLESS):
            yield name, value
    is_external = op.name == "func.func" and not has_body(op)
    for group in [group for group in ("arg_attrs", "res_attrs") if group in op.attributes]:
        for position, marks in enumerate(op.array(group, DictionaryAttr)):
            for name, value in marks.entries:
                if name.startswith("llvm.") or (is_external and name == "bufferization.access"):
                    yield name, (group, position, value)


def _require_no_new_marks(source: Program, target: Program) -> None:
    """Only the source may promise something. `spec` names its two functions differently."""
    calls = [op for op in source.operations if op.name == "func.call"]
    for op in [op for op in target.operations if op.name in ("func.func", "func.call")]:
        if op.name == "func.call":
            olds = [call for call in calls if call.attributes["callee"] == op.attributes["callee"]]
        else:
            old = (
                source.function
                if op is target.function
                else source.symbols.get(op.string("sym_name"))
            )
            olds = [old] if old and old.name == op.name else []
        for mark in _marks(op):
            is_true = mark[0] == "llvm.readnone" and op.name == "func.func" and is_libm(op)
            if not is_true and not any(mark in _marks(old) for old in olds):
                raise Unsupported(f"the new attribute '{mark[0]}' of op '{op.name}'", op.position)


def input_name(name: str) -> str:
    return f"{name}'" if _LIKE_A_PART.search(name) else name


def is_read_only(function: Operation, position: int) -> bool:
    mark = argument_attribute(function, position, "bufferization.writable")
    return isinstance(mark, IntegerAttr) and not mark.value


def can_hold(holder: Type, type: Type) -> bool:
    if isinstance(type, TensorType | MemRefType) and isinstance(
        holder, MemRefType | type.__class__
    ):
        unranked = type.shape is None or holder.shape is None
        fits = unranked or compatible(type.shape or (), holder.shape or ())
        return fits and type.element == holder.element
    return holder == type


def is_passed_alike(holder: Type, type: Type) -> bool:
    """A memref is passed by its rank, if it has one."""
    memrefs = [t for t in (holder, type) if isinstance(t, MemRefType)]
    ways = {(memref.shape is None, memref.memory_space) for memref in memrefs}
    return len(ways) <= 1 and can_hold(holder, type)


def _require_same_externals(source: Program, target: Program) -> None:
    for callee in target.used:
        old = source.symbols.get(callee.string("sym_name"))
        is_data = callee.name == "memref.global" and "initial_value" not in callee.attributes
        if is_data and old and old.attributes.get("type") != callee.attributes["type"]:
            raise Unsupported(
                f"a new type for the external @{old.string('sym_name')}", callee.position
            )
        if callee.name == "func.func" and not has_body(callee) and old and old.name == callee.name:
            before, after = signature_of(old), signature_of(callee)
            types = [[*s.inputs, None, *s.results] for s in (before, after)]
            if len(types[0]) != len(types[1]) or not all(
                a == b or (a and b and is_passed_alike(b, a)) for a, b in zip(*types, strict=True)
            ):
                name = callee.string("sym_name")
                raise Unsupported(f"a new signature for the external @{name}", callee.position)


def mutable_globals(source: Program, target: Program) -> list[Parameter]:
    found: dict[str, Operation] = {}
    for program in (source, target):
        for symbol in program.used:
            if symbol.name == "memref.global" and "constant" not in symbol.attributes:
                found.setdefault(symbol.string("sym_name"), symbol)
    parameters = []
    for name, symbol in found.items():
        for other in (source.symbols.get(name), target.symbols.get(name)):
            fields = ("type", "initial_value", "constant", "alignment")
            if other and any(other.attributes.get(f) != symbol.attributes.get(f) for f in fields):
                raise Unsupported(f"a change to the mutable global @{name}", other.position)
        if name not in source.symbols:
            raise Unsupported(f"the new mutable global @{name}", symbol.position)
        type = symbol.attribute("type", TypeAttr).type
        parameters.append(Parameter(f"@{name}", type, type))
    return parameters
