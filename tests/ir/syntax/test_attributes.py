import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_prove.ir.affine import AffineMap, Binary, Constant, Dim, Symbol
from mlir_prove.ir.attributes import (
    DenseArray,
    DenseElements,
    DialectAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    TypeAttr,
)
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import parse, print_attribute
from mlir_prove.ir.types import (
    F32,
    I1,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    TensorType,
)

I8 = IntegerType(8)


def read(text, before="", after=""):
    return parse(f"{before}\nmodule attributes {{a = {text}}} {{}}\n{after}").attributes["a"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("255 : i8", IntegerAttr(-1, I8)),
        ("255 : ui8", IntegerAttr(255, IntegerType(8, "u"))),
        ("-1 : i1", IntegerAttr(1, I1)),
        ("0x3F800000 : f32", FloatAttr(0x3F800000, F32)),
        # As a double this is a tie, though the decimal lies above it.
        ("1.00000005960464477539063 : f32", FloatAttr(0x3F800000, F32)),
        ("1.0 : f80", OpaqueAttr("1.0 : f80")),
        ("array<i8: 200, -3>", DenseArray(I8, (-56, -3))),
        (r'"caf\C3\A9\n"', StringAttr("café\n")),
        ("tensor<0xf32>", TypeAttr(TensorType((0,), F32))),
        ("memref<4xf32, affine_map<(d) -> (d)>, 0>", TypeAttr(MemRefType((4,), F32))),
        ("complex< f32 >", TypeAttr(ComplexType(F32))),
        ("#arith<fastmath<nsz, nnan>>", DialectAttr("arith.fastmath", "nnan,nsz")),
        (
            "#a.b<tensor<2xf32>, (d >= 0) -> ';'>",
            DialectAttr("a.b", "tensor<2xf32>, (d >= 0) -> ';'"),
        ),
    ],
)
def test_values(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("dense<[[1, -2], // a comment >\n [3, 255]]> : tensor<2x2xi8>", b"\x01\xfe\x03\xff"),
        ("dense<[7, 7]> : tensor<2xi8>", b"\x07"),
        ("dense<[-1, 2]> : tensor<2xi12>", b"\xff\x0f\x02\x00"),
        ("dense<[0, -1]> : tensor<2xindex>", bytes(8) + b"\xff" * 8),
        ("dense<[1.5, 0x7FC00001]> : tensor<2xf32>", struct.pack("<fI", 1.5, 0x7FC00001)),
        ('dense<"0x0601"> : tensor<9xi1>', bytes([0, 1, 1, 0, 0, 0, 0, 0, 1])),
        ('dense<"0x0102"> : tensor<2xi4>', b"\x01\x02"),
        ("dense<[[], []]> : tensor<2x0xi8>", b""),
        ("sparse<[[1, 0], [0, 1]], [5, 6]> : tensor<2x2xi8>", b"\x00\x06\x05\x00"),
        ("sparse<[0, 2], 9> : tensor<3xi8>", b"\x09\x00\x09"),
    ],
)
def test_elements(text, data):
    assert read(text).data == data


def test_resources():
    blobs = '{-# dialect_resources: { builtin: { w: "0x010000000102" } } #-}'
    assert read("dense_resource<w> : tensor<2xi8>", after=blobs) == DenseElements(
        TensorType((2,), I8), b"\x01\x02"
    )
    for text in ("dense_resource<w> : tensor<3xi8>", "dense_resource<x> : tensor<2xi8>"):
        assert read(text, after=blobs).text == text


def test_aliases_inside_a_dialects_text_are_written_out():
    assert read("#a.b<#n, !t, #c.d>", "#n = 1 : i8\n!t = f32").body == "1 : i8, f32, #c.d"


def test_affine_expressions_lose_only_neutral_operands():
    d, s = Dim(0), Symbol(0)
    assert read("affine_map<(d)[s] -> (d - s, d - 3, -d mod 1, 2 * 3 + 0)>").results == (
        Binary("+", d, Binary("*", s, Constant(-1))),
        Binary("+", d, Constant(-3)),
        Binary("mod", Binary("*", d, Constant(-1)), Constant(1)),
        Binary("*", Constant(2), Constant(3)),
    )


EXPRESSIONS = st.recursive(
    st.sampled_from([Dim(0), Symbol(0), *map(Constant, (-3, -1, 5, 2))]),
    lambda inner: st.builds(Binary, st.sampled_from(["+", "*", "mod", "ceildiv"]), inner, inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(st.lists(EXPRESSIONS, max_size=4), st.text())
def test_maps_and_strings_survive_printing(results, text):
    for attribute in (AffineMap(1, 1, tuple(results)), StringAttr(text)):
        assert read(print_attribute(attribute)) == attribute


@pytest.mark.parametrize("name", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=25)
@given(bits=st.integers(0, 2**64 - 1))
def test_floats_survive_printing(name, bits):
    attribute = FloatAttr(bits % 2 ** FORMATS[name].width, FloatType(name))
    assert read(print_attribute(attribute)) == attribute


@pytest.mark.parametrize("name", ["f16", "bf16", "f32"])
def test_listed_floats_round_as_single_ones_do(name):
    layout = FORMATS[name]
    ties = [1 + odd * 2.0 ** -(layout.mantissa_bits + 1) for odd in (1, 3)]
    values = [
        sign * (tie + nudge) for tie in ties for nudge in (-1e-12, 0, 1e-12) for sign in (1, -1)
    ]
    expected = b"".join(layout.encode(v).to_bytes(layout.width // 8, "little") for v in values)
    assert read(f"dense<{values}> : tensor<12x{name}>").data == expected
