"""Changes that a faulty lowering to LLVM might make. Each gives the edits it can make at a site."""

from attrs import evolve

from mlir_prove.ir.attributes import DenseArray, DialectAttr, IntegerAttr, TypeAttr, UnitAttr
from mlir_prove.ir.types import F32, F64, I32, I64, IntegerType, StructType
from tests.judge import structure_changes, value_changes
from tests.judge.trees import Edit, callee_of, with_attribute, with_operand, written

_ALLOCATED, _ALIGNED, _OFFSET = (0,), (1,), (2,)
_ELEMENTS = (IntegerType(8), IntegerType(16), I32, I64, F32, F64)
_SIBLINGS = [
    [f"llvm.{name}" for name in names.split()]
    for names in (
        "add sub mul",
        "and or xor",
        "shl ashr lshr",
        "sdiv udiv srem urem",
        "sext zext",
        "fadd fsub fmul fdiv",
        "intr.smax intr.smin intr.umax intr.umin",
    )
]
_NSW, _NUW, _INBOUNDS = (IntegerAttr(bits, I32) for bits in (1, 2, 3))
_FLAGS = [
    ("add sub mul shl trunc", "overflowFlags", [_NSW, _NUW]),
    ("sdiv udiv ashr lshr", "isExact", [UnitAttr()]),
    ("or", "isDisjoint", [UnitAttr()]),
    ("zext uitofp", "nonNeg", [UnitAttr()]),
    ("getelementptr", "noWrapFlags", [_INBOUNDS]),
    ("load store", "alignment", [IntegerAttr(size, I64) for size in (1, 16, 64)]),
    ("fadd fsub fmul fdiv", "fastmathFlags", [DialectAttr("llvm.fastmath", "nnan")]),
]


def _field(op):
    """The position in a descriptor that it reads or writes."""
    if op.name not in ("llvm.extractvalue", "llvm.insertvalue"):
        return None
    type = op.operands[0].type
    is_descriptor = isinstance(type, StructType) and len(type.fields) in (3, 5)
    return tuple(op.integers("position")) if is_descriptor else None


def _at(op, position):
    return with_attribute(op, "position", DenseArray(I64, position))


def swapped_fields(site):
    """Reads another number of a descriptor, or writes two in each other's place."""
    op, position = site.op, _field(site.op)
    if position is None or position < _OFFSET:
        return
    if op.name == "llvm.extractvalue":
        rank = getattr(op.operands[0].type.fields[-1], "length", 0)
        others = {_OFFSET, *[(array, axis) for array in (3, 4) for axis in range(rank)]}
        yield from (Edit({op: [_at(op, other)]}) for other in sorted(others - {position}))
    for other in site.later:
        if other.name == "llvm.insertvalue" == op.name and other.operands[0] in op.results:
            yield Edit({op: [_at(op, _field(other))], other: [_at(other, position)]})


def allocated_pointer(site):
    """Takes one pointer of a descriptor for the other."""
    op, position = site.op, _field(site.op)
    if op.name == "llvm.extractvalue" and position in (_ALLOCATED, _ALIGNED):
        yield Edit({op: [_at(op, (1 - position[0],))]})
    if op.name == "llvm.inttoptr":
        for malloc in [other for other in site.earlier if callee_of(other) == "malloc"][-1:]:
            yield Edit({op: []}, {op.results[0]: malloc.results[0]})


def dropped_offset(site):
    op = site.op
    if op.name == "llvm.getelementptr":
        yield Edit({op: []}, {op.results[0]: op.operands[0]})
    if op.name == "llvm.insertvalue" and _field(op) == _OFFSET:
        (zero,) = written("%r = llvm.mlir.constant(0 : index) : i64")
        yield Edit({op: [zero, with_operand(op, 1, *zero.results)]})


def constant(site):
    if site.op.name == "llvm.mlir.constant":
        yield from value_changes.attribute(site)


def element_type(site):
    for type in _ELEMENTS if "elem_type" in site.op.attributes else ():
        if TypeAttr(type) != site.op.attributes["elem_type"]:
            yield Edit({site.op: [with_attribute(site.op, "elem_type", TypeAttr(type))]})


def size(site):
    """Of an allocation or a copy."""
    op = site.op
    place = {"llvm.alloca": 0, "llvm.intr.memcpy": 2, "malloc": 0}.get(callee_of(op) or op.name)
    for verb in ("add", "sub", "lshr") if place is not None else ():
        text = f"%k = llvm.mlir.constant(1 : i64) : !n\n%r = llvm.{verb} %n, %k : !n"
        new = written(text, n=op.operands[place])
        yield Edit({op: [*new, with_operand(op, place, *new[-1].results)]})


def dropped_effect(site):
    """A store, a copy, a free or another call."""
    if site.later and not site.op.results:
        yield Edit({site.op: []})


def early_free(site):
    for other in site.earlier if callee_of(site.op) == "free" else ():
        if not other.results:
            moved = structure_changes.with_needs(site.op, site.earlier[site.earlier.index(other) :])
            yield Edit({**dict.fromkeys(moved, ()), other: [*moved, other]})


def predicate(site):
    if "predicate" in site.op.attributes:
        yield from value_changes.attribute(site)


def flag(site):
    for verbs, name, values in _FLAGS:
        for value in values if site.op.name.removeprefix("llvm.") in verbs.split() else ():
            if site.op.attributes.get(name) != value:
                yield Edit({site.op: [with_attribute(site.op, name, value)]})


def other_op(site):
    kept = {name: value for name, value in site.op.attributes.items() if name == "fastmathFlags"}
    for names in _SIBLINGS:
        for name in names if site.op.name in names else ():
            if name != site.op.name:
                yield Edit({site.op: [evolve(site.op, name=name, attributes=kept, properties=())]})


CHANGES = {
    swapped_fields: 3,
    allocated_pointer: 2,
    dropped_offset: 2,
    constant: 3,
    element_type: 2,
    size: 4,
    dropped_effect: 2,
    early_free: 6,
    predicate: 3,
    flag: 3,
    other_op: 1,
    value_changes.other_operand: 2,
    value_changes.operand_order: 1,
    structure_changes.moved_up: 1,
}
