"""Loops and branches that are run for their effects."""

from collections.abc import Callable

from mlir_prove.checker.fuzz.builder import Builder, Known
from mlir_prove.checker.fuzz.steps import calls, rows, scalars
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, I32, INDEX, FloatType, IntegerType, MemRefType, Type

Body = Callable[[], object]


def _some_steps(b: Builder) -> None:
    lines = len(b.lines)
    b.take_steps(b.one_of([1, 1, 2]))
    if len(b.lines) == lines or b.chance(0.3):
        b.one_of([rows.store, calls.show])(b)


def _using(b: Builder, counter: Known) -> None:
    """Steps, which mostly have a value at hand that changes from trip to trip."""
    if counter.bound and b.chance(0.5):
        rows.load_from(b, rows.row(b), counter)
    elif b.chance(0.6):
        scalars.converted(b, counter, b.element)
    _some_steps(b)


def _accumulated(b: Builder, state: Known) -> Known:
    value = b.scalar(state.type)
    if b.chance(0.15):
        return value
    return scalars.combine(b, *b.shuffled([state, value]))


def _loop(b: Builder, header: str, counter: Known, body: Body, suffix: str = "") -> None:
    """A loop in order, which may carry a scalar."""
    initial = b.scalar(b.element) if b.chance(0.4) else None
    states = [Known(b.name(), b.element)] if initial else []
    with b.region(counter, *states) as lines:
        body()
        for state in states:
            b.say(f"{header.partition('.')[0]}.yield {_accumulated(b, state).typed}")
    if initial is None:
        b.say(f"{header}{suffix} {b.braced(lines)}")
        return
    carried = f"iter_args({states[0]} = {initial}) -> ({initial.spelt})"
    result = b.define(f"{header} {carried}{suffix} {b.braced(lines)}", b.element)
    if b.chance(0.4):
        b.visible.remove(result)


def _step(b: Builder, type_: Type) -> Known:
    if b.chance(0.8):
        largest = 2 ** (scalars.width_of(type_) - 1) - 1
        return b.constant(b.one_of([1, 1, 1, 1, 2, 3, largest]), type_)
    return b.define(f"arith.maxsi {b.argument(type_)}, {b.constant(1, type_).typed}", type_)


def counted(b: Builder) -> None:
    """Its bounds may be any numbers, so it is defined where the counter does not overflow."""
    type_ = b.one_of([INDEX, INDEX, IntegerType(8), IntegerType(8), IntegerType(16), I32])
    lower = b.argument(type_) if b.chance(0.3) else b.constant(0, type_)
    upper = b.argument(type_) if b.chance(0.8) else b.constant(b.one_of([1, 2, 5]), type_)
    counter = Known(b.name(), type_)
    header = f"scf.for {counter} = {lower} to {upper} step {_step(b, type_)}"
    _loop(b, header, counter, lambda: _using(b, counter), f" : {counter.spelt}" * (type_ != INDEX))


def affine_counted(b: Builder) -> None:
    lower, counter = b.argument(INDEX) if b.chance(0.5) else 0, Known(b.name(), INDEX)
    header = f"affine.for {counter} = {lower} to {b.argument(INDEX)} step {b.one_of([1, 1, 2])}"
    _loop(b, header, counter, lambda: _using(b, counter))


def _trips(b: Builder) -> Known:
    length = b.index_constant(b.length)
    if b.chance(0.5):
        return length
    return b.define(f"arith.minui {b.argument(INDEX)}, {length.typed}", INDEX)


def _over_row(b: Builder, counter: Known, upper: Known, body: Body) -> None:
    bounds = f"{b.index_constant(0)} to {upper} step {b.index_constant(1)}"
    _loop(b, f"scf.for {counter} = {bounds}", counter, body)


def along_rows(b: Builder) -> None:
    counter = Known(b.name(), INDEX, bound=b.length)
    _over_row(b, counter, _trips(b), lambda: _using(b, counter))


def consuming(b: Builder) -> None:
    """Reads a buffer, and frees it on the last trip."""
    start, buffer, target = (
        len(b.visible),
        rows.allocated(b),
        b.argument(rows.row_type(b), [b.length]),
    )
    counter, last = Known(b.name(), INDEX, bound=b.length), b.index_constant(b.length - 1)

    def body() -> None:
        rows.store_to(b, rows.load_from(b, buffer, counter), target, counter)
        is_last = b.define(f"arith.cmpi eq, {counter}, {last.typed}", I1)
        with b.region() as lines:
            b.say(f"memref.dealloc {buffer.typed}")
        b.say(f"scf.if {is_last} {b.braced(lines)}")

    _over_row(b, counter, b.index_constant(b.length), body)
    b.forget(start, MemRefType)


def _own_element(b: Builder, own: Known, shared: Known, at: Known) -> Known:
    """Computes one element of `own`, and touches no other."""

    def read() -> Known:
        match b.random.randrange(4):
            case 0:
                return rows.load_from(b, own, at)
            case 1:
                return rows.load_from(b, shared, b.index_below(b.length))
            case 2:
                return calls.peek_at(b, shared)
        return rows.extract_from(b, rows.as_tensor(b, own), at)

    value = scalars.combine(b, read(), read() if b.chance(0.4) else b.scalar(own.element))
    if b.chance(0.7):
        rows.store_to(b, value, own, at)
        return value
    # The window starts at the element, and only its first one is written.
    size = b.define(f"arith.subi {b.index_constant(b.length)}, {at.typed}", INDEX)
    type_ = MemRefType((None,), own.element, StridedLayout((1,), None))
    text = f"memref.subview {own}[{at}] [{size}] [1] : {own.spelt} to {print_type(type_)}"
    window = b.define(text, type_)
    traits = "{indexing_maps = [affine_map<() -> (0)>], iterator_types = []}"
    payload = f"{{ ^bb0({b.name()}: {value.spelt}): linalg.yield {value.typed} }}"
    b.say(f"linalg.generic {traits} outs({window.typed}) {payload}")
    return value


def independent(b: Builder) -> None:
    """A loop whose trips may run in any order, whether or not it says so."""
    own = rows.row(b, is_written=True, is_whole=True)
    shared, upper, at = rows.row(b, own), _trips(b), Known(b.name(), INDEX, bound=b.length)
    form = b.one_of(["for", "parallel", "parallel", "reduce", "forall", "affine"])
    if form == "for":
        _over_row(b, at, upper, lambda: _own_element(b, own, shared, at))
        return
    header = f"scf.forall ({at}) in ({upper})"
    if form == "affine":
        header = f"affine.parallel ({at}) = (0) to ({b.length})"
    elif form != "forall":
        bounds = f"({b.index_constant(0)}) to ({upper}) step ({b.index_constant(1)})"
        header = f"scf.parallel ({at}) = {bounds}"
    reduces = form == "reduce" and not isinstance(b.element, FloatType)
    initial = b.scalar(b.element) if reduces else None
    with b.region(at) as lines:
        value = _own_element(b, own, shared, at)
        if initial:
            _reduce(b, value)
    if initial:
        b.define(f"{header} init ({initial}) -> {initial.spelt} {b.braced(lines)}", b.element)
    else:
        b.say(f"{header} {b.braced(lines)}")


def optional(b: Builder) -> None:
    """Even if the loop were undefined, the program would not be so on every input."""
    condition = b.argument(I1)
    with b.region() as lines:
        independent(b)
    b.say(f"scf.if {condition} {b.braced(lines)}")


def _reduce(b: Builder, value: Known) -> None:
    lhs, rhs = Known(b.name(), value.type), Known(b.name(), value.type)
    with b.region() as lines:
        b.say(f"^bb0({lhs}: {lhs.spelt}, {rhs}: {rhs.spelt}):")
        op = b.one_of(["addi", "muli", "xori", "maxsi"])
        total = b.define(f"arith.{op} {lhs}, {rhs.typed}", value.type)
        b.say(f"scf.reduce.return {total.typed}")
    b.say(f"scf.reduce({value.typed}) {b.braced(lines)}")


def halving(b: Builder) -> None:
    """A `while` loop, which ends when all bits are shifted out."""
    type_ = IntegerType(8)
    first, zero, one = b.scalar(type_), b.constant(0, type_), b.constant(1, type_)
    tested, rest = Known(b.name(), type_), Known(b.name(), type_)
    with b.region() as before:
        more = b.define(f"arith.cmpi ne, {tested}, {zero.typed}", I1)
        b.say(f"scf.condition({more}) {tested.typed}")
    with b.region(rest) as after:
        b.say(f"^bb0({rest}: i8):")
        _some_steps(b)
        b.say(f"scf.yield {b.define(f'arith.shrui {rest}, {one.typed}', type_).typed}")
    regions = f"{b.braced(before)} do {b.braced(after)}"
    b.define(f"scf.while ({tested} = {first}) : (i8) -> i8 {regions}", type_)


def when(b: Builder) -> None:
    condition, arms = b.scalar(I1), []
    for _ in range(b.one_of([1, 1, 2])):
        with b.region() as lines:
            _some_steps(b)
        arms.append(b.braced(lines))
    b.say(f"scf.if {condition} {' else '.join(arms)}")


IN_ORDER = (counted, counted, affine_counted, along_rows, along_rows)
STEPS = (counted, along_rows, halving, when, when, consuming, independent, optional, optional)
