"""Where MLIR 22 is the one that is wrong. A fixed bug fails here, and can then be compared."""

import pytest

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import F32, I1, IntegerType
from tests.environment import tool
from tests.judge.inputs import Buffer, Input, View
from tests.judge.runner import RUNNER
from tests.semantics.execution.comparison import Sample, run_all

bits = FORMATS["f32"].encode


def function(arguments, *lines):
    return "\n".join([f"func.func @f({arguments}) -> f32 {{", *lines, "return %r : f32 }"])


def floats(*numbers):
    return Buffer(F32, [bits(number) for number in numbers])


def clamp():
    text = function("%x: f32, %lo: f32, %hi: f32", "%r = math.clampf %x to [%lo, %hi] : f32")
    return text, floats(2.0), floats(1.0), floats(3.0)


def masked_extreme(kind, number):
    reduction = f"vector.reduction <{kind}>, %v : vector<2xf32> into f32"
    line = f"%r = vector.mask %m {{ {reduction} }} : vector<2xi1> -> f32"
    text = function("%v: vector<2xf32>, %m: vector<2xi1>", line)
    return text, floats(number, number), Buffer(I1, [1, 0])


def wide_floor_division():
    lines = "%q = arith.floordivsi %x, %y : i128", "%r = arith.sitofp %q : i128 to f32"
    operands = [Buffer(IntegerType(128), [number % 2**128]) for number in (-1, 2)]
    return function("%x: i128, %y: i128", *lines), *operands


def near_zero(name):
    return function("%x: f32", f"%r = {name} %x : f32"), floats(2.0**-30)


@pytest.mark.parametrize(
    ("case", "right", "theirs"),
    [
        (wide_floor_division(), -1.0, 2.0**64),
        (clamp(), 2.0, 3.0),
        (masked_extreme("maximumf", -5.0), -5.0, -(2.0**-149)),
        (masked_extreme("minimumf", float("inf")), float("inf"), FORMATS["f32"].decode(0x7F7FFFFF)),
        (near_zero("math.expm1"), 2.0**-30, 0.0),
        (near_zero("math.log1p"), 2.0**-30, 0.0),
    ],
    ids=["floordivsi", "clampf", "masked maximumf", "masked minimumf", "expm1", "log1p"],
)
def test_the_runner_gives_a_wrong_number(case, right, theirs):
    tool(RUNNER)
    text, *buffers = case
    views = [View(place, (len(buffer.cells),), (1,)) for place, buffer in enumerate(buffers)]
    sample = Sample(text, Input(buffers, views))
    ((ours, _),) = sample.expected
    assert ours == right
    assert list(sample.read(*run_all([sample]))) == [((), [bits(theirs)])]
