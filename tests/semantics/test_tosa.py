"""The rulings of docs/tosa.md."""

from mlir_prove.checker import check
from tests.semantics.tosa_notation import rescaling, tosa, window
from tests.semantics.verdicts import assert_verdicts, check_all

_AXIS = "{axis = 0 : i32}"
_ZERO = "0.0:1xf32"
_CONV = window(pad=[0] * 4, stride=[1, 1], dilation=[1, 1], acc_type="f32")


def pair(arguments, source, target, *verdict, symbols=""):
    return tosa(arguments, source, symbols), tosa(arguments, target, symbols), *verdict


def test_a_broken_condition_leaves_out_an_input_of_the_source_and_poisons_the_target():
    wraps, adds = "%r = arith.addi %x, %x : tensor<2xi32> | 2xi32", "r = add x x -> 2xi32"
    sums = f"r = reduce_sum x {_AXIS} -> 1xi32"
    wide = f"w = cast x -> 3xi64; s = reduce_sum w {_AXIS} -> 1xi64; r = cast s -> 1xi32"
    assert_verdicts(
        {
            "overflow in the source": pair("x: 2xi32", adds, wraps, "proved"),
            "overflow in the target": pair("x: 2xi32", wraps, adds, "refuted", "poison"),
            "a partial sum": pair("x: 3xi32", wide, sums, "refuted", "poison"),
            "a product wraps": pair(
                "x: 2xi32",
                "%r = arith.muli %x, %x : tensor<2xi32> | 2xi32",
                "r = mul x x 0:1xi8 -> 2xi32",
                "proved",
            ),
            "no empty tensors": pair("x: ?xi8", "x", "r = identity x -> ?xi8", "refuted"),
            "a NaN has no integer": pair(
                "", "r = cast 0x7FC00000:1xf32 -> 1xi8", "0:1xi8", "vacuous", "a NaN is cast"
            ),
            "a negative base": pair(
                "", "r = pow -2.0:1xf32 2.0:1xf32 -> 1xf32", "4.0:1xf32", "vacuous", "domain"
            ),
            "a repeated index": pair(
                "x: 1x2x1xi8", "r = scatter x 0:1x2xi32 x -> 1x2x1xi8", "x", "vacuous", "repeated"
            ),
            "a zero point": pair(
                "x: 2xi16", "r = negate x 1:1xi16 0:1xi16 -> 2xi16", "x", "vacuous", "zero point"
            ),
            "a value too large for its shift": pair(
                "",
                f"r = rescale 2:1xi8 1:1xi32 2:1xi8 0:1xi8 0:1xi8 {rescaling()} -> 1xi8",
                "1:1xi8",
                "vacuous",
            ),
            "a wrong static shape": pair(
                "x: 2xi8", "r = tile x <2> -> 2xi8", "x", "vacuous", "differs from the type"
            ),
        }
    )


def test_a_dynamic_extent_of_one_is_broadcast():
    both = "x: ?xi8, y: ?xi8"
    upstream = "%r = arith.andi %x, %y : tensor<?xi8> | ?xi8"
    assert_verdicts(
        {
            "either way": pair(
                both, "r = bitwise_and x y -> ?xi8", "r = bitwise_and y x -> ?xi8", "proved"
            ),
            "not by arith": pair(both, "r = bitwise_and x y -> ?xi8", upstream, "refuted"),
            "the shape counts": pair(
                both, "z = bitwise_xor y y -> ?xi8; r = bitwise_or x z -> ?xi8", "x", "refuted"
            ),
        }
    )


def test_inexact_rounding_may_go_either_way():
    def halved(mode):
        return f"r = rescale x 1073741824:1xi32 31:1xi8 0:1xi8 0:1xi8 {rescaling(mode)} -> 2xi8"

    exact, inexact = halved("SINGLE_ROUND"), halved("INEXACT_ROUND")
    down = "r = arithmetic_right_shift x 1:1xi8 {round = false} -> 2xi8"
    assert_verdicts(
        {
            "made exact": pair("x: 2xi8", inexact, exact, "proved"),
            "made inexact": pair("x: 2xi8", exact, inexact, "refuted"),
            "kept": pair("x: 2xi8", inexact, f"{inexact}; s = identity r -> 2xi8", "proved"),
            "rounded down": pair("x: 2xi8", inexact, down, "tested"),
            "too far": pair("x: 2xi8", inexact, down.replace("1:", "2:"), "refuted"),
        }
    )


def test_a_difference_within_the_tolerance_does_not_refute():
    small = "c = clamp x {min_val = -9.0 : f32, max_val = 9.0 : f32} -> 4xf32; e = exp c -> 4xf32"
    scaled = [f"{small}; r = mul e {k}:1xf32 0:1xi8 -> 4xf32" for k in ("1.0000002", "1.001")]
    results = check_all([pair("x: 4xf32", small, target) for target in scaled], timeout=1)
    assert [result.verdict.value for result in results] == ["tested", "refuted"]


def test_the_verdict_names_a_tolerance_or_a_reordering():
    image = "x: 1x1x1x2xf32, w: 1x1x1x2xf32, b: 1xf32"
    conv = f"r = conv2d x w b {_ZERO} {_ZERO} {_CONV} -> 1x1x1x1xf32"
    from_bias = (
        "o = reshape b <1,1,1,1> -> 1x1x1x1xf32; %r = linalg.conv_2d_nhwc_fhwc"
        " ins(%x, %w : tensor<1x1x1x2xf32>, tensor<1x1x1x2xf32>) outs(%o : tensor<1x1x1x1xf32>)"
        " -> tensor<1x1x1x1xf32> | 1x1x1x1xf32"
    )
    upstream = "%r = arith.addf %x, %x : tensor<2xf32> | 2xf32"
    results = check_all(
        [
            pair("x: 2xf32", "r = add x x -> 2xf32", upstream),
            pair("x: 2xf32", upstream, "r = add x x -> 2xf32"),
            pair("x: 2xf32", f"r = add x {_ZERO} -> 2xf32", "x"),
            pair(image, conv, from_bias),
            pair(image, conv, f"{conv}; s = identity r -> 1x1x1x1xf32"),
        ]
    )
    assert {result.verdict.value for result in results} == {"proved"}
    tolerance, reordering = ("tosa-tolerance",), ("float-reassociation",)
    expected = [(), tolerance, tolerance, reordering, tolerance]
    assert [result.assumptions for result in results] == expected


def test_variables_are_inputs_and_outputs():
    symbols = "tosa.variable @u : tensor<2xi8>\ntosa.variable @v = dense<1> : tensor<2xi8>"
    write, read = (
        "tosa.variable_write @N, %x : tensor<2xi8>",
        "%r = tosa.variable_read @v : tensor<2xi8> | 2xi8",
    )
    other, own = write.replace("N", "u"), write.replace("N", "v")
    changed = tosa("x: 2xi8", read, symbols.replace("<1>", "<2>"))
    assert_verdicts(
        {
            "apart": pair(
                "x: 2xi8", f"{other}; {read}", f"{read}; {other}", "proved", symbols=symbols
            ),
            "in order": pair(
                "x: 2xi8", f"{own}; {read}", f"{read}; {own}", "refuted", symbols=symbols
            ),
            "not its initial value": pair("", read, "1:2xi8", "refuted", symbols=symbols),
            "another initial value": (tosa("x: 2xi8", read, symbols), changed, "unsupported", "@v"),
        }
    )


def test_a_counterexample_shows_the_variable():
    symbols, write = "tosa.variable @v : tensor<2xi8>", "tosa.variable_write @v, %x : tensor<2xi8>"
    (result,) = check(*pair("x: 2xi8", f"{write}; x", "x", symbols=symbols))
    assert result.reason.startswith("@v on return differs")
    assert [given.name for given in result.counterexample.inputs] == ["%x", "@v"]
    assert result.counterexample.notes == ()


def test_custom_ops_and_quantized_types_are_opaque():
    names = 'operator_name = "sort", domain_name = "acme", implementation_attrs = ""'
    custom = f"r = custom y {{{names}}} -> 2xi8"
    twice = "n = bitwise_not x -> 2xi8; y = bitwise_not n -> 2xi8;"
    once, quantized = "y = identity x -> 2xi8;", "2x!quant.uniform<i8:f32,0.5>"
    stored = f"q = cast y -> {quantized}; r = reshape q <1,2> -> 1x{quantized}"
    kept, typed, renamed, other = check_all(
        [
            pair("x: 2xi8", twice + custom, once + custom),
            pair("x: 2xi8", twice + stored, once + stored),
            pair("x: 2xi8", once + custom, once + custom.replace("sort", "shuffle")),
            pair("x: 2xi8", once + custom, "y = bitwise_not x -> 2xi8;" + custom),
        ]
    )
    assert {(r.verdict.value, r.assumptions) for r in (kept, typed)} == {
        ("proved", ("opaque-ops",))
    }
    assert (renamed.verdict.value, other.verdict.value) == ("unsupported", "refuted")


def test_what_the_specification_does_not_define_is_refused():
    steps = {
        "op 'tosa.cast' from ui8 to i32": ("2xui8", "r = cast x -> 2xi32"),
        "op 'tosa.maximum' from ui8 to ui8": ("2xui8", "r = maximum x x -> 2xui8"),
        "op 'tosa.add' from i1 to i1": ("2xi1", "r = add x x -> 2xi1"),
        "op 'tosa.add' on tensors of different ranks": ("2xi8", "r = add x 1:i8 -> 2xi8"),
        "an amount of -1 in op 'tosa.tile'": ("2xi8", "r = tile x <-1> -> ?xi8"),
    }
    pairs = [pair(f"x: {t}", step, f"y = identity x -> {t}; {step}") for t, step in steps.values()]
    assert [result.unsupported for result in check_all(pairs)] == list(steps)
