import math
from fractions import Fraction
from itertools import pairwise

import ml_dtypes
import numpy as np
import pytest

from mlir_prove.ir.floats import FORMATS

NARROW = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "f8E4M3": ml_dtypes.float8_e4m3,
    "f8E3M4": ml_dtypes.float8_e3m4,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
    "f8E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "f8E4M3B11FNUZ": ml_dtypes.float8_e4m3b11fnuz,
}


@pytest.mark.parametrize("name", NARROW)
def test_every_pattern_means_what_ml_dtypes_says(name):
    layout = FORMATS[name]
    patterns = np.arange(2**layout.width, dtype=f"u{layout.width // 8}")
    with np.errstate(invalid="ignore"):
        values = patterns.view(NARROW[name]).astype(np.float64).tolist()
    for bits, value in enumerate(values):
        assert repr(layout.decode(bits)) == repr(value)
        assert math.isnan(value) or layout.encode(value) == bits


@pytest.mark.parametrize("name", [name for name in NARROW if name.startswith("f8")])
def test_ties_go_to_even(name):
    layout = FORMATS[name]
    finite = [bits for bits in range(128) if math.isfinite(layout.decode(bits))]
    for low, high in pairwise(finite):
        middle = (layout.decode(low) + layout.decode(high)) / 2
        assert layout.encode(middle) == (high if low % 2 else low)
        assert layout.encode(math.nextafter(middle, 0)) == low
        assert layout.encode(math.nextafter(middle, math.inf)) == high


def test_an_exact_number_is_rounded_once():
    f32 = FORMATS["f32"]
    number = 2**60 + 2**36 + 1
    assert f32.encode(number) == f32.encode(float(number)) + 1
    assert f32.encode(Fraction(-1, 3)) == 0xBEAAAAAB


@pytest.mark.parametrize(
    ("name", "value", "bits"),
    [
        ("f32", -1e39, 0xFF800000),
        ("f64", 10**400, 0x7FF << 52),
        ("f16", 65519.9, 0x7BFF),
        ("f16", 65520.0, 0x7C00),
        ("f8E4M3FN", 464.0, 0x7E),
        ("f8E4M3FN", 465.0, 0x7F),
        ("f8E5M2FNUZ", math.inf, 0x80),
        ("f8E5M2FNUZ", -0.0, 0),
        ("bf16", math.nan, 0x7FC0),
    ],
)
def test_edges(name, value, bits):
    assert FORMATS[name].encode(value) == bits


def test_signalling_nans():
    patterns = (0x7F800000, 0x7F800001, 0xFFBFFFFF, 0x7FC00000)
    assert list(map(FORMATS["f32"].is_signalling_nan, patterns)) == [False, True, True, False]
    assert not FORMATS["f8E4M3FN"].is_signalling_nan(0x7F)
