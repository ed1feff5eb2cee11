"""Changes to what one op computes or promises. Each gives the edits that it can make at a site."""

from attrs import evolve

from mlir_prove.ir.affine import AffineMap, Binary, Constant
from mlir_prove.ir.attributes import (
    DYNAMIC,
    ArrayAttr,
    DenseArray,
    DialectAttr,
    FloatAttr,
    IntegerAttr,
    UnitAttr,
)
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.types import I1, I64, INDEX, IntegerType, MemRefType, VectorType
from tests.judge.inputs import width, wrapped
from tests.judge.trees import Edit, replaced, with_attribute, with_operand, written

_SIBLINGS = [
    ["arith." + name for name in names.split()]
    for names in (
        "addf subf mulf divf",
        "addi subi muli ori xori",
        "andi ori xori",
        "shli shrsi shrui",
        "maximumf minimumf maxnumf",
        "maxsi minsi maxui minui",
        "divsi divui floordivsi ceildivsi remsi remui",
        "extsi extui",
        "index_cast index_castui",
        "sitofp uitofp",
    )
] + [["affine.min", "affine.max"], ["memref.alloc", "memref.alloca"]]
_FLAGS = [
    ("arith", "addi subi muli shli trunci", "overflowFlags", "arith.overflow", "nsw nuw"),
    ("arith", "addf subf mulf divf maximumf minimumf", "fastmath", "arith.fastmath", "nnan ninf"),
]
_MARKS = {
    **dict.fromkeys(["arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"], "isExact"),
    "affine.linearize_index": "disjoint",
    "scf.for": "unsignedCmp",
}
_ALIGNED = [
    f"{dialect}.{verb}"
    for dialect, verbs in (
        ("memref", "load store"),
        ("vector", "load store maskedload maskedstore"),
    )
    for verb in verbs.split()
]


def _swapped(items, place):
    return (*items[:place], items[place + 1], items[place], *items[place + 2 :])


def other_operand(site):
    for place, operand in enumerate(site.op.operands):
        for other in [value for value in site.values(operand.type) if value is not operand][-4:]:
            yield Edit({site.op: [with_operand(site.op, place, other)]})


def constant_operand(site):
    for place, operand in enumerate(site.op.operands):
        if operand.type == INDEX or isinstance(operand.type, IntegerType):
            for text in ("arith.constant 0", "arith.constant 1", "ub.poison"):
                (new,) = written(f"%r = {text} : !x", x=operand)
                yield Edit({site.op: [new, with_operand(site.op, place, *new.results)]})


def operand_order(site):
    operands = site.op.operands
    for place in range(len(operands) - 1):
        if operands[place].type == operands[place + 1].type:
            yield Edit({site.op: [evolve(site.op, operands=_swapped(operands, place))]})


def one_lane(site):
    """Takes a vector for uniform."""
    for place, operand in enumerate(site.op.operands):
        if isinstance(operand.type, VectorType) and len(operand.type.shape) == 1:
            for index in site.values(INDEX)[-2:]:
                lane = evolve(operand, type=operand.type.element)
                text = (
                    "%l = vector.extract %v[%i] : !e from !v\n%r = vector.broadcast %l : !e to !v"
                )
                new = written(text, v=operand, i=index, e=lane)
                yield Edit({site.op: [*new, with_operand(site.op, place, *new[-1].results)]})


def sibling(site):
    flags = ("overflowFlags", "isExact")
    attributes = {name: value for name, value in site.op.attributes.items() if name not in flags}
    for names in _SIBLINGS:
        for name in names if site.op.name in names else ():
            if name != site.op.name:
                yield Edit({site.op: [evolve(site.op, name=name, attributes=attributes)]})


def affine_arithmetic(site):
    """Integer arithmetic wraps, and affine arithmetic must not."""
    operator = {"arith.addi": "+", "arith.subi": "-", "arith.muli": "*"}.get(site.op.name)
    if operator and site.op.results[0].type in (INDEX, I64):
        lhs, rhs = site.op.operands
        text = f"%r = affine.apply affine_map<()[s0, s1] -> (s0 {operator} s1)>()"
        if lhs.type == INDEX:
            new = written(f"{text}[%x, %y]", x=lhs, y=rhs)
        else:
            casts = (
                "%i = arith.index_cast %x : i64 to index\n%j = arith.index_cast %y : i64 to index"
            )
            back = "%s = arith.index_cast %r : index to i64"
            new = written(f"{casts}\n{text}[%i, %j]\n{back}", x=lhs, y=rhs)
        yield Edit({site.op: new}, {site.op.results[0]: new[-1].results[0]})


def _other_maps(old):
    for place, result in enumerate(old.results):
        for new in (Binary("+", result, Constant(1)), Constant(0)):
            yield evolve(old, results=replaced(old.results, place, new))
    for place in range(len(old.results) - 1):
        yield evolve(old, results=_swapped(old.results, place))


def _other_values(name, old):
    match old:
        case DenseArray(values=numbers) if name != "operandSegmentSizes":
            for place, number in enumerate(numbers):
                for step in (1, -1) if number != DYNAMIC else ():
                    yield evolve(old, values=replaced(numbers, place, number + step))
        case IntegerAttr(number, type) if type == I1:
            yield IntegerAttr(1 - number, I1)
        case IntegerAttr(number, _) if name == "predicate":
            yield from (evolve(old, value=other) for other in range(10) if other != number)
        case IntegerAttr(number, type):
            for other in (number + 1, number - 1, number * 2, number // 2):
                yield IntegerAttr(wrapped(other, width(type)), type)
        case FloatAttr(bits, type):
            layout = FORMATS[type.name]
            for other in (-layout.decode(bits), layout.decode(bits) + 1, 0.0):
                yield FloatAttr(layout.encode(other), type)
        case AffineMap():
            yield from _other_maps(old)
        case DialectAttr("vector.kind"):
            yield from (evolve(old, body=kind) for kind in ("add", "mul", "maxsi", "xor"))
        case ArrayAttr(items):
            for place, item in enumerate(items):
                for new in _other_values(name, item):
                    yield ArrayAttr(replaced(items, place, new))


def _retyped(old, new):
    """A view's type states its offset and strides, so they must change with it."""
    (result,) = old.results
    layout = strides_and_offset(result.type)
    scales = strides_and_offset(old.operands[0].type).strides
    shifts = scales
    if old.name == "memref.reinterpret_cast":
        scales, shifts = [1] * len(layout.strides), [1]
    if len(scales) != len(layout.strides):
        return result

    def moved(number, name, place, scale):
        step = new.integers(name)[place] - old.integers(name)[place]
        return number if not step or None in (number, scale) else number + step * scale

    offset = layout.offset
    for place, shift in enumerate(shifts):
        offset = moved(offset, "static_offsets", place, shift)
    strides = [moved(n, "static_strides", k, scales[k]) for k, n in enumerate(layout.strides)]
    layout = evolve(layout, offset=offset, strides=tuple(strides))
    return evolve(result, type=MemRefType(result.type.shape, result.type.element, layout))


def attribute(site):
    op = site.op
    for name, old in op.attributes.items():
        for new in (with_attribute(op, name, value) for value in _other_values(name, old)):
            if op.name in ("memref.subview", "memref.reinterpret_cast"):
                new = evolve(new, results=(_retyped(op, new),))
            yield Edit({op: [new]}, dict(zip(op.results, new.results, strict=True)))


def _promises(op):
    for dialect, verbs, name, kind, words in _FLAGS:
        if op.name in [f"{dialect}.{verb}" for verb in verbs.split()]:
            yield from ((name, DialectAttr(kind, word)) for word in words.split())
    if op.name in _MARKS:
        yield _MARKS[op.name], UnitAttr()
    if op.name in _ALIGNED:
        yield from (("alignment", IntegerAttr(size, I64)) for size in (4, 16, 64))
    if "in_bounds" in op.attributes:
        count = len(op.attributes["in_bounds"].elements)
        yield "in_bounds", ArrayAttr((IntegerAttr(1, I1),) * count)
    if op.name == "linalg.generic":
        kinds = op.attributes["iterator_types"].elements
        yield "iterator_types", ArrayAttr(tuple(evolve(kind, body="parallel") for kind in kinds))


def promise(site):
    for name, value in _promises(site.op):
        if site.op.attributes.get(name) != value:
            yield Edit({site.op: [with_attribute(site.op, name, value)]})


def dropped_accumulator(site):
    if site.op.name == "vector.reduction" and len(site.op.operands) == 2:
        yield Edit({site.op: [evolve(site.op, operands=site.op.operands[:1])]})


CHANGES = {
    other_operand: 2,
    constant_operand: 1,
    operand_order: 1,
    one_lane: 3,
    sibling: 2,
    affine_arithmetic: 5,
    attribute: 3,
    promise: 2,
    dropped_accumulator: 5,
}
