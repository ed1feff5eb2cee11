"""Small changes to a module, of the kinds that a faulty pass makes."""

from collections import defaultdict

from attrs import evolve

from ir.affine import AffineMap, Binary, Constant
from ir.attributes import DYNAMIC, ArrayAttr, DenseArray, IntegerAttr, TypeAttr
from ir.equivalence import same_ir
from ir.errors import InvalidIR
from ir.operation import Region
from ir.shapes import strides_and_offset
from ir.types import I1, MemRefType
from ir.verifier import verify

_NEIGHBOURS = [
    ("arith.addf", "arith.subf", "arith.mulf", "arith.divf"),
    ("arith.addi", "arith.subi", "arith.muli"),
    ("arith.andi", "arith.ori", "arith.xori"),
    ("arith.maximumf", "arith.minimumf", "arith.maxnumf"),
    ("arith.maxsi", "arith.minsi", "arith.maxui"),
    ("arith.divsi", "arith.divui", "arith.floordivsi", "arith.remsi"),
    ("arith.extsi", "arith.extui"),
    ("arith.sitofp", "arith.uitofp"),
    ("affine.min", "affine.max"),
]
_ARRAYS = {"static_offsets": "offset", "static_strides": "stride", "static_sizes": "size"}


def _with(op, name, value):
    return evolve(op, attributes={**op.attributes, name: value})


def _put(items, place, item):
    return (*items[:place], item, *items[place + 1 :])


def _swapped(items, place):
    return (*items[:place], items[place + 1], items[place], *items[place + 2 :])


def _changed_maps(map_):
    for place, result in enumerate(map_.results):
        for changed in (Binary("+", result, Constant(1)), Constant(0)):
            yield evolve(map_, results=_put(map_.results, place, changed))
    for place in range(len(map_.results) - 1):
        yield evolve(map_, results=_swapped(map_.results, place))


def _changed_attributes(op):
    for name, value in op.attributes.items():
        match value:
            case DenseArray(values=numbers) if name in _ARRAYS:
                for place, number in enumerate(numbers):
                    for step in (1, -1) if number != DYNAMIC else ():
                        changed = evolve(value, values=_put(numbers, place, number + step))
                        yield _ARRAYS[name], _with(op, name, changed)
            case IntegerAttr(number, type_) if type_ != I1:
                kind = "bound or constant" if name != "predicate" else "operation"
                for step in (1, -1):
                    yield kind, _with(op, name, IntegerAttr(number + step, type_))
            case AffineMap():
                kind = "bound or constant" if op.name == "affine.for" else "map"
                yield from ((kind, _with(op, name, new)) for new in _changed_maps(value))
            case ArrayAttr(maps) if name == "indexing_maps":
                for place, old in enumerate(maps):
                    for new in _changed_maps(old):
                        yield "map", _with(op, name, ArrayAttr(_put(maps, place, new)))


def _retyped(op, changed):
    """A view's type states its offset and strides, so they must change with it."""
    if op.name not in ("memref.subview", "memref.reinterpret_cast"):
        return {}
    (result,) = op.results
    if op.name == "memref.reinterpret_cast":
        factors = (1,) * len(result.type.shape)
        shifts = (1,)
    else:
        source = strides_and_offset(op.operands[0].type)
        factors = shifts = source.strides if source else ()
    layout = strides_and_offset(result.type)
    if layout is None or len(factors) != len(layout.strides):
        return {}

    def moved(name):
        return [
            new - old for old, new in zip(op.integers(name), changed.integers(name), strict=True)
        ]

    offset, strides = layout.offset, list(layout.strides)
    for step, shift in zip(moved("static_offsets"), shifts, strict=True):
        if step:
            offset = None if None in (offset, shift) else offset + step * shift
    for axis, step in enumerate(moved("static_strides")):
        if step and None not in (strides[axis], factors[axis]):
            strides[axis] += step * factors[axis]
    new = evolve(layout, offset=offset, strides=tuple(strides))
    if new == layout:
        return {}
    return {result: evolve(result, type=MemRefType(result.type.shape, result.type.element, new))}


def _changes(op, earlier):
    """Each kind of change, the ops that take the place of `op`, and the values that change."""
    for kind, changed in _changed_attributes(op):
        yield kind, [changed], _retyped(op, changed) if kind in ("offset", "stride") else {}
    for place, operand in enumerate(op.operands):
        if operand.type in [other.type for other in op.operands[place + 1 : place + 2]]:
            yield "operand order", [evolve(op, operands=_swapped(op.operands, place))], {}
        others = [value for value in earlier if value.type == operand.type and value is not operand]
        for other in others[-1:]:
            yield "other operand", [evolve(op, operands=_put(op.operands, place, other))], {}
    for names in _NEIGHBOURS:
        if op.name in names:
            yield from (("operation", [evolve(op, name=name)], {}) for name in names)
    if not op.results and op.name != "memref.dealloc":
        yield "dropped write", [], {}
    elif len(op.results) == 1:
        for operand in op.operands:
            if operand.type == op.results[0].type:
                yield "skipped op", [], {op.results[0]: operand}


def _sites(parent, earlier):
    for block in (block for region in parent.regions for block in region.blocks):
        visible = [*earlier, *block.arguments]
        for op in block.operations:
            if not isinstance(op.attributes.get("function_type"), TypeAttr):
                yield from ((op, *change) for change in _changes(op, visible))
            yield from _sites(op, visible)
            visible += op.results


def _applied(root, old, put, values):
    def block(original):
        ops = [new for op in original.operations for new in (put if op is old else [op])]
        return evolve(original, operations=tuple(_applied(op, old, put, values) for op in ops))

    return evolve(
        root,
        operands=tuple(values.get(value, value) for value in root.operands),
        results=tuple(values.get(value, value) for value in root.results),
        regions=tuple(Region(tuple(map(block, region.blocks))) for region in root.regions),
    )


def mutants(module, random):
    """Each valid mutant with its kind. The kinds take turns, so that rare ones get their share."""
    by_kind = defaultdict(list)
    for op, kind, put, values in _sites(module, []):
        by_kind[kind].append((op, put, values))
    for sites in by_kind.values():
        random.shuffle(sites)
    given = [module]
    while kinds := [kind for kind, sites in by_kind.items() if sites]:
        kind = random.choice(kinds)
        mutant = _applied(module, *by_kind[kind].pop())
        try:
            verify(mutant)
        except InvalidIR:
            continue
        if not any(same_ir(mutant, other) for other in given):
            given.append(mutant)
            yield kind, mutant
