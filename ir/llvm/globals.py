"""An `llvm.mlir.global` as the `memref.global` that it is the lowering of."""

from attrs import evolve

from mlir_prove.ir.attributes import (
    Attribute,
    DenseElements,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.llvm.allocations import is_complex
from mlir_prove.ir.llvm.conversion import lowered, pointer_into
from mlir_prove.ir.llvm.layout import alignment_of, stored_bytes
from mlir_prove.ir.llvm.runtime import without_defaults
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import cases_of
from mlir_prove.ir.shapes import element_of
from mlir_prove.ir.types import (
    I64,
    ArrayType,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    StructType,
    TensorType,
)

_KEPT = ("alignment", "constant", "sym_name")
_READ = (*_KEPT, "addr_space", "dso_local", "global_type", "linkage", "value")
_PRIVATE = {"sym_visibility": StringAttr("private")}


def as_memref_global(op: Operation, older: Operation | None) -> Operation | None:
    """It is `older`, if that is lowered to `op`. `None` if no memref can stand for it."""
    (linkage,), type = cases_of(op, "linkage"), _type(op)
    if without_defaults(op).keys() - {*_READ} or linkage not in ("external", "internal", "private"):
        return None
    if type is None or (initial := _initial_value(op, type, linkage)) is None:
        return None
    attributes = {name: op.attributes[name] for name in _KEPT if name in op.attributes}
    attributes |= {"type": TypeAttr(type), **initial, **({} if linkage == "external" else _PRIVATE)}
    new = Operation("memref.global", attributes=attributes, position=op.position)
    is_older = older and older.name == new.name and _as_lowered(older) == _as_lowered(new)
    if older and is_older:
        return evolve(older, position=op.position)
    # The elements of a memref are taken to be aligned.
    is_aligned = "alignment" not in attributes or op.integer("alignment") >= alignment_of(
        type.element
    )
    return new if is_aligned else None


def _type(op: Operation) -> MemRefType | None:
    shape: list[int] = []
    element = op.attribute("global_type", TypeAttr).type
    while isinstance(element, ArrayType):
        shape, element = [*shape, element.length], element.element
    if isinstance(element, StructType) and is_complex(element):
        element = ComplexType(element.fields[0])
    if not isinstance(element, IntegerType | FloatType | ComplexType):
        return None
    space = op.integer("addr_space") if "addr_space" in op.attributes else 0
    return MemRefType(
        tuple(shape), element, memory_space=IntegerAttr(space, I64) if space else None
    )


def _initial_value(op: Operation, type: MemRefType, linkage: str) -> dict[str, Attribute] | None:
    value, element = op.attributes.get("value"), type.element
    made_by = [inner.name for block in op.regions[0].blocks for inner in block.operations[:-1]]
    if value is None and not made_by and linkage == "external":
        return {}
    if value is None and made_by in ([], ["llvm.mlir.undef"]):
        return {"initial_value": UnitAttr()}
    size, is_one = stored_bytes(element), not type.shape
    match value:
        case None if made_by == ["llvm.mlir.zero"]:
            data = bytes(size)
        case StringAttr(text):
            data = text.encode(errors="surrogateescape")
            data = data[:1] if len({*data}) == 1 else data
        case IntegerAttr(number, held) if lowered(held, 64) == element and is_one:
            assert isinstance(element, IntegerType)
            data = (number % (1 << element.width)).to_bytes(size, "little")
        case FloatAttr(bits, held) if held == element and is_one:
            data = bits.to_bytes(size, "little")
        case DenseElements(TensorType(shape, held), data) if shape == type.shape:
            if element not in (element_of(held), lowered(held, 64)):
                return None
        case _:
            return None
    return {"initial_value": DenseElements(TensorType(type.shape, element), data)}


def _as_lowered(op: Operation) -> object:
    """All that the lowering of a `memref.global` depends on."""
    attributes: dict[str, object] = dict(op.attributes)
    type, initial = op.attribute("type", TypeAttr).type, attributes.get("initial_value")
    assert isinstance(type, MemRefType)
    attributes["type"] = type.shape, lowered(type.element, 64), type.layout, pointer_into(type)
    attributes["initial_value"] = initial.data if isinstance(initial, DenseElements) else initial
    attributes.setdefault("sym_visibility", StringAttr("public"))
    return attributes
