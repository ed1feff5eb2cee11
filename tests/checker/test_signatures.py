"""Passes that change a function's signature, or merge it with another."""

import pytest

from mlir_prove.checker import check
from tests.checker.proof.real_passes import changed, checked, rewritten
from tests.checker.suites import function

EMULATE = "--arith-emulate-wide-int=widest-int-supported=32"


def adding(type):
    return function().replace("i8", type)


@pytest.mark.parametrize("type", ["i64", "vector<3xi64>", "vector<2x2xi64>"])
def test_a_wide_integer_is_passed_as_its_halves(type):
    after = rewritten(adding(type), EMULATE)
    assert checked(adding(type), after).verdict == "proved"
    result = checked(adding(type), changed(after, "arith.extui", "arith.extsi"))
    assert result.verdict == "refuted"
    assert [given.type for given in result.counterexample.inputs] == [type, type]


NARROW = "--test-emulate-narrow-int=memref-load-bitwidth=8"
NIBBLES = """func.func @f(%i: index, %v: i4) -> i4 {
  %m = memref.alloc() : memref<6xi4>
  memref.store %v, %m[%i] : memref<6xi4>
  %r = memref.load %m[%i] : memref<6xi4>
  return %r : i4
}"""


def test_a_buffer_of_narrow_integers_is_packed():
    after = rewritten(NIBBLES, NARROW)
    result = checked(NIBBLES, after)
    assert (result.verdict, result.assumptions) == ("proved", ("packed-elements",))
    assert (
        checked(NIBBLES, changed(after, "atomic_rmw andi", "atomic_rmw ori")).verdict == "refuted"
    )


def test_a_narrow_integer_is_passed_in_a_wider_one():
    masked = changed(function(), "return %r", "%m = arith.andi %r, %k : i8\nreturn %m")
    masked = changed(masked, "%m =", "%k = arith.constant 15 : i8\n%m =")
    assert checked(adding("i4"), masked).verdict == "proved"
    assert checked(adding("i4"), adding("i8")).verdict == "refuted"


def test_an_argument_of_narrow_integers_is_packed():
    before = """func.func @f(%m: memref<2x3xi4>) -> i4 {
      %r = affine.load %m[1, 0] : memref<2x3xi4>
      return %r : i4
    }"""
    after = """func.func @f(%m: memref<3xi8>) -> i4 {
      %four = arith.constant 4 : i8
      %both = affine.load %m[1] : memref<3xi8>
      %high = arith.shrsi %both, %four : i8
      %r = arith.trunci %high : i8 to i4
      return %r : i4
    }"""
    assert checked(before, after).verdict == "proved"
    assert checked(before, changed(after, "trunci %high", "trunci %both")).verdict == "refuted"


def test_a_signature_that_cannot_be_related_is_unsupported():
    result = checked(function(), adding("i16"))
    assert result.verdict == "unsupported" and "%a is i16, not i8" in result.reason


def test_a_lost_result_is_invalid():
    after = function().replace("-> i8", "").replace("return %r : i8", "return")
    assert checked(function(), after).verdict == "invalid"


def test_a_function_that_is_merged_is_checked_against_its_twin():
    before = function() + function(name="g")
    _, merged = check(before, rewritten(before, "--duplicate-function-elimination"))
    assert (merged.verdict, merged.notes) == ("proved", ("it was merged into @f",))
    assert [result.verdict for result in check(before, function("subi"))] == ["refuted"] * 2
    assert check(function() + function("subi", "g"), function())[1].verdict == "invalid"


def test_a_private_function_that_nothing_calls_may_lose_its_dead_values():
    before = function().replace("func.func", "func.func private") + function(name="g")
    results = check(before, rewritten(before, "--remove-dead-values"))
    assert not any(result.verdict.is_failure for result in results)
