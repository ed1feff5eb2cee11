"""What MLIR leaves open in a target must not be taken for one fixed value."""

import pytest

from mlir_prove.checker import Verdict, check
from tests.semantics.notation import formula, function


def verdict(source, target):
    (result,) = check(source, target, timeout=120)
    return result.verdict


@pytest.mark.parametrize(
    ("type", "bits", "mask"),
    [("f16", "i16", 1), ("f16", "i16", 16), ("f16", "i16", -32768), ("f8E4M3FN", "i8", -128)],
)
def test_an_input_nan_may_have_any_sign_and_payload(type, bits, mask):
    part = f"andi(bitcast(x, {bits}), {mask})"
    source = formula(type, f"select(isnan(x), 0, {part})")
    assert verdict(source, formula(type, part)) is Verdict.REFUTED


def test_a_nan_may_be_signalling():
    quiet_bit = "andi(bitcast(divf(0.0, 0.0), i16), 512)"
    source = formula("f16", "fptosi(512.0, i16)")
    assert verdict(source, formula("f16", quiet_bit)) is not Verdict.PROVED


def test_the_bits_of_a_nan_are_a_nan():
    magnitude = "andi(bitcast(x, i16), 32767)"
    target = formula("f16", f"cmpi(ugt, {magnitude}, 31744)")
    assert verdict(formula("f16", "isnan(x)"), target) is Verdict.PROVED


def test_rounding_by_bits_needs_its_test_for_nan():
    bits = "bitcast(x, i32)"
    biased = f"addi({bits}, addi(andi(shrui({bits}, 16), 1), 32767))"
    rounded = f"trunci(shrui({biased}, 16), i16)"
    source = formula("f32", "truncf(x, bf16)")
    guarded = formula("f32", f"bitcast(select(isnan(x), 32704, {rounded}), bf16)")
    assert verdict(source, guarded) is Verdict.PROVED
    assert verdict(source, formula("f32", f"bitcast({rounded}, bf16)")) is Verdict.REFUTED


def test_a_licence_to_reassociate_can_be_dropped():
    source, target = formula("f32", "addf(x, y, reassoc)"), formula("f32", "addf(x, y)")
    assert verdict(source, target) is Verdict.PROVED


def test_a_reduction_with_reassoc_may_take_any_order():
    def total(flags):
        body = f"%r = vector.reduction <add>, %v {flags} : vector<3xf16> into f16"
        return function("(%v: vector<3xf16>) -> f16", body)

    assert verdict(total("fastmath<reassoc>"), total("")) is Verdict.PROVED
    assert verdict(total(""), total("fastmath<reassoc>")) is Verdict.TESTED


NEGATIVE_ZERO = "select(cmpf(oeq, x, 0.0), -0.0, x)"


@pytest.mark.parametrize(
    "template", ["divf(1.0, {}{})", "copysign(1.0, {}{})", "rsqrt({}{})", "atan2({}, -1.0{})"]
)
def test_nsz_frees_the_sign_of_a_zero_operand(template):
    strict, loose = [formula("f16", template.format("x", flag)) for flag in ("", ", nsz")]
    assert verdict(loose, strict) is Verdict.PROVED
    assert verdict(loose, formula("f16", template.format(NEGATIVE_ZERO, ""))) is not Verdict.REFUTED
    nonzero = "select(cmpf(oeq, {0}, 0.0), 0.0, {0})"
    pair = [formula("f16", nonzero.format(template.format("x", flag))) for flag in ("", ", nsz")]
    assert verdict(*pair) in (Verdict.TESTED, Verdict.REFUTED)


@pytest.mark.parametrize("flag", ["reassoc", "contract", "arcp", "afn", "nnan", "ninf", "nsz"])
@pytest.mark.parametrize("others", ["", ", afn, arcp"])
def test_a_licence_that_the_source_lacks_is_not_proved(flag, others):
    others = others.replace(f", {flag}", "")
    source, target = [formula("f16", f"divf(x, y{others}{more})") for more in ("", f", {flag}")]
    assert verdict(source, target) in (Verdict.TESTED, Verdict.REFUTED)
