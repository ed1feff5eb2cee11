"""What the two sides declare around their code: external functions and globals."""

import re
import struct

from mlir_prove.checker.marks import require_known_marks
from mlir_prove.ir.attributes import DenseElements, IntegerAttr, StringAttr, TypeAttr
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import compatible, encoding_of, same_however_spelt, shape_of
from mlir_prove.ir.types import FloatType, IntegerType, MemRefType, TensorType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.memory.effects import argument_attribute
from mlir_prove.semantics.state.program import Program, has_body, signature_of

# The parts of an input are named by adding to its name, so no other name may look like that.
_LIKE_A_PART = re.compile(
    r"[ #]|\.(poison|nan|memory|base|offset|capacity|allocation|padding|(size|stride)\d+)$"
)
_BAD_BYTE = re.compile("[\udc80-\udcff]")
# Each side believes what its own declaration of a global says.
_OF_DATA = ("alignment", "constant", "initial_value", "sym_visibility", "type")


def require_alike(source: Program, target: Program) -> None:
    """Raises `Unsupported` for a difference that no run of the two would show."""
    for symbol in (*source.used[1:], *target.used[1:]):
        name = symbol.string("sym_name")
        if not has_body(symbol) and _BAD_BYTE.search(name):
            raise Unsupported("a name that is not UTF-8", symbol.position)
        if not has_body(symbol) and _LIKE_A_PART.search(name):
            raise Unsupported(f"the name '{name}'", symbol.position)
    _require_same_externals(source, target)
    before, after = source.used, target.used
    if len(before) != len(after) or not all(map(same_ir, before, after)):
        require_known_marks(source, target)
    inputs = signature_of(target.function).inputs[: len(signature_of(source.function).inputs)]
    for position in [at for at, type in enumerate(inputs) if isinstance(type, TensorType)]:
        if is_read_only(source.function, position) > is_read_only(target.function, position):
            raise Unsupported(
                "the loss of 'bufferization.writable = false'", target.function.position
            )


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
        return fits and (type.element, encoding_of(type)) == (holder.element, encoding_of(holder))
    return holder == type


def is_passed_alike(holder: Type, type: Type) -> bool:
    """A tensor or a memref is passed by its rank, if it has one."""
    is_ranked = {
        t.shape is not None for t in (holder, type) if isinstance(t, TensorType | MemRefType)
    }
    spaces = {t.memory_space for t in (holder, type) if isinstance(t, MemRefType)}
    return len(is_ranked) <= 1 and len(spaces) <= 1 and can_hold(holder, type)


def _promises_the_same(old: Type, new: Type) -> bool:
    """Each side believes what its own declaration says of a result."""
    if isinstance(old, TensorType) and isinstance(new, MemRefType):
        return old.shape == new.shape
    return same_however_spelt(old, new)


def _require_same_externals(source: Program, target: Program) -> None:
    for callee in target.used:
        old = source.symbols.get(callee.string("sym_name"))
        is_data = callee.name == "memref.global" and "initial_value" not in callee.attributes
        if (
            is_data
            and old
            and any(old.attributes.get(f) != callee.attributes.get(f) for f in _OF_DATA)
        ):
            raise Unsupported(
                f"a change to the external @{old.string('sym_name')}", callee.position
            )
        if is_data and not old:
            raise Unsupported(f"the new external @{callee.string('sym_name')}", callee.position)
        if callee.name == "func.func" and not has_body(callee) and old and old.name == callee.name:
            before, after = signature_of(old), signature_of(callee)
            types = [[*s.inputs, None, *s.results] for s in (before, after)]
            is_alike = len(types[0]) == len(types[1]) and all(
                a == b or (a and b and is_passed_alike(b, a)) for a, b in zip(*types, strict=True)
            )
            if not is_alike or not all(map(_promises_the_same, before.results, after.results)):
                name = callee.string("sym_name")
                raise Unsupported(f"a new signature for the external @{name}", callee.position)


def mutable_globals(source: Program, target: Program) -> list[Parameter]:
    found: dict[str, Operation] = {}
    for program in (source, target):
        for symbol in program.used:
            is_global = symbol.name == "memref.global" and "constant" not in symbol.attributes
            if is_global or symbol.name == "tosa.variable":
                found.setdefault(symbol.string("sym_name"), symbol)
    parameters = []
    for name, symbol in found.items():
        for other in (source.symbols.get(name), target.symbols.get(name)):
            fields = ("type", "initial_value", "constant", "alignment", "var_shape")
            if other and any(other.attributes.get(f) != symbol.attributes.get(f) for f in fields):
                raise Unsupported(f"a change to the mutable global @{name}", other.position)
        if name not in source.symbols:
            raise Unsupported(f"the new mutable global @{name}", symbol.position)
        type = symbol.attribute("type", TypeAttr).type
        type = _variable_buffer(symbol, type) if symbol.name == "tosa.variable" else type
        parameters.append(Parameter(f"@{name}", type, type))
    return parameters


def _variable_buffer(variable: Operation, element: Type) -> MemRefType:
    """It has a memory space of its own, since no argument can overlap it."""
    sizes = variable.attribute("var_shape", DenseElements)
    shape = tuple([size for (size,) in struct.iter_unpack("<q", sizes.data)])
    shape = shape if len(shape) > 1 else shape * (shape_of(sizes.type)[0] or 0)
    if min(shape, default=1) < 1 or not isinstance(element, IntegerType | FloatType):
        raise Unsupported(f"the type of @{variable.string('sym_name')}", variable.position)
    return MemRefType(shape, element, memory_space=StringAttr(variable.name))
