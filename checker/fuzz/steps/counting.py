"""Loops that compute scalars, with bounds and steps at the edges of their types."""

from mlir_prove.checker.fuzz.builder import Builder, Known, listed, with_types
from mlir_prove.checker.fuzz.steps import scalars
from mlir_prove.ir.types import I1, I32, INDEX, IntegerType, Type

_I8 = IntegerType(8)
_COUNTERS = (INDEX, INDEX, _I8, _I8, I32)
_MIXES = "addi addi subi muli xori minsi maxui"


def _bounds(b: Builder, type_: Type) -> list[Known]:
    lower = b.one_of([0, 0, 0, 1, 2, -3, -100, 100, 120])
    step = b.one_of([1, 1, 2, 3, 4, 50, 100])
    upper = lower + b.one_of([-1, 0, 1, 1, 2, 3]) * step + b.one_of([0, 0, 1, -1])
    numbers = [(number + 128) % 256 - 128 if type_ == _I8 else number for number in (lower, upper)]
    return [
        b.constant(number, type_) if b.chance(0.6) else b.argument(type_, number=number)
        for number in (*numbers, step)
    ]


def _next_states(b: Builder, states: list[Known]) -> list[Known]:
    """A state changes, stays, or takes the value of another or of the counter."""
    b.take_steps(b.one_of([0, 0, 1]))
    following = []
    for state in states:
        value = b.one_of([value for value in b.visible if value.type == state.type])
        if b.chance(0.6):
            value = scalars.combine(b, state, value, integer_ops=_MIXES)
        following.append(value)
    return following


def _carried(states: list[Known], firsts: list[Known]) -> str:
    return listed([f"{state} = {first}" for state, first in zip(states, firsts, strict=True)])


def counted(b: Builder) -> None:
    type_ = b.one_of(_COUNTERS)
    (lower, upper, step), counter = _bounds(b, type_), Known(b.name(), type_)
    firsts = [b.scalar(type_) for _ in range(b.one_of([1, 1, 2, 3]))]
    states = [Known(b.name(), type_) for _ in firsts]
    with b.region(counter, *states) as lines:
        if b.chance(0.3):
            scalars.combine(b, counter, b.scalar(type_), integer_ops="addi muli remui remsi divsi")
        elif type_ == INDEX and b.chance(0.4):
            size = f"affine_map<(d0)[s0, s1] -> (s1, s0 - d0)>({counter})[{upper}, {step}]"
            b.define(f"affine.{b.one_of(['min', 'min', 'max'])} {size}", INDEX)
        b.say(f"scf.yield {with_types(_next_states(b, states))}")
    header = f"scf.for {'unsigned ' * b.chance(0.25)}{counter} = {lower} to {upper} step {step}"
    types = f"({listed([state.spelt for state in states])}) : {counter.spelt}"
    text = f"{header} iter_args({_carried(states, firsts)}) -> {types} {b.braced(lines)}"
    b.define_all(text, [type_] * len(states))


def conditioned(b: Builder) -> None:
    """A `while` loop that counts, and whose regions hand on their values in any order."""
    type_ = b.one_of(_COUNTERS)
    lower, upper, step = _bounds(b, type_)
    firsts = [lower, *[b.scalar(type_) for _ in range(b.between(0, 2))]]
    tested = [Known(b.name(), type_) for _ in firsts]
    with b.region(*tested) as before:
        predicate = b.one_of(["slt", "slt", "ult", "sle"])
        more = b.define(f"arith.cmpi {predicate}, {tested[0]}, {upper.typed}", I1)
        handed = b.shuffled(
            [tested[0], *_next_states(b, [*tested[1:], *tested[: b.between(0, 1)]])]
        )
        b.say(f"scf.condition({more}) {with_types(handed)}")
    taken = [Known(b.name(), type_) for _ in handed]
    with b.region(*taken) as after:
        b.say(f"^bb0({listed([f'{value}: {value.spelt}' for value in taken])}):")
        counter = b.define(f"arith.addi {taken[handed.index(tested[0])]}, {step.typed}", type_)
        rest = _next_states(b, [b.one_of(taken) for _ in tested[1:]])
        b.say(f"scf.yield {with_types([counter, *rest])}")
    types = " -> ".join(f"({listed([v.spelt for v in values])})" for values in (tested, taken))
    text = (
        f"scf.while ({_carried(tested, firsts)}) : {types} {b.braced(before)} do {b.braced(after)}"
    )
    b.define_all(text, [type_] * len(taken))


STEPS = (counted, counted, conditioned)
