"""A reducer excuses only one that is no more poison under any grouping."""

import pytest

from mlir_prove import check

SUM = """func.func @f() -> f32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %unused = arith.constant {} : i8
  %part = arith.constant 3.0e38 : f32
  %start = arith.constant -3.0e38 : f32
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%start) -> f32 {{
    scf.reduce(%part : f32) {{
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b fastmath<{}> : f32
      scf.reduce.return %s : f32
    }}
  }}
  return %r : f32
}}"""


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [("none", "none", "proved"), ("none", "ninf", "tested"), ("nnan", "ninf", "tested")],
)
def test_a_sum_that_may_overflow_in_another_grouping_gains_no_flag(old, new, verdict):
    (result,) = check(SUM.format(0, old), SUM.format(1, new), strict_float=True, timeout=60)
    assert result.verdict == verdict
