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
