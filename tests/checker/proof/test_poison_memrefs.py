"""An access that looks at no extent shows that its memref is not poison."""

import pytest

from mlir_prove import check

ALIGNED = """func.func @f(%m: memref<?xi32>, %i: index, %x: i32) -> vector<4xi32> {{
  %a = memref.assume_alignment %m, 16 : memref<?xi32>
  %v = vector.transfer_read %a[%i], %x {{in_bounds = [true]}} : memref<?xi32>, vector<4xi32>
  %r = arith.{op} %v, %v : vector<4xi32>
  return %r : vector<4xi32>
}}"""


@pytest.mark.parametrize(("op", "verdict"), [("ori", "proved"), ("xori", "refuted")])
def test_an_assumed_alignment_costs_no_proof(op, verdict):
    (result,) = check(*[ALIGNED.format(op=own) for own in ("andi", op)], timeout=60)
    assert result.verdict == verdict
