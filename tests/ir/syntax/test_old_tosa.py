"""TOSA of older releases is read as release 22 has it, or is refused by name."""

import pytest

from mlir_prove.checker import check
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.syntax import parse
from tests.ir.syntax.test_against_mlir import GENERIC, opt

_TYPES = {"F": "tensor<1x1x1x1xf32>", "I": "tensor<1xi32>", "M": "tensor<1x1x1xf32>"}
_WINDOW = "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"


def function(line):
    arguments = "%f: !F, %i: !I, %m: !M, %z: tensor<1xf32>, %c: tensor<i1>"
    text = f"func.func @f({arguments}) {{\n%r = {line}\nreturn }}"
    for name, type in _TYPES.items():
        text = text.replace(f"!{name}", type)
    return text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            '"tosa.const"() <{value = dense<1> : !I}> : () -> !I',
            '"tosa.const"() <{values = dense<1> : !I}> : () -> !I',
        ),
        ("tosa.int_div %i, %i : (!I, !I) -> !I", "tosa.intdiv %i, %i : (!I, !I) -> !I"),
        ('"tosa.div"(%i, %i) : (!I, !I) -> !I', "tosa.intdiv %i, %i : (!I, !I) -> !I"),
        (
            '"tosa.maximum"(%f, %f) <{nan_mode = "IGNORE"}> : (!F, !F) -> !F',
            "tosa.maximum %f, %f {nan_mode = IGNORE} : (!F, !F) -> !F",
        ),
        (
            "tosa.reverse %i {axis = 0 : i64} : (!I) -> !I",
            "tosa.reverse %i {axis = 0 : i32} : (!I) -> !I",
        ),
    ],
)
def test_a_renamed_part_reads_as_the_new_one(old, new):
    assert same_ir(parse(function(old)), parse(function(new)))


OF_RELEASE_19 = [
    "tosa.reshape %f {new_shape = array<i64: 1, 1, 1>} : (!F) -> !M",
    "tosa.slice %i {start = array<i64: 0>, size = array<i64: 1>} : (!I) -> !I",
    "tosa.tile %i {multiples = array<i64: 1>} : (!I) -> !I",
    "tosa.transpose %i, %i : (!I, !I) -> !I",
    "tosa.mul %i, %i {shift = 1 : i8} : (!I, !I) -> !I",
    "tosa.negate %f : (!F) -> !F",
    "tosa.matmul %m, %m : (!M, !M) -> !M",
    "tosa.clamp %i {min_int = 0, max_int = 1, min_fp = 0.0 : f32, max_fp = 1.0 : f32} : (!I) -> !I",
    f"tosa.conv2d %f, %f, %z {{{_WINDOW}, dilation = array<i64: 1, 1>}} : (!F, !F, tensor<1xf32>)"
    f" -> !F",
    f"tosa.avg_pool2d %f {{{_WINDOW}, kernel = array<i64: 1, 1>, acc_type = f32}} : (!F) -> !F",
    "tosa.rescale %i {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1>,"
    " shift = array<i8: 2>, scale32 = true, double_round = false, per_channel = false} : (!I)"
    " -> !I",
    "tosa.cond_if %c -> (!I) { tosa.yield %i : !I } else { tosa.yield %i : !I }",
]


@pytest.mark.parametrize("flags", [(), (GENERIC,)], ids=["custom", "generic"])
def test_an_op_whose_operands_differ_is_refused_by_name(flags):
    # The generic form of `cond_if` has not changed.
    lines = OF_RELEASE_19[: -1 if flags else None]
    printed = opt(list(map(function, lines)), *flags, release=19)
    assert all(printed)
    before = "\n".join(f"module @m{number} {{\n{text}\n}}" for number, text in enumerate(printed))
    after = before.replace("tensor<i1>", "tensor<1xi1>")
    expected = [f"the form of an older release on op '{line.split()[0]}'" for line in lines]
    assert [result.unsupported for result in check(before, after)] == expected
