"""An alarm that needs unusual inputs says so, and an assumption leaves those out."""

import pytest

from tests.checker.proof.real_passes import changed, checked

SELECT = """func.func @f(%c: i1, %d: i1) -> i1 {
  %no = arith.constant false
  %r = arith.select %c, %d, %no : i1
  return %r : i1
}"""
RELOAD = """func.func @f(%a: memref<i8>, %b: memref<i8>, %x: i8, %y: i8) -> i8 {
  memref.store %x, %a[] : memref<i8>
  memref.store %y, %b[] : memref<i8>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}"""
AT_LEAST_ONE = """func.func @f(%t: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %r = arith.maxsi %n, %c1 : index
  return %r : index
}"""
CASES = {
    "no-poison": (SELECT, "arith.select %c, %d, %no", "arith.andi %c, %d", "a poison input"),
    "no-alias": (RELOAD, "return %r", "return %x", "overlapping arguments"),
    "non-empty": (AT_LEAST_ONE, "return %r", "return %n", "an empty extent"),
}


@pytest.mark.parametrize("assumption", CASES)
def test_the_headline_names_the_corner_and_its_assumption_proves_the_rest(assumption):
    before, old, new, corner = CASES[assumption]
    after = changed(before, old, new)
    assert checked(before, after).reason.endswith(f"only with {corner} (see --assume {assumption})")
    result = checked(before, after, assume=[assumption])
    assert result.verdict == "proved" and assumption in result.assumptions
    assert checked(before, after, assume=CASES.keys() - {assumption}).verdict == "refuted"


def test_a_failure_that_ordinary_inputs_show_names_no_corner():
    after = changed(AT_LEAST_ONE, "arith.maxsi", "arith.minsi")
    assert checked(AT_LEAST_ONE, after).reason == "result 0 differs"
