"""The library functions at the values that Annex F of C99 fixes, alone and in arrays."""

from math import inf, nan, pi

import numpy as np
import pytest

from mlir_prove.checker import check
from mlir_prove.semantics.terms import floats, folding
from mlir_prove.semantics.terms.node import make

ONE_OPERAND = {
    "acos": [(1, 0.0), (2, nan), (-inf, nan)],
    "acosh": [(1, 0.0), (0.5, nan), (inf, inf)],
    "asin": [(-0.0, -0.0), (2, nan)],
    "asinh": [(-0.0, -0.0), (-inf, -inf)],
    "atan": [(-0.0, -0.0), (-inf, -pi / 2)],
    "atanh": [(-0.0, -0.0), (1, inf), (-1, -inf), (2, nan)],
    "cbrt": [(-0.0, -0.0), (-inf, -inf), (-8, -2.0)],
    "cos": [(-0.0, 1.0), (inf, nan)],
    "cosh": [(0, 1.0), (-inf, inf), (-1000, inf)],
    "erf": [(-0.0, -0.0), (-inf, -1.0)],
    "erfc": [(-inf, 2.0), (inf, 0.0)],
    "exp": [(-0.0, 1.0), (-inf, 0.0), (inf, inf), (1000, inf)],
    "exp2": [(0, 1.0), (-inf, 0.0), (10, 1024.0), (2000, inf)],
    "expm1": [(-0.0, -0.0), (-inf, -1.0), (inf, inf)],
    "log": [(-0.0, -inf), (1, 0.0), (-1, nan), (inf, inf)],
    "log10": [(0, -inf), (1, 0.0), (-1, nan), (1000, 3.0)],
    "log1p": [(-0.0, -0.0), (-1, -inf), (-2, nan)],
    "log2": [(0, -inf), (-inf, nan), (8, 3.0)],
    "sin": [(-0.0, -0.0), (inf, nan)],
    "sinh": [(-0.0, -0.0), (-inf, -inf), (-1000, -inf)],
    "tan": [(-0.0, -0.0), (-inf, nan)],
    "tanh": [(-0.0, -0.0), (-inf, -1.0)],
}
TWO_OPERANDS = {
    "powf": [
        *[(-inf, 0.5, inf), (-0.0, 0.5, 0.0), (-inf, -0.5, 0.0), (-0.0, -0.5, inf)],
        *[(-0.0, -1, -inf), (-0.0, 3, -0.0), (-0.0, 2, 0.0), (-inf, 3, -inf), (-inf, -1, -0.0)],
        *[(nan, 0, 1.0), (1, nan, 1.0), (-1, inf, 1.0), (-2, 0.5, nan), (0.5, -inf, inf)],
    ],
    "atan2": [(-0.0, -0.0, -pi), (-0.0, 0, -0.0), (inf, inf, pi / 4), (1, -inf, pi), (nan, 1, nan)],
}
CASES = [
    *[(name, row) for name, rows in ONE_OPERAND.items() for row in (*rows, (nan, nan))],
    *[(name, row) for name, rows in TWO_OPERANDS.items() for row in rows],
]


@pytest.mark.parametrize("sort", ["f16", "bf16", "f32", "f64"])
def test_special_values(sort):
    for name, (*operands, result) in CASES:
        terms = [floats.number(float(operand), sort) for operand in operands]
        assert floats.library(name, *terms) is floats.number(result, sort), (name, operands)


@pytest.mark.parametrize(("name", "row"), CASES)
def test_an_array_gives_what_a_constant_does(name, row):
    first, *rest, result = row
    term = make("library", "f64", (floats.number(0.0, "f64"),) * (len(row) - 1), name)
    arrays = [np.full(70, first, float), *[np.array(operand, float) for operand in rest]]
    assert set(map(repr, folding.applied(term, arrays).tolist())) == {repr(result)}


def test_a_folded_power_is_proved():
    text = "func.func @f() -> f32 {{\n{}\nreturn %r : f32\n}}"
    power = text.format(
        "%x = arith.constant 0xFF800000 : f32\n%h = arith.constant 0.5 : f32\n"
        "%r = math.powf %x, %h : f32"
    )
    (right,) = check(power, text.format("%r = arith.constant 0x7F800000 : f32"), timeout=60)
    assert right.verdict == "proved"
