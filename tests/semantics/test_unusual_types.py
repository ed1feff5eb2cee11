"""Ops on types at the limits of what they accept."""

import pytest

from mlir_prove.checker import Verdict, check
from mlir_prove.semantics.terms import floats
from tests.semantics.concretely import outcome_of, program_of
from tests.semantics.notation import function


def value_of(type, body):
    (result,) = outcome_of(program_of(function(f"() -> {type}", body))).results
    return floats.value_of(result.term)


@pytest.mark.parametrize(("type", "largest"), [("f8E4M3FN", 448.0), ("f8E4M3FNUZ", 240.0)])
@pytest.mark.parametrize(("kind", "sign"), [("maximumf", -1), ("minimumf", 1)])
def test_an_extreme_needs_no_infinity_to_start_from(type, largest, kind, sign):
    lanes = f"%v = arith.constant dense<{sign * largest}> : vector<2x{type}>;"
    reduction = f"%r = vector.reduction <{kind}>, %v : vector<2x{type}> into {type}"
    assert value_of(type, lanes + reduction) == sign * largest


def test_a_power_too_large_for_a_float_is_still_odd():
    assert value_of("f32", f"%r = math.fpowi -1.0_f32, {2**60 + 1}_i64 : f32, i64") == -1


@pytest.mark.parametrize(
    ("op", "element"), [("index_cast", "index"), ("index_castui", "index"), ("bitcast", "f32")]
)
def test_a_cast_of_a_memref_is_unsupported(op, element):
    def load(index):
        cast = f"%c = arith.{op} %m : memref<2xi32> to memref<2x{element}>;"
        body = f"{cast} %r = memref.load %c[{index}_index] : memref<2x{element}>"
        return function(f"(%m: memref<2xi32>) -> {element}", body)

    (result,) = check(load(0), load(1), timeout=120)
    assert (result.verdict, result.unsupported) == (
        Verdict.UNSUPPORTED,
        f"op 'arith.{op}' on memrefs",
    )
