"""A difference that another legal run of the source explains does not refute."""

import pytest

from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import readings
from mlir_prove.checker.search.draw import valuation_of
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.models import Model
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.solver import Solver
from tests.semantics.concretely import program_of


def compared(before, after, family, seed=0, probes=True):
    (pair,) = readings(program_of(before), program_of(after))
    valuation = valuation_of(Model(), family, seed, probes=probes)
    return Replayer(pair, Options(), Solver()).compare(valuation, Budget(60))


def test_a_summarised_loop_may_meet_exceptional_operands():
    """Its second trip divides by zero, which may give anything."""
    source = """func.func @f() -> i1 {
      %x = arith.constant dense<[1.0, 0.0]> : tensor<2xf32>
      %start = complex.constant [2.0 : f32, 2.0 : f32] : complex<f32>
      %inf = arith.constant 0x7F800000 : f32
      %q = affine.for %i = 0 to 2 iter_args(%z = %start) -> complex<f32> {
        %v = tensor.extract %x[%i] : tensor<2xf32>
        %w = complex.create %v, %v : complex<f32>
        %n = complex.div %z, %w : complex<f32>
        affine.yield %n : complex<f32>
      }
      %re = complex.re %q : complex<f32>
      %is_inf = arith.cmpf oeq, %re, %inf : f32
      return %is_inf : i1
    }"""
    target = "func.func @f() -> i1 { %t = arith.constant true\nreturn %t : i1 }"
    assert compared(source, target, "small").excuses == {"exceptional operands"}


SUMS = """!t = tensor<256x8xf32>
!r = tensor<256xf32>
func.func @f(%x: !t) -> !r {{
  %z = arith.constant dense<0.0> : !r
  %backwards = tensor.extract_slice %x[0, 7] [256, 8] [1, -1] : !t to !t
  %a = linalg.reduce {{ arith.addf }} ins(%x : !t) outs(%z : !r) dimensions = [1]
  %b = linalg.reduce {{ arith.addf }} ins({} : !t) outs(%z : !r) dimensions = [1]
  %d = arith.{} %a, %b : !r
  return %d : !r
}}"""


@pytest.mark.parametrize("family", ["weights", "any", "edges"])
def test_the_errors_of_equal_sums_do_not_cancel(family):
    pair = SUMS.format("%x", "subf"), SUMS.format("%backwards", "subf")
    assert "reduction" in compared(*pair, family, probes=False).excuses


def test_opposed_errors_hide_no_real_difference():
    pair = SUMS.format("%x", "subf"), SUMS.format("%backwards", "addf")
    assert isinstance(compared(*pair, "weights", probes=False), Difference)


def test_each_op_has_its_own_licence():
    frame = """!t = tensor<64xf32>
    func.func @f(%a: !t, %b: !t, %c: !t) -> !t {{
      %m = arith.mulf %a, %b {0} : !t
      %p = arith.addf %m, %c {0} : !t
      %n = arith.mulf %a, %b {0} : !t
      %q = {1} {0} : !t
      %d = arith.subf %p, %q : !t
      return %d : !t
    }}"""
    source = frame.format("fastmath<contract>", "arith.addf %n, %c")
    target = frame.format("", "math.fma %a, %b, %c")
    assert "fastmath" in compared(source, target, "weights", probes=False).excuses
