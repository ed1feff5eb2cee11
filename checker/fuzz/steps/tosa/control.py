"""TOSA's branches, loops and variables."""

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.tosa.operands import (
    F16,
    FLOATS,
    I8,
    applied,
    constant,
    operand,
    sized,
)
from mlir_prove.ir.types import F32, I1, I32, TensorType


def _changed(b: Builder, x: Known) -> Known:
    """Another value of the same type, from nothing outside the region."""
    other = constant(b, b.literal(x.element), x.element, [1] * x.rank)
    applied(b, b.one_of(["add", "sub", "maximum"]), [x, other], x.element, x.sizes, x.shape)
    return b.visible[-1]


def _graph(b: Builder, lines: list[str], *arguments: Known) -> str:
    label = ", ".join(argument.typed for argument in arguments)
    return b.braced([f"  ^bb0({label}):", *lines])


def _argument_like(b: Builder, model: Known) -> Known:
    return Known(b.name(), model.type, model.sizes)


@makes("tosa.", "cond_if yield")
def cond_if(b: Builder) -> None:
    x, condition, graphs = operand(b, (I32, *FLOATS)), sized(b, I1, []), []
    for _ in range(2):
        with b.region(own := _argument_like(b, x)) as lines:
            b.say(f"tosa.yield {(_changed(b, own) if b.chance(0.8) else own).typed}")
        graphs.append(_graph(b, lines, own))
    types = f"({condition.spelt}, {x.spelt}) -> $"
    b.define(f'"tosa.cond_if"({condition}, {x}) ({", ".join(graphs)}) : {types}', x.type, x.sizes)


@makes("tosa.", "while_loop")
def while_loop(b: Builder) -> None:
    x, count = operand(b, (I32, *FLOATS)), constant(b, b.between(0, 3), I32, [])
    tested, stepped = [[_argument_like(b, count), _argument_like(b, x)] for _ in range(2)]
    with b.region() as test:
        applied(b, "greater", [tested[0], constant(b, 0, I32, [])], I1, [], [])
        b.say(f"tosa.yield {b.visible[-1].typed}")
    with b.region() as step:
        applied(b, "sub", [stepped[0], constant(b, 1, I32, [])], I32, [], [])
        left, changed = b.visible[-1], _changed(b, stepped[1])
        b.say(f"tosa.yield {left}, {changed} : {left.spelt}, {changed.spelt}")
    graphs = f"{_graph(b, test, *tested)}, {_graph(b, step, *stepped)}"
    types, result = f"({count.spelt}, {x.spelt})", _argument_like(b, x)
    b.say(f'{b.name()}, {result} = "tosa.while_loop"({count}, {x}) ({graphs}) : {types} -> {types}')
    b.visible.append(result)


@makes("tosa.", "variable variable_read variable_write")
def variable(b: Builder) -> None:
    x = operand(b, (I8, F16, F32), (1, 2))
    if x.type != TensorType(x.sizes, x.element):
        raise DoesNotFit
    name = f"@state_{'x'.join(map(str, x.sizes))}_{x.spelt[:-1].rpartition('x')[2]}"
    b.symbols.setdefault(name, f"tosa.variable {name} = dense<{b.literal(x.element)}> : {x.spelt}")
    b.say(f"tosa.variable_write {name}, {x.typed}")
    b.define(f"tosa.variable_read {name} : $", x.type, x.sizes)


STEPS = (cond_if, while_loop, variable)
