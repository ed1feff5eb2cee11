"""Sums of products are computed in one pass, and must still round as the loops do."""

import numpy as np
import pytest

from mlir_prove.semantics.concrete import contraction
from mlir_prove.semantics.kernels.numbers import float_dtype
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.terms.input_keys import InputKey
from tests.semantics.concretely import outcome_of, program_of

OPS = {
    "matmul": ("30x7", "7x40", "30x40"),
    "batch_matmul": ("3x20x5", "3x5x11", "3x20x11"),
    "matvec": ("600x9", "9", "600"),
    "conv_2d_nchw_fchw": ("1x3x12x12", "6x3x3x2", "1x6x10x11"),
    "conv_2d_nhwc_hwcf": ("2x9x9x2", "2x3x2x5", "2x8x7x5"),
    "depthwise_conv_2d_nhwc_hwc": ("1x12x12x6", "3x3x6", "1x10x10x6"),
}


@pytest.mark.parametrize("start", ["zero", "negative zero", "any"])
@pytest.mark.parametrize("sort", ["f32", "f16"])
@pytest.mark.parametrize("op", OPS)
def test_each_bit_is_that_of_the_loops(op, sort, start, monkeypatch):
    a, b, c = [f"tensor<{shape}x{sort}>" for shape in OPS[op]]
    program = program_of(f"""func.func @f(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
      %r = linalg.{op} ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c}
    }}""")
    random = np.random.default_rng(0)
    inputs = [random.standard_normal([*map(int, shape.split("x"))]) for shape in OPS[op]]
    inputs[0][0, ..., 0] = 0
    inputs[1].flat[1] = np.inf
    inputs[2] = {"zero": 0 * abs(inputs[2]), "negative zero": -0.0 * abs(inputs[2])}.get(
        start, inputs[2]
    )
    cells = [Cells(values.astype(float_dtype(sort))) for values in inputs]

    def result():
        named = {InputKey(f"%{name}"): given for name, given in zip("abc", cells, strict=True)}
        outcome = outcome_of(program, Valuation(cells=named))
        values = outcome.run.whole(outcome.results[0].element.term, outcome.results[0])
        return np.where(np.isnan(values), 7, values).tobytes()

    calls = []
    spy = lambda *arguments: calls.append(1) or contraction.summed(*arguments)  # noqa: E731
    monkeypatch.setattr("mlir_prove.semantics.concrete.evaluate.summed", spy)
    quick = result()
    monkeypatch.setattr("mlir_prove.semantics.concrete.evaluate.contraction_of", lambda _: None)
    assert calls and quick == result()
