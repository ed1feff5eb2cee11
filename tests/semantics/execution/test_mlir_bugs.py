"""Where MLIR 22 is the one that is wrong. A fixed bug fails here, and can then be compared."""

from random import Random

import pytest

from ir.floats import FORMATS
from tests.semantics.concretely import outcome_of, program_of
from tests.semantics.execution.builder import Builder
from tests.semantics.execution.runner import run_all

F32 = FORMATS["f32"]


def clamp(b):
    x, low, high = [b.scalar("f32", number) for number in ("2.0", "1.0", "3.0")]
    return f"math.clampf {x} to [{low}, {high}] : f32"


def masked_extreme(kind, number):
    def build(b):
        lanes = b.hidden(b.let(f"arith.constant dense<{number}> : $", "vector<2xf32>"))
        mask = b.hidden(b.let("arith.constant dense<[true, false]> : $", "vector<2xi1>"))
        reduction = f"vector.reduction <{kind}>, {lanes.typed} into f32"
        return f"vector.mask {mask} {{ {reduction} }} : vector<2xi1> -> f32"

    return build


def wide_floor_division(b):
    quotient = b.let(f"arith.floordivsi {b.scalar('i128', -1)}, {b.scalar('i128', 2)} : $", "i128")
    return f"arith.sitofp {quotient.typed} to f32"


def near_zero(name):
    return lambda b: f"{name} {b.scalar('f32', 2.0**-30).typed}"


@pytest.mark.parametrize(
    ("build", "right", "theirs"),
    [
        (wide_floor_division, -1.0, 2.0**64),
        (clamp, 2.0, 3.0),
        (masked_extreme("maximumf", -5.0), -5.0, -(2.0**-149)),
        (masked_extreme("minimumf", "0x7F800000"), float("inf"), F32.decode(0x7F7FFFFF)),
        (near_zero("math.expm1"), 2.0**-30, 0.0),
        (near_zero("math.log1p"), 2.0**-30, 0.0),
    ],
    ids=["floordivsi", "clampf", "masked maximumf", "masked minimumf", "expm1", "log1p"],
)
def test_the_runner_gives_a_wrong_number(build, right, theirs):
    b = Builder(Random(0))
    b.show(result := b.let(build(b), "f32"))
    lines = [*b.symbols.values(), "func.func @f() -> f32 {", *b.lines, f"return {result.typed} }}"]
    (ours,) = outcome_of(program_of("\n".join(lines))).results
    assert ours.term.data == F32.encode(right)
    assert run_all([b]) == [[F32.encode(theirs)]]
