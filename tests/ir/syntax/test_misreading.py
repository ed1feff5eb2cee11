"""Text that could be read in two ways is read as mlir-opt reads it, or not at all."""

import subprocess

import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.fingerprint import fingerprint
from mlir_prove.ir.syntax import UNREAD, UNREAD_CAUSE, parse, print_op
from tests.environment import tool

ARGUMENTS = (
    "%x: i32, %i: index, %v: vector<4xi32>, %m: memref<4xi32>, %a: tensor<2x2xi8>,"
    " %o: tensor<2x2xi32>, %w: tensor<1x5x1xi32>, %k: tensor<2x1x1xi32>, %p: tensor<1x2x1xi32>"
)
UNSIGNED = "{cast = #linalg.type_fn<cast_unsigned>}"
OUTPUT = "outs(%o : tensor<2x2xi32>) -> tensor<2x2xi32>"
FACTORS = f"ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) {OUTPUT}"
BASIS = "operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 4, 4>"


def function(line):
    return f"func.func @f({ARGUMENTS}) {{\n{line}\nreturn\n}}"


def generic(text, *flags):
    command = [tool("mlir-opt-22"), "--mlir-print-op-generic", *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def causes(text):
    return [op.string(UNREAD_CAUSE) for op in parse(text).walk() if UNREAD in op.attributes]


def convolution(image):
    maps = ", ".join(f"affine_map<(n, w, f, k, c) -> ({r})>" for r in (image, "k, c, f", "n, w, f"))
    return function(
        "linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>,"
        f" linalg.memoized_indexing_maps = [{maps}]}}"
        " ins(%w, %k : tensor<1x5x1xi32>, tensor<2x1x1xi32>)"
        " outs(%p : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>"
    )


@pytest.mark.parametrize(
    "line",
    [
        '"arith.cmpi"(%x, %x) <{predicate = 1}> {predicate = 2} : (i32, i32) -> i1',
        '"arith.constant"() <{value = 1 : i32}> {value = 2 : i32} : () -> i32',
        '"arith.addi"(%x, %x) <{}> {overflowFlags = #arith.overflow<nsw>} : (i32, i32) -> i32',
        "arith.cmpi ne, %x, %x {predicate = 1} : i32",
        '"arith.divsi"(%x, %x) <{}> {isExact = false} : (i32, i32) -> i32',
        "scf.for %j = %x to %x step %x : i32 {} {unsignedCmp = false}",
        "scf.for %j = %x to %x step %x : i32 {} {unsignedCmp}",
        "arith.addi %x, %x overflow<nsw, // signed > 0\n nuw // not\n> : i32",
        "arith.addi %x, %x {overflowFlags = #arith<overflow <nsw>>} : i32",
        "affine.linearize_index [%i, %i] by (4, 4) {disjoint} : index",
        f'"affine.linearize_index"(%i, %i) <{{{BASIS}}}> {{disjoint}} : (index, index) -> index',
        '"vector.shuffle"(%v, %v) {mask = array<i64: 0, // >, other = array<i64: 0\n 1>}'
        " : (vector<4xi32>, vector<4xi32>) -> vector<2xi32>",
        'arith.constant dense< // a > b\n[1, // "\n 2]> : vector<2 // lanes\n xi32>',
        f"linalg.matmul {UNSIGNED} {FACTORS}",
        f"linalg.matmul <{UNSIGNED}> {FACTORS}",
        f"linalg.copy <{UNSIGNED}> ins(%a : tensor<2x2xi8>) {OUTPUT}",
    ],
)
def test_it_reads_as_mlir_reads_it(line):
    text = function(line)
    assert not causes(text)
    for written in (text, print_op(parse(text))):
        assert same_ir(parse(text), parse(generic(written)))


def test_disjoint_counts_only_as_a_keyword_or_a_property():
    for line, counts in [
        ("affine.linearize_index [%i, %i] by (4, 4) {disjoint} : index", False),
        ("affine.linearize_index disjoint [%i, %i] by (4, 4) : index", True),
        (f'"affine.linearize_index"(%i, %i) <{{disjoint, {BASIS}}}> : (index,index)->index', True),
    ]:
        assert any("disjoint" in op.attributes for op in parse(function(line)).walk()) is counts


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("arith.constant {value = 2 : i32} 1 : i32", "value"),
        ("arith.cmpi ne, %x, %x {predicate = 2} : i32", "predicate"),
        (
            "arith.addi %x, %x overflow<nsw> {overflowFlags = #arith.overflow<none>} : i32",
            "overflowFlags",
        ),
        (
            "vector.extract %v[0] {static_position = array<i64: 1>} : i32 from vector<4xi32>",
            "static_position",
        ),
        ("affine.for %j = 0 to 4 {} {step = 2 : index}", "step"),
        ("affine.load %m[0] {map = affine_map<() -> (1)>} : memref<4xi32>", "map"),
        ("scf.index_switch %i {cases = array<i64: 2>} case 1 {} default {}", "cases"),
        (
            "memref.alloc(%i) {operand_segment_sizes = array<i32: 0, 1>} : memref<?xi32>",
            "operandSegmentSizes",
        ),
        ('"acme.op"() <{a = 1}> {a = 2} : () -> ()', "a"),
    ],
)
def test_two_values_with_no_fixed_precedence_are_not_read(line, name):
    assert causes(function(line)) == [f"a second value for '{name}'"]


def test_memoized_maps_are_dropped_only_if_they_are_the_ops_own():
    assert not causes(convolution("n, k + w * 2, c"))
    assert causes(convolution("n, w + k, c")) == ["a stale 'linalg.memoized_indexing_maps'"]


@pytest.mark.parametrize(
    ("sparse", "dense"),
    [
        ("sparse<0, [1, 2]> : tensor<2xi32>", "dense<[1, 0]> : tensor<2xi32>"),
        ("sparse<1, [3, 4, 5]> : tensor<2x2xi8>", "dense<[[0, 0], [0, 3]]> : tensor<2x2xi8>"),
        ('sparse<1, "0x0708"> : tensor<2xi8>', "dense<[0, 7]> : tensor<2xi8>"),
    ],
)
def test_of_sparse_indices_that_are_all_alike_the_first_counts(sparse, dense):
    assert same_ir(*(parse(function(f"arith.constant {value}")) for value in (sparse, dense)))


def test_a_subscript_that_mlir_takes_for_another_result_is_refused():
    lines = '%r:2 = "a.b"() : () -> (index, index)\naffine.load %m[%r#1 + %r] : memref<4xi32>'
    with pytest.raises(InputError, match="would read %r as %r#1"):
        parse(function(lines))


def test_an_attribute_holds_the_resource_of_its_own_dialect_that_it_names():
    text = function('"a.b"() {data = #a.elements<r>} : () -> ()')
    text += '{-# dialect_resources: { a: { r: "0x040000000N" } } #-}'
    assert not same_ir(*(parse(text.replace("0N", n)) for n in ("01", "02")))


def test_sparse_bits_that_could_be_one_value_or_eight_are_refused():
    with pytest.raises(InputError, match="indices in brackets"):
        parse(function('arith.constant sparse<1, "0x02"> : vector<2xi1>'))


@pytest.mark.parametrize(
    "rest",
    [
        '#-}\n// w: "0x0100000009"',
        ', external_resources: { mine: { w: "0x0100000009" } } #-}',
        '#-}\n// dialect_resources: { builtin: { w: "0x0100000009" } }',
    ],
)
def test_only_a_builtin_resource_gives_a_constant_its_data(rest):
    text = function("arith.constant dense_resource<w> : tensor<1xi8>")
    text += '{-# dialect_resources: { builtin: { w: "0x0100000007" } } ' + rest
    assert same_ir(parse(text), parse(function("arith.constant dense<7> : tensor<1xi8>")))


def test_a_comment_in_foreign_brackets_ends_with_its_line():
    texts = (f"acme.op !acme.array<2 x // rows{gap}3 x\n i32>" for gap in "\n ")
    assert len({repr(fingerprint([parse(text)])) for text in texts}) == 2
    alias = "!t = !acme.t<1 // a, b\n>\nfunc.func private @f(!llvm.struct<(!t, i32)>)"
    assert same_ir(parse(alias), parse(print_op(parse(alias))))


def test_a_number_set_apart_from_its_value_makes_no_opaque_step():
    lines = '%r:2 = "a.b"() : () -> (i8, i8)\nacme.store %r{}#1 : i8'
    tight, spaced = (parse(function(lines.format(gap))) for gap in ("", " "))
    assert [any(UNREAD in op.attributes for op in m.walk()) for m in (tight, spaced)] == [
        False,
        True,
    ]


def test_a_location_after_a_foreign_attribute_is_dropped():
    assert same_ir(*(parse(f'acme.op #acme.a<1> loc("{name}")') for name in "ab"))


def test_a_section_of_resources_inside_an_attribute_is_refused():
    with pytest.raises(InputError, match="at the top of the file"):
        parse(
            '#a = #acme.a<{-# dialect_resources: { builtin: { w: "0x0100000007" } } #-}>\nmodule {}'
        )


def test_a_decimal_constant_of_the_widest_type():
    decimal, hexadecimal = "1" + "0" * 19000, hex(10**19000)
    texts = (function(f"arith.constant {digits} : i65536") for digits in (decimal, hexadecimal))
    assert same_ir(*map(parse, texts))


BLOB = '\n{-# dialect_resources: { builtin: { w: "0x01000000010203040506070$" } } #-}'


@pytest.mark.parametrize(
    "text",
    [
        "acme.call @loc($)",
        "acme.loc($)",
        "acme.op loc($)",
        'acme.op loc("$") : i8',
        "#0 = $\nacme.op#0",
        "#1 = 7\n#2 = 7\nacme.op {\nacme.a %r #$\n}",
        "#0 = $\nacme.op {\nacme.a = #0acme.b\n}",
        '"acme.op"() {a = #acme.url<a://$\n>} : () -> ()',
        "acme.op {\nacme.a loc(unknown // (\n)\nacme.b $\n}",
        '"acme.op"() {a = #acme.place<loc($)>} : () -> ()',
        '"acme.op"() {a = #acme.place<loc("$")>} : () -> ()',
        '"acme.op"() : () -> tuple<!acme.place<(i8) -> i8, <loc("$")>>>',
        'acme.op #acme.place<loc("$")> loc("here")',
        "#n = $\nacme.op #n",
        "acme.op dense_resource<w> : tensor<8xi8>" + BLOB,
        '"acme.op"() {a = dense_resource<w> : tensor<1xcomplex<f32>>} : () -> ()' + BLOB,
        function("acme.op dense_resource<w> : tensor<8xi8>") + BLOB,
    ],
)
def test_nothing_that_is_only_carried_along_is_lost(text):
    first, again, second = (parse(text.replace("$", digit)) for digit in "112")
    assert same_ir(first, again) and fingerprint([first]) == fingerprint([again])
    assert not same_ir(first, second) and fingerprint([first]) != fingerprint([second])


@pytest.mark.parametrize(
    "line",
    ['"acme.op"() <{a = 1}> {b = 2} : () -> ()', '"arith.extui"(%x) <{nonNeg}> : (i32) -> i64'],
)
def test_a_property_that_we_do_not_know_is_printed_as_one(line):
    module = parse(function(line))
    assert fingerprint([parse(print_op(module))]) == fingerprint([module])
    assert "<{" in print_op(module)
