"""Nests of loops over a few small buffers, with every kind of dependence between their accesses."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, Known, listed
from mlir_prove.checker.fuzz.steps import scalars
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import INDEX, MemRefType

# Counters stay below `_TRIPS`, so that every subscript stays below `_EXTENT`.
_TRIPS, _EXTENT = 5, 10


def _buffer(b: Builder) -> Known:
    def fits(value: Known) -> bool:
        is_ours = isinstance(value.type, MemRefType) and set(value.sizes) <= {_EXTENT}
        return is_ours and value.element == b.element

    found = [value for value in (*b.arguments, *b.visible) if fits(value)]
    if found and b.chance(0.3 + 0.3 * len(found)):
        return b.one_of(found)
    sizes = (_EXTENT,) * b.one_of([1, 1, 2])
    return b.argument(MemRefType(sizes, b.element), sizes)


def scratch(b: Builder) -> None:
    sizes = (_EXTENT,) * b.one_of([0, 1, 1, 2])
    type_ = MemRefType(sizes, b.element)
    b.define(
        f"memref.{b.one_of(['alloc', 'alloc', 'alloca'])}() : {print_type(type_)}", type_, sizes
    )


def _counters(b: Builder) -> list[Known]:
    return [value for value in b.visible if value.bound == _TRIPS]


def _subscript(b: Builder, own: Sequence[Known]) -> str:
    if not (counters := _counters(b)) or b.chance(0.1):
        return str(b.between(0, 2))
    i, j = own[0] if own and b.chance(0.7) else b.one_of(counters), b.one_of(counters)
    plain = [f"{i}"] * 9 + [f"{i} + 1"] * 3
    others = [f"{i} + 2", f"{i} * 2", f"{i} + {j}", f"4 - {i}", f"{i} mod 2", f"{i} floordiv 2"]
    return b.one_of([*plain, *others])


def _place(b: Builder, dialect: str) -> tuple[Known, str]:
    buffer = _buffer(b)
    counters = _counters(b)[-buffer.rank :]
    subscripts = [_subscript(b, counters[axis:]) for axis in range(buffer.rank)]
    if dialect == "memref":
        subscripts = [_computed(b, subscript) for subscript in subscripts]
    return buffer, f"{buffer}[{listed(subscripts)}] : {buffer.spelt}"


def _computed(b: Builder, subscript: str) -> str:
    names = list(dict.fromkeys(word for word in subscript.split() if word.startswith("%")))
    if [subscript] == names:
        return subscript
    dims = {name: f"d{place}" for place, name in enumerate(names)}
    result = " ".join(dims.get(word, word) for word in subscript.split())
    text = f"affine.apply affine_map<({listed([*dims.values()])}) -> ({result})>({listed(names)})"
    return b.define(text, INDEX).name


def access(b: Builder, dialect: str = "affine") -> Known:
    """Combines some elements, and mostly stores the result."""
    values = [
        b.define(f"{dialect}.load {_place(b, dialect)[1]}", b.element)
        for _ in range(b.one_of([0, 1, 1, 1, 2]))
    ]
    value = values[0] if values else b.scalar(b.element)
    if values and b.chance(0.7):
        other = values[1] if values[1:] else b.scalar(b.element)
        value = scalars.combine(b, value, other, integer_ops="addi addi subi muli xori maxsi")
    if b.chance(0.85):
        b.say(f"{dialect}.store {value}, {_place(b, dialect)[1]}")
    return value


def _bounds(b: Builder) -> str:
    lower, upper = str(b.one_of([0, 0, 0, 0, 1, 2])), str(b.one_of([4, 4, 4, 4, 5, 5, 3, 2, 1]))
    outer = b.one_of(_counters(b)) if _counters(b) and b.chance(0.25) else None
    if outer and b.chance(0.5):
        lower = f"affine_map<(d0) -> (d0{b.one_of(['', ' + 1'])})>({outer})"
    elif outer:
        upper = f"min affine_map<(d0) -> (d0 + {b.between(0, 2)}, 4)>({outer})"
    elif b.chance(0.15):
        size = b.index(4)
        upper = b.one_of([f"{size}", f"min affine_map<()[s0] -> (s0, 4)>()[{size}]"])
    return f"{lower} to {upper} step {b.one_of([1, 1, 1, 1, 1, 2, 3])}"


def _guarded_access(b: Builder) -> None:
    i, j = b.one_of(_counters(b)), b.one_of(_counters(b))
    test = b.one_of(["d0 - 2 >= 0", "1 - d0 >= 0", "d0 - d1 == 0", "d0 mod 2 == 0", "d0 - 1 == 0"])
    arms = []
    for _ in range(b.one_of([1, 1, 2])):
        with b.region() as lines:
            access(b)
        arms.append(b.braced(lines))
    b.say(f"affine.if affine_set<(d0, d1) : ({test})>({i}, {j}) {' else '.join(arms)}")


def affine_nest(b: Builder, depth: int | None = None) -> None:
    depth = b.one_of([1, 1, 2]) if depth is None else depth
    counter, bounds = Known(b.name(), INDEX, bound=_TRIPS), _bounds(b)
    initial = b.scalar(b.element) if b.chance(0.15) else None
    states = [Known(b.name(), b.element)] if initial else []
    with b.region(counter, *states) as lines:
        if depth > 1:
            if b.chance(0.15):
                access(b)
            affine_nest(b, depth - 1)
        for _ in range(b.one_of([1, 1, 2]) if depth == 1 else b.chance(0.15)):
            (_guarded_access if b.chance(0.15) else access)(b)
        for state in states:
            value = b.scalar(b.element)
            if b.chance(0.8):
                value = scalars.combine(b, state, value, integer_ops="addi subi muli ori maxsi")
            b.say(f"affine.yield {value.typed}")
    header = f"affine.for {counter} = {bounds}"
    if initial:
        b.define(f"{header} iter_args({states[0]} = {initial}) -> $ {b.braced(lines)}", b.element)
    else:
        b.say(f"{header} {b.braced(lines)}")


def parallel_nest(b: Builder) -> None:
    """Each trip writes its own element of one buffer, and may read any of another."""
    target = _buffer(b)
    counters = [Known(b.name(), INDEX, bound=_TRIPS) for _ in target.sizes]
    choices = ([0, 0, 0, 1], [b.length] * 5 + [1], [1, 1, 1, 1, 2])
    bounds = [b.indices([b.one_of(numbers) for _ in counters]) for numbers in choices]
    if not counters:
        return
    with b.region(*counters) as lines:
        source, place = _place(b, "memref")
        own = f"{target}[{listed(counters)}] : {target.spelt}"
        value = b.define(f"memref.load {own if source is target else place}", b.element)
        value = scalars.combine(b, value, b.scalar(b.element), integer_ops="addi subi muli")
        b.say(f"memref.store {value}, {own}")
    name, (lower, upper, step) = b.one_of(["parallel", "parallel", "forall"]), bounds
    b.say(
        f"scf.{name} ({listed(counters)}) = ({lower}) to ({upper}) step ({step}) {b.braced(lines)}"
    )


def _index(b: Builder) -> Known:
    return b.recent(lambda value: value.type == INDEX, 0.8) or b.index(b.between(0, 5))


def _basis(b: Builder) -> list[int | Known]:
    return b.mixed([b.one_of([1, 2, 2, 3, 4, 4]) for _ in range(b.between(1, 3))])


def split(b: Builder) -> None:
    """Its digits may be joined again, by the same basis or by one much like it."""
    index, basis = _index(b), _basis(b)
    types = [INDEX] * (len(basis) + b.between(0, 1))
    text = f"affine.delinearize_index {index} into ({listed(basis)})"
    digits = b.define_all(f"{text} : {listed(['index'] * len(types))}", types)
    if b.chance(0.6):
        first = b.between(0, len(basis) - 1)
        digits = [_index(b) for _ in range(b.between(0, 1))] + digits[first - len(basis) :]
        _join(b, digits, [4] * b.between(0, len(digits) + first - len(basis)) + basis[first:])


def join(b: Builder) -> None:
    basis = _basis(b)
    _join(b, [_index(b) for _ in range(len(basis) + b.between(0, 1))], basis)


def _join(b: Builder, digits: Sequence[Known], basis: Sequence[int | Known]) -> None:
    promise = b.one_of(["", "disjoint "])
    b.define(f"affine.linearize_index {promise}[{listed(digits)}] by ({listed(basis)}) : $", INDEX)


INDEXING = (split, join, scalars.affine)
