"""Loops made of branches, and `while` loops, are proved against `for` loops for all trips."""

import pytest

from tests.checker.proof.real_passes import changed, checked, rewritten

TO_BRANCHES, TO_WHILE = "--convert-scf-to-cf", "--scf-for-to-while"


def counting(type="index", sign="", step="%step"):
    return f"""
    func.func private @see({type})
    func.func @f(%lo: {type}, %hi: {type}, %step: {type}, %x: i32) -> i32 {{
      %one = arith.constant 1 : {type}
      %r = scf.for {sign} %i = %lo to %hi step {step} iter_args(%acc = %x) -> i32 : {type} {{
        func.call @see(%i) : ({type}) -> ()
        %square = arith.muli %acc, %acc : i32
        %next = arith.addi %square, %x : i32
        scf.yield %next : i32
      }}
      return %r : i32
    }}"""


NEST = """
func.func @f(%a: memref<?x?xi32>, %b: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %a, %c0 : memref<?x?xi32>
  %n = memref.dim %a, %c1 : memref<?x?xi32>
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %e = memref.load %a[%i, %j] : memref<?x?xi32>
      %is_low = arith.cmpi slt, %e, %x : i32
      scf.if %is_low {
        memref.store %e, %b[%i] : memref<?xi32>
      }
    }
  }
  return
}"""

HALVING = """
func.func @f(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%a = %x, %s = %y) : (i32, i32) -> (i32, i32) {
    %t = arith.xori %s, %a : i32
    %more = arith.cmpi ugt, %a, %one : i32
    scf.condition(%more) %a, %t : i32, i32
  } do {
  ^bb0(%a: i32, %t: i32):
    %half = arith.shrui %a, %one : i32
    scf.yield %half, %t : i32, i32
  }
  return %r#1 : i32
}"""

SEARCH = """
func.func @f(%m: memref<?xi32>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant -1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  cf.br ^test(%c0 : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^look, ^end(%none : index)
^look:
  %e = memref.load %m[%i] : memref<?xi32>
  %found = arith.cmpi eq, %e, %x : i32
  %next = arith.addi %i, %c1 : index
  cf.cond_br %found, ^end(%i : index), ^test(%next : index)
^end(%r: index):
  return %r : index
}"""

TWO_WAYS_IN = """
func.func @f(%c: i1, %x: i8) -> i8 {
  %one = arith.constant 1 : i8
  cf.cond_br %c, ^a(%x : i8), ^b(%x : i8)
^a(%p: i8):
  %half = arith.shrui %p, %one : i8
  cf.br ^b(%half : i8)
^b(%q: i8):
  %more = arith.cmpi ugt, %q, %one : i8
  cf.cond_br %more, ^a(%q : i8), ^end
^end:
  return %q : i8
}"""


@pytest.mark.parametrize("flag", [TO_BRANCHES, TO_WHILE])
@pytest.mark.parametrize("before", [counting(), counting("i8"), NEST], ids=["index", "i8", "nest"])
def test_a_lowered_for_loop_is_proved(before, flag):
    assert checked(before, rewritten(before, flag)).verdict == "proved"


def test_an_unsigned_loop_is_proved_against_its_branches():
    before = counting("i8", "unsigned")
    after = rewritten(before, TO_BRANCHES)
    assert checked(before, after).verdict == "proved"
    assert checked(before, changed(after, "cmpi ult", "cmpi slt")).verdict == "refuted"


def test_a_counter_that_cannot_overflow_may_become_a_for_loop():
    after = counting("i8", step="%one")
    assert checked(rewritten(after, TO_BRANCHES), after).verdict == "proved"


def test_a_counter_that_may_wrap_does_not_become_a_for_loop():
    after = counting("i8")
    assert checked(rewritten(after, TO_BRANCHES), after).verdict == "refuted"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("cmpi slt", "cmpi sle"),
        ("cmpi slt", "cmpi ult"),
        ("arith.addi %0, %arg2", "arith.addi %0, %c1_i8"),
        ("arith.addi %0, %arg2", "arith.addi %0, %arg2 overflow<nuw>"),
    ],
)
def test_a_wrong_counter_is_refuted(old, new):
    before = counting("i8")
    assert checked(before, changed(rewritten(before, TO_BRANCHES), old, new)).verdict == "refuted"


def test_a_while_loop_is_proved_against_its_branches_and_back():
    after = rewritten(HALVING, TO_BRANCHES)
    assert checked(HALVING, after).verdict == checked(after, HALVING).verdict == "proved"
    assert checked(HALVING, changed(after, "cmpi ugt", "cmpi sgt")).verdict == "refuted"


def test_a_loop_with_two_ways_out_is_proved_in_lockstep():
    assert checked(SEARCH, changed(SEARCH, "eq, %e, %x", "eq, %x, %e")).verdict == "proved"
    assert checked(SEARCH, changed(SEARCH, "^end(%i :", "^end(%next :")).verdict == "refuted"


def test_a_loop_with_two_ways_in_is_bounded_and_says_how_far():
    result = checked(TWO_WAYS_IN, changed(TWO_WAYS_IN, "ugt, %q, %one", "ult, %one, %q"))
    assert result.verdict == "bounded"
    assert result.limits == ("at most 3 returns to each block of a loop made of branches",)


def test_a_loop_that_has_no_way_out_is_refuted():
    after = changed(HALVING, "arith.shrui", "arith.addi").replace("(%more)", "(%true)")
    after = changed(after, "%r:2", "%true = arith.constant true\n%r:2")
    for target in (after, rewritten(after, TO_BRANCHES, "--canonicalize")):
        result = checked(HALVING, target)
        assert result.verdict == "refuted" and "does not end" in result.reason


def test_a_loop_that_comes_back_to_its_state_is_refuted():
    after = changed(rewritten(HALVING, TO_BRANCHES), "arith.shrui", "arith.xori")
    result = checked(HALVING, after)
    assert result.verdict == "refuted" and "does not end" in result.reason
