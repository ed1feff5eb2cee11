"""Where a TOSA pass of MLIR 22 is wrong. The reference model runs the source, and MLIR the rest."""

import math

import numpy as np
import pytest

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from tests.checker.proof.real_passes import checked, rewritten
from tests.environment import tool
from tests.judge.inputs import Buffer, Input, View
from tests.judge.runner import RUNNER
from tests.semantics.execution import comparison, reference_model
from tests.semantics.tosa_notation import tosa, window

_PASSES = "tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor"
LOWER = f"--pass-pipeline=builtin.module(func.func({_PASSES}))"
_INF, _MOST = math.inf, float(np.finfo(np.float32).max)
_AXIS = "{axis = 0 : i32}"
_POOL = window(kernel=[1, 1], stride=[1, 1], pad=[0] * 4)
_NEGATED = "{} = negate {} 0:1xi8 0:1xi8 -> 1xi8"

BUGS = {
    "reduce_max": (
        LOWER,
        "2xf32",
        f"r = reduce_max x {_AXIS} -> 1xf32",
        [-_INF] * 2,
        -_INF,
        -_MOST,
    ),
    "reduce_min": (LOWER, "2xf32", f"r = reduce_min x {_AXIS} -> 1xf32", [_INF] * 2, _INF, _MOST),
    "max_pool2d": (
        LOWER,
        "1x1x1x1xf32",
        f"r = max_pool2d x {_POOL} -> 1x1x1x1xf32",
        [-_INF],
        -_INF,
        -_MOST,
    ),
    "argmax": (LOWER, "2xf32", f"r = argmax x {_AXIS} -> i32", [-_INF, -_MOST], 1, 0),
    "resize": (
        LOWER,
        "1x2x2x1xi8",
        "r = resize x <2,1,1,1> <-1,0> <0,0> {mode = BILINEAR} -> 1x4x2x1xi32",
        *([10, 0, 4, 0], 20, 26),
    ),
    "mul": (
        "--canonicalize",
        "1xf32",
        "r = mul x 0.0:1xf32 0:1xi8 -> 1xf32",
        [_INF],
        math.nan,
        0.0,
    ),
    "negate": (
        "--canonicalize",
        "1xi8",
        f"{_NEGATED.format('n', 'x')}; {_NEGATED.format('r', 'n')}",
        *([-128], -127, -128),
    ),
}


def _bits(number):
    return FORMATS["f32"].encode(number) if isinstance(number, float) else number % 2**8


@pytest.mark.parametrize(
    ("flag", "type", "steps", "elements", "right", "theirs"), BUGS.values(), ids=BUGS
)
def test_the_first_element_is_wrong(flag, type, steps, elements, right, theirs, tmp_path):
    tool(RUNNER)
    source = tosa(f"x: {type}", steps)
    target = rewritten(source, flag)
    assert checked(source, target).verdict == "refuted"

    values = np.array(elements, np.float32 if type.endswith("f32") else np.int8)
    sample = reference_model.Sample(
        source, Valuation(draw=lambda key, _, shape: Cells(values.reshape(shape)))
    )
    (generic,) = reference_model.generic_forms([sample])
    np.testing.assert_equal(sample.by_reference_model(generic, tmp_path)[0].flat[0], right)

    declared = sample.program.function.body.arguments[0].type
    strides = [math.prod(declared.shape[axis + 1 :]) for axis in range(len(declared.shape))]
    given = Input(
        [Buffer(declared.element, list(map(_bits, elements)))], [View(0, declared.shape, strides)]
    )
    lowered = rewritten(target, LOWER).strip().removeprefix("module {").removesuffix("}")
    run = comparison.Sample(lowered.replace("\nmodule {", ""), given)
    ((_, bits),) = run.read(*comparison.run_all([run]))
    assert bits[0] == _bits(theirs)
