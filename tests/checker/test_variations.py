"""A difference that another legal run of the source explains does not refute."""

import re

import pytest

from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import readings
from mlir_prove.checker.search.draw import valuation_of
from mlir_prove.checker.search.findings import Agreement, Difference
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


# The arguments, and a body that is in doubt unless its first constant is 1.
DOUBTFUL = {
    "a load that starts out of bounds": (
        "%m: memref<2xi8>",
        "%i = arith.constant 2 : index\n%v = vector.load %m[%i] : memref<2xi8>, vector<1xi8>",
    ),
    "a view that starts before its buffer": (
        "%m: memref<8xi8>",
        "%i = arith.constant -1 : index\n%v = memref.view %m[%i][] : memref<8xi8> to memref<2xi8>",
    ),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_no_input_refutes_on_which_the_source_is_in_doubt(name):
    arguments, body = DOUBTFUL[name]
    fault = '%no = arith.constant false\ncf.assert %no, "stop"'
    source, target = [f"func.func @f({arguments}) {{ {text}\nreturn }}" for text in (body, fault)]
    assert compared(source, target, "small").excuses == {"exceptional operands"}
    sound = re.sub(r"constant -?\d+", "constant 1", source, count=1)
    assert isinstance(compared(sound, target, "small"), Difference)


@pytest.mark.parametrize("step", ["arith.addi %p, %one", "arith.muli %p, %three"])
@pytest.mark.parametrize(("trips", "is_in_doubt"), [(3, False), (12, True)])
def test_a_doubt_is_about_what_a_loop_really_carries(step, trips, is_in_doubt):
    """One step has a closed form, and the other has none."""
    source = f"""func.func @f(%m: memref<10xi8>) -> index {{
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %r = affine.for %i = 0 to {trips} iter_args(%p = %one) -> index {{
        %v = vector.load %m[%p] : memref<10xi8>, vector<1xi8>
        %q = {step} : index
        affine.yield %q : index
      }}
      return %r : index
    }}"""
    found = compared(source, source.replace("return %r", "return %one"), "small")
    assert isinstance(found, Difference) != is_in_doubt
    assert not is_in_doubt or found.excuses == {"exceptional operands"}


def test_poison_in_a_tosa_loop_may_become_a_number_that_overflows():
    frame = """!t = tensor<i32>
    func.func @f() -> !t {{
      %x = {} : !t
      %r = tosa.while_loop (%a = %x) : (!t) -> !t {{
        %twice = tosa.add %a, %a : (!t, !t) -> !t
        %no = arith.constant dense<false> : tensor<i1>
        tosa.yield %no : tensor<i1>
      }} do {{ ^bb0(%a: !t):
        tosa.yield %a : !t
      }}
      return %r : !t
    }}"""
    pair = frame.format("ub.poison"), frame.format(f"arith.constant dense<{2**30}>")
    assert compared(*pair, "small", probes=False).excuses == {"exceptional operands"}


@pytest.mark.parametrize(("kind", "found"), [("parallel", Agreement), ("reduction", Difference)])
def test_a_race_does_not_refute_if_the_source_calls_that_loop_parallel(kind, found):
    frame = "func.func @f(%m: memref<2xi8>) {{ {}\nreturn }}"
    source = f"""linalg.generic {{
      indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i)>], iterator_types = ["{kind}"]
    }} ins(%m : memref<2xi8>) outs(%m : memref<2xi8>) {{
      ^bb0(%a: i8, %b: i8): linalg.yield %a : i8
    }}"""
    target = """affine.parallel (%i) = (0) to (2) {
      %a = affine.load %m[0] : memref<2xi8>
      affine.store %a, %m[%i] : memref<2xi8>
    }"""
    pair = frame.format(source), frame.format(target)
    assert isinstance(compared(*pair, "small", probes=False), found)
