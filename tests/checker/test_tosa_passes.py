"""Real passes on quantized and dynamic TOSA."""

import pytest

from tests.checker.proof.real_passes import changed, checked, rewritten
from tests.semantics.tosa_notation import rescaling, tosa, window

_STEPS = {"stride": [1, 1], "dilation": [1, 1]}
_AXIS = "{axis = 1 : i32}"
_SWAP = "{perms = array<i32: 0, 2, 1>}"

QUANTIZED = tosa(
    "x: ?x6x6x2xi8, w: 3x3x3x2xi8, b: 3xi32, d: 2x2x3x2xi8, t: 256xi8",
    "p = pad x <0,0,1,1,1,1,0,0> -7:1xi8 -> ?x8x8x2xi8;"
    f"c = conv2d p w b -7:1xi8 0:1xi8 {window(pad=[0] * 4, acc_type='i32', **_STEPS)}"
    f" -> ?x6x6x3xi32;"
    "s = rescale c [1200000000,1500000000,2100000000]:3xi32 [38,39,40]:3xi8 0:1xi32 -128:1xi8"
    f" {rescaling('DOUBLE_ROUND', 'per_channel')} -> ?x6x6x3xi8;"
    "a = table s t -> ?x6x6x3xi8;"
    f"m = max_pool2d a {window(kernel=[2, 2], stride=[2, 2], pad=[0] * 4)} -> ?x3x3x3xi8;"
    f"e = depthwise_conv2d m d 0:6xi32 5:1xi8 1:1xi8"
    f" {window(pad=[0] * 4, acc_type='i32', **_STEPS)}"
    " -> ?x2x2x6xi32;"
    f"n = rescale e 20000:1xi16 22:1xi8 0:1xi32 3:1xi8 {rescaling('SINGLE_ROUND', 'scale32')}"
    f" -> ?x2x2x6xi8;"
    f"r = avg_pool2d n 3:1xi8 -1:1xi8"
    f" {window(kernel=[2, 2], stride=[1, 1], pad=[0] * 4, acc_type='i32')}"
    " -> ?x1x1x6xi8",
)
DYNAMIC = tosa(
    "x: ?x?xf32, y: ?x?xf32, z: 1x?xf32",
    f"a = add x y -> ?x?xf32; m = mul a z 0:1xi8 -> ?x?xf32; s = reduce_sum m {_AXIS} -> ?x1xf32;"
    f"c = concat s s {_AXIS} -> ?x2xf32; r = cast c -> ?x2xi8",
)
TRANSPOSED = tosa(
    "x: 2x3x4xf32, y: 2x3x4xf32",
    f"u = transpose x {_SWAP} -> 2x4x3xf32; v = transpose y {_SWAP} -> 2x4x3xf32;"
    f"s = sub u v -> 2x4x3xf32; t = tanh s -> 2x4x3xf32; r = transpose t {_SWAP} -> 2x3x4xf32",
)
UPSAMPLED = tosa(
    "x: 1x3x3x2xi8, w: 2x3x3x2xi8",
    "r = transpose_conv2d x w 4:2xi32 2:1xi8 -1:1xi8"
    f" {window(out_pad=[0] * 4, stride=[2, 2], acc_type='i32')} -> 1x7x7x2xi32",
)
CONSTANT = tosa(
    "",
    "t = transpose [[1,2,3],[4,5,6]]:2x3xi32 {perms = array<i32: 1, 0>} -> 3x2xi32;"
    f"r = reduce_sum t {_AXIS} -> 3x1xi32",
)
SCATTERED = tosa("x: 2x4x3xi8, i: 2x2xi32, y: 2x2x3xi8", "r = scatter x i y -> 2x4x3xi8")
SHAPED = tosa(
    "x: ?x4xi8",
    "p = pad x <1,0,0,2> 9:1xi8 -> ?x6xi8; s = slice p <1,2> <-1,3> -> ?x3xi8;"
    " r = reshape s <-1> -> ?xi8",
)


def on_functions(*passes):
    return f"--pass-pipeline=builtin.module(func.func({','.join(passes)}))"


LOWER = on_functions(
    "tosa-to-linalg-named",
    "tosa-to-linalg",
    "tosa-to-arith{include-apply-rescale}",
    "tosa-to-tensor",
)


@pytest.mark.parametrize(
    ("text", "flag", "gone", "old", "new"),
    [
        (QUANTIZED, "--canonicalize", "tosa.pad", "dense<-7>", "dense<-6>"),
        (QUANTIZED, on_functions("tosa-to-linalg-named"), "tosa.conv2d", "-7 : i32", "7 : i32"),
        (
            QUANTIZED,
            on_functions("tosa-to-linalg-named", "tosa-to-linalg"),
            "tosa.rescale",
            "-128 : i32",
            "-127 : i32",
        ),
        (QUANTIZED, LOWER, "tosa.apply_scale", "arith.shrsi", "arith.shrui"),
        (DYNAMIC, LOWER, "tosa.add", "arith.maxui", "arith.minui"),
        (
            TRANSPOSED,
            "--tosa-reduce-transposes",
            "tosa.transpose",
            "%arg0, %arg1 :",
            "%arg1, %arg0 :",
        ),
        (UPSAMPLED, "--tosa-optional-decompositions", "transpose_conv2d", "axis = 1", "axis = 0"),
        (CONSTANT, "--tosa-layerwise-constant-fold", "tosa.reduce_sum", "[5]", "[6]"),
        (SCATTERED, "--tosa-to-scf", "tosa.scatter", "constant 2 : index", "constant 1 : index"),
        (SHAPED, "--tosa-to-tensor", "tosa.slice", "9 : i8", "8 : i8"),
    ],
    ids=lambda value: value if value.startswith("tosa.") else "",
)
def test_a_pass_is_proved_and_a_near_miss_is_not(text, flag, gone, old, new):
    after = rewritten(text, flag)
    assert gone not in after
    assert checked(text, after).verdict == "proved"
    assert checked(text, changed(after, old, new)).verdict == "refuted"


@pytest.mark.parametrize(("stride", "is_assumed"), [([2, 1], True), ([1, 1], False)])
def test_a_kernel_that_one_stride_does_not_divide_needs_finite_inputs(stride, is_assumed):
    options = window(out_pad=[0] * 4, stride=stride, acc_type="f32")
    zeros, result = "0.0:1xf32 " * 3, f"1x{stride[0] + 1}x1x1xf32"
    steps = f"r = transpose_conv2d {{}} w {zeros}{{}} -> {result}"
    before, after = [
        tosa(
            "x: 1x2x1x1xf32, w: 1x1x1x1xf32",
            "y = identity x -> 1x2x1x1xf32;" + steps.format(x, options),
        )
        for x in "xy"
    ]
    found = checked(before, after)
    assert (found.verdict, "finite-convolutions" in found.assumptions) == ("proved", is_assumed)
