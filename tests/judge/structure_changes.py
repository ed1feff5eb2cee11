"""Changes to which ops run, where and how often. Each gives the edits it can make at a site."""

from attrs import evolve

from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.types import I32, INDEX, IntegerType, MemRefType
from tests.judge.inputs import width
from tests.judge.trees import Edit, copied, used_by, written


def _is_step(site):
    """Terminators stay where they are, and moving a constant changes nothing."""
    return bool(site.later) and site.op.name != "arith.constant"


def dropped(site):
    if _is_step(site) and used_by(*site.later).isdisjoint(site.op.results):
        yield Edit({site.op: []})


def skipped(site):
    """An operand stands in for the result. It may have another type, if the users accept that."""
    for result in site.op.results:
        for operand in site.op.operands:
            is_read = not used_by(*site.later).isdisjoint([result])
            if is_read and (operand.type == result.type or len(site.op.operands) == 1):
                kept = [site.op] if site.op.regions or len(site.op.results) > 1 else []
                yield Edit({site.op: kept}, {result: operand})


def duplicated(site):
    if _is_step(site) and (
        not site.op.results or site.op.regions or "callee" in site.op.attributes
    ):
        for other in site.later[:3]:
            yield Edit({other: [copied(site.op, {}), other]})


def with_needs(op, candidates):
    """`op`, after those of `candidates` that it depends on."""
    moved = [op]
    for other in reversed(candidates):
        if not used_by(*moved).isdisjoint(other.results):
            moved.insert(0, other)
    return moved


def moved_up(site):
    steps = [op for op in site.earlier if op.name != "arith.constant"] if _is_step(site) else []
    for other in steps[-3:]:
        moved = with_needs(site.op, site.earlier[site.earlier.index(other) :])
        if other not in moved:
            yield Edit({**dict.fromkeys(moved, ()), other: [*moved, other]})


def hoisted(site):
    if site.outer and _is_step(site):
        moved, parent = with_needs(site.op, site.earlier), site.outer.op
        for place in ([*moved, parent], [parent, *moved]):
            yield Edit({**dict.fromkeys(moved, ()), parent: place})


def sunk(site):
    for other in site.later if _is_step(site) else ():
        for region in other.regions if other.name.startswith(("scf.", "affine.")) else ():
            for first in (op for block in region.blocks for op in block.operations[:1]):
                yield Edit({site.op: [], first: [site.op, first]})


def flattened(site):
    """One arm in place of a branch, or the first trip in place of a loop."""
    op = site.op
    for region in op.regions if op.name in ("scf.if", "scf.for") else ():
        for block in region.blocks:
            values = dict(zip(block.arguments, (op.operands[0], *op.operands[3:]), strict=False))
            *body, last = block.operations
            yielded = [values.get(value, value) for value in last.operands]
            yield Edit({op: body}, values | dict(zip(op.results, yielded, strict=True)))


def _reducer(step):
    arguments = tuple(Value("%side", value.type) for value in step.operands)
    total = evolve(copied(step, {}), operands=arguments)
    last = Operation("scf.reduce.return", total.results)
    return Region((Block(arguments, (total, last)),))


def made_parallel(site):
    op = site.op
    if op.name == "affine.for" and not op.results and op.integer("step") == 1:
        lower = "symbol(%lo)" if len(op.operands) == 2 else "0"
        text = f"affine.parallel (%i) = ({lower}) to (symbol(%hi)) {{}}"
        (new,) = written(text, lo=op.operands[0], hi=op.operands[-1])
        yield Edit({op: [evolve(new, regions=op.regions)]})
    if op.name != "scf.for" or op.operands[0].type != INDEX:
        return
    (counter, *states), (*body, last) = op.body.arguments, op.body.operations
    terms, reducers = [], []
    for state, yielded in zip(states, last.operands, strict=True):
        step = next((inner for inner in body if yielded in inner.results), None)
        if step is None or len(step.operands) != 2 or step.operands.count(state) != 1:
            return
        terms += [value for value in step.operands if value is not state]
        reducers.append(_reducer(step))
        body.remove(step)
    body.append(Operation("scf.reduce", tuple(terms), regions=tuple(reducers)))
    segments = {"operandSegmentSizes": DenseArray(I32, (1, 1, 1, len(states)))}
    region = Region((Block((counter,), tuple(body)),))
    yield Edit({op: [evolve(op, name="scf.parallel", attributes=segments, regions=(region,))]})


def made_sequential(site):
    op = site.op
    if op.name == "scf.parallel" and not op.results and len(op.operands) == 3:
        body = (*op.body.operations[:-1], Operation("scf.yield"))
        region = Region((Block(op.body.arguments, body),))
        yield Edit({op: [evolve(op, name="scf.for", attributes={}, regions=(region,))]})


def narrowed(site):
    """Counts a loop in fewer bits."""
    op = site.op
    if op.name != "scf.for":
        return
    counter, *states = op.body.arguments
    down, up = ("index_cast",) * 2 if counter.type == INDEX else ("trunci", "extsi")
    for bits in (n for n in (8, 16, 32) if n < width(counter.type)):
        narrow = Value("%narrow", IntegerType(bits))
        casts = [written(f"%b = arith.{down} %x : !x to i{bits}", x=x)[0] for x in op.operands[:3]]
        (wide,) = written(f"%wide = arith.{up} %n : !n to !c", n=narrow, c=counter)
        region = Region((Block((narrow, *states), (wide, *op.body.operations)),))
        operands = (*[cast.results[0] for cast in casts], *op.operands[3:])
        new = evolve(op, operands=operands, regions=(region,))
        yield Edit({op: [*casts, new]}, {counter: wide.results[0]})


def merged(site):
    """Uses an earlier value in place of a result. That needs no copy or free of its own."""
    for result in site.op.results:
        for other in site.values(result.type)[-3:] if isinstance(result.type, MemRefType) else ():
            needless = [
                op
                for op in site.later
                if (op.name == "memref.copy" and set(op.operands) == {result, other})
                or (op.name == "memref.dealloc" and op.operands == (result,))
            ]
            yield Edit(dict.fromkeys(needless, ()), {result: other})


def reused(site):
    """Takes the result of an earlier op that looks the same."""
    for other in site.earlier if site.op.results else ():
        if (other.name, other.operands) == (site.op.name, site.op.operands) and _is_step(site):
            yield Edit({site.op: []}, dict(zip(site.op.results, other.results, strict=False)))


def forwarded(site):
    """Takes what was stored or loaded earlier in place of a load."""
    for other in site.earlier if site.op.name == "memref.load" else ():
        if other.name in ("memref.store", "memref.load"):
            value = (other.results or other.operands)[0]
            if value.type == site.op.results[0].type:
                yield Edit({site.op: []}, {site.op.results[0]: value})


def added(site):
    """An op whose result is not needed, or that seems to change nothing."""
    op = site.op
    if op.name == "memref.load":
        store = Operation("memref.store", (*op.results, *op.operands))
        yield Edit({op: [op, store]})
    for value in site.visible[-3:] if site.later else ():
        texts = []
        if isinstance(value.type, MemRefType):
            texts = ["memref.dealloc %x : !x"]
        elif value.type == INDEX:
            texts = ["%r = affine.apply affine_map<()[s0] -> (s0 * s0)>()[%x]"]
        elif isinstance(value.type, IntegerType) and value.type.width <= 64:
            texts = ["%r = arith.divui %x, %x : !x"]
        yield from (Edit({op: [*written(text, x=value), op]}) for text in texts)


# A change that seldom has a place weighs more.
CHANGES = {
    dropped: 2,
    skipped: 3,
    duplicated: 1,
    moved_up: 3,
    hoisted: 4,
    sunk: 2,
    flattened: 4,
    made_parallel: 12,
    made_sequential: 3,
    narrowed: 4,
    merged: 3,
    reused: 5,
    forwarded: 6,
    added: 1,
}
