"""Lowerings of MLIR 22 that the comparison of each op leaves out, and that have no spec.

One that is fixed fails here, and can then be compared. `test_bug_specs.py` has those with a spec.
"""

import pytest

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import F32, I1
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


def near_zero(name):
    return function("%x: f32", f"%r = {name} %x : f32"), floats(2.0**-30)


@pytest.mark.parametrize(
    ("case", "right", "theirs"),
    [
        (clamp(), 2.0, 3.0),
        (masked_extreme("minimumf", float("inf")), float("inf"), FORMATS["f32"].decode(0x7F7FFFFF)),
        (near_zero("math.expm1"), 2.0**-30, 0.0),
        (near_zero("math.log1p"), 2.0**-30, 0.0),
    ],
    ids=["clampf", "masked minimumf", "expm1", "log1p"],
)
def test_the_runner_gives_a_wrong_number(case, right, theirs):
    tool(RUNNER)
    text, *buffers = case
    views = [View(place, (len(buffer.cells),), (1,)) for place, buffer in enumerate(buffers)]
    sample = Sample(text, Input(buffers, views))
    ((ours, _),) = sample.expected
    assert ours == right
    assert list(sample.read(*run_all([sample]))) == [((), [bits(theirs)])]
