import pytest

from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.shapes import kept_axes, permutation, strides_and_offset
from mlir_prove.ir.syntax import parse


def memref(text):
    function = parse(f"func.func @f(%m: memref<{text}>) {{ return }}", "type").body.operations[0]
    return function.body.arguments[0].type


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f32", StridedLayout((), 0)),
        ("2x?x3x4xf32", StridedLayout((None, 12, 4, 1), 0)),
        ("2x3xf32, strided<[?, -1], offset: 5>", StridedLayout((None, -1), 5)),
        ("2x3xf32, affine_map<(i, j) -> (2 * (i * 4 + j) - 1)>", StridedLayout((8, 2), -1)),
        ("2x3xf32, affine_map<(i, j)[s, o] -> (s * i + j + o)>", StridedLayout((None, 1), None)),
        ("2x3xf32, affine_map<(i, j)[s] -> (j + s floordiv 2)>", StridedLayout((0, 1), None)),
        ("2x3xf32, affine_map<(i, j) -> (i floordiv 2 + j)>", None),
        ("2x3xf32, affine_map<(i, j) -> (j, i)>", None),
        ("*xf32", None),
    ],
)
def test_strides_and_offset(text, expected):
    assert strides_and_offset(memref(text)) == expected


def test_permutation():
    assert permutation(memref("2x3x4xf32, affine_map<(i, j, k) -> (k, i, j)>")) == (2, 0, 1)
    assert permutation(memref("2x3xf32, affine_map<(i, j) -> (i, i)>")) is None
    assert permutation(memref("2x3xf32")) is None


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (((1, 4, 1), (1, 4)), (0, 1)),
        (((1, 4, 1), (4, 1)), (1, 2)),
        (((1, 1, 4), (1, 4)), (1, 2)),
        (((1, 1, 4), (1, 4), (32, 8, 1), (32, 1)), (0, 2)),
        (((1, 1, 4), (1, 4), (None, 8, 1), (None, 1)), (0, 2)),
        (((1, 4, 1), (1, 4), (32, 8, 1), (8, 1)), (0, 1)),
        (((1, None, 1), (1, None)), (0, 1)),
        (((1, 1), ()), ()),
        (((None, 4), (4,)), None),
        (((4,), (1, 4)), None),
    ],
)
def test_kept_axes(arguments, expected):
    assert kept_axes(*arguments) == expected
