"""Vector accesses, masks, sums and prints mean what they compile to."""

import subprocess

import pytest

from mlir_prove.checker import check
from tests.environment import ROOT, tool
from tests.semantics.notation import function
from tests.semantics.verdicts import check_all

BOTH = "%b = arith.andi %k, %o : !VB"


def masked(result, body):
    return function("(%m: !M1, %t: !T1, %v: !V1, %k: !VB, %o: !VB)" + result, body)


def read(mask):
    return f"vector.transfer_read %t[0_index], 7_i32, {mask} : !T1, !V1"


def write(mask):
    return f"vector.transfer_write %v, %m[0_index], {mask} : !V1, !M1"


NESTED_READ = masked(" -> !V1", f"%r = vector.mask %o {{ {read('%k')} }} : !VB -> !V1")
NESTED_WRITE = masked("", f"vector.mask %o {{ {write('%k')} }} : !VB")


def row(body):
    return function("(%m: memref<2x4xi32>, %i: index, %v: !V1, %k: !VB)", body)


PAST_THE_END = row("vector.transfer_write %v, %m[%i, 4_index] : !V1, memref<2x4xi32>")


def scalable_mask(body):
    return function("() -> vector<[4]xi1>", f"%r = {body} : vector<[4]xi1>")


def total(body):
    return function("(%v: vector<2xf16>, %k: vector<2xi1>) -> f16", body)


def reduction(start=""):
    return f"vector.reduction <add>, %v{start} : vector<2xf16> into f16"


def under(mask, start=""):
    return total(f"""%none = vector.constant_mask [0] : vector<2xi1>
        %all = vector.constant_mask [2] : vector<2xi1>
        %r = vector.mask {mask} {{ {reduction(start)} }} : vector<2xi1> -> f16""")


SUM = total(f"%r = {reduction()}")


def printed(type, cast="", to=""):
    converted = f"%y = {cast} %x : {type} to {to}; vector.print %y : {to}"
    return function(f"(%x: {type})", converted if cast else f"vector.print %x : {type}")


def printed_constant(number, type):
    body = f"""%x = arith.constant dense<{number}> : vector<1x{type}>
        %y = vector.extract %x[0] : {type} from vector<1x{type}>; vector.print %y : {type}"""
    return function("()", body)


RIGHT = {
    "nested read": (NESTED_READ, masked(" -> !V1", f"{BOTH}; %r = {read('%b')}")),
    "nested write": (NESTED_WRITE, masked("", f"{BOTH}; {write('%b')}")),
    "a write past the end dropped": (PAST_THE_END, row("")),
    "a full scalable mask": (
        scalable_mask("vector.constant_mask [4]"),
        scalable_mask("arith.constant dense<true>"),
    ),
    "a sum from +0": (SUM, total(f"%r = {reduction(', 0.0_f16')}")),
    "a sum from -0": (SUM, total(f"%r = {reduction(', -0.0_f16')}")),
    "a sum under a full mask": (under("%all"), SUM),
    "a sum of nothing": (under("%none"), total("%r = arith.constant 0.0 : f16")),
    "print i1": (printed("i1"), printed("i1", "arith.extui", "i32")),
    "print i8": (printed("i8"), printed("i8", "arith.extsi", "i64")),
    "print f16": (printed("f16"), printed("f16", "arith.extf", "f32")),
    "print ui8": (printed_constant(200, "ui8"), printed_constant(200, "i32")),
    "print lanes": (printed("!VB"), printed("!VB", "arith.extui", "!V1")),
    "print a newline": (function("()", "vector.print"), function("()", r'vector.print str "\n"')),
}

WRONG = {
    "outer mask dropped from a read": (NESTED_READ, masked(" -> !V1", f"%r = {read('%k')}")),
    "own mask dropped from a read": (NESTED_READ, masked(" -> !V1", f"%r = {read('%o')}")),
    "outer mask dropped from a write": (NESTED_WRITE, masked("", write("%k"))),
    "own mask dropped from a write": (NESTED_WRITE, masked("", write("%o"))),
    "a write to a row that may not exist": (row(""), PAST_THE_END),
    "a scalable mask cut short": (
        scalable_mask("vector.constant_mask [4]"),
        scalable_mask("vector.create_mask 4_index"),
    ),
    "a start of -0 dropped": (total(f"%r = {reduction(', -0.0_f16')}"), SUM),
    "a sum of nothing": (under("%none"), total("%r = arith.constant -0.0 : f16")),
    "print i1": (printed("i1"), printed("i1", "arith.extsi", "i8")),
    "print i8": (printed("i8"), printed("i8", "arith.extui", "i32")),
    "print index": (printed("index"), printed("index", "arith.index_cast", "i64")),
    "print f32": (printed("f32"), printed("f32", "arith.truncf", "f16")),
    "print ui8": (printed_constant(200, "ui8"), printed_constant(-56, "i8")),
    "print rank 0": (printed("i32"), printed("i32", "vector.broadcast", "vector<i32>")),
    "print rows": (printed("!V1"), printed("!V1", "vector.shape_cast", "!V2")),
}

STRIDED, OPEN = "memref<8xi32, strided<[2]>>", "memref<8xi32, strided<[?]>>"
NOT_ADJACENT = {
    name: (function(signature, ""), function(signature, body))
    for name, type, body in [
        ("masked load", OPEN, f"%r = vector.maskedload %m[%i], %k, %v : {OPEN}, !VB, !V1 into !V1"),
        ("masked store", STRIDED, f"vector.maskedstore %m[%i], %k, %v : {STRIDED}, !VB, !V1"),
        ("affine load", STRIDED, f"%r = affine.vector_load %m[0] : {STRIDED}, !V1"),
        ("affine store", OPEN, f"affine.vector_store %v, %m[0] : {OPEN}, !V1"),
        ("load of bits", "memref<8xi1>", "%r = vector.load %m[%i] : memref<8xi1>, !VB"),
        ("store of bits", "memref<8xi1>", "vector.store %k, %m[%i] : memref<8xi1>, !VB"),
        ("load of rows", "!M1", "%r = affine.vector_load %m[0] : !M1, !V2"),
        ("store of rows", "!M1", "affine.vector_store %w, %m[0] : !M1, !V2"),
    ]
    for signature in [f"(%m: {type}, %i: index, %k: !VB, %v: !V1, %w: !V2)"]
}


@pytest.mark.parametrize(
    ("pairs", "verdict"), [(RIGHT, "proved"), (WRONG, "refuted"), (NOT_ADJACENT, "unsupported")]
)
def test_each_pair_gets_its_verdict(pairs, verdict):
    found = dict(zip(pairs, check_all(pairs.values()), strict=True))
    assert {name: r.verdict for name, r in found.items()} == dict.fromkeys(pairs, verdict)


def lowering_of(source, option):
    command = [tool("mlir-opt-22"), option]
    lowered = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
    (result,) = check(source, lowered.stdout, timeout=120)
    return result


def test_a_masked_write_to_a_missing_row_is_neither_proved_nor_refuted():
    none = "%z = vector.constant_mask [0] : !VB"
    target = row(f"{none}; vector.transfer_write %v, %m[%i, 0_index], %z : !V1, memref<2x4xi32>")
    (result,) = check(row(""), target, timeout=120)
    assert result.verdict == "tested"


@pytest.mark.parametrize(("column", "verdict"), [("%i", "proved"), ("0_index", "tested")])
def test_unrolling_a_transfer_is_no_alarm_at_huge_or_negative_rows(column, verdict):
    body = f"vector.transfer_write %v, %m[%i, {column}] : !V2, !M2"
    source = function("(%m: !M2, %i: index, %v: !V2)", body)
    assert lowering_of(source, "--convert-vector-to-scf=full-unroll").verdict == verdict


@pytest.mark.parametrize("type", ["vector<i32>", "vector<3xi1>", "vector<2x3xf32>"])
def test_the_lowering_of_a_print_is_proved(type):
    assert lowering_of(printed(type), "--convert-vector-to-scf").verdict == "proved"


def test_two_masked_contractions_are_not_one_under_strict_floats():
    folder = ROOT / "tests/trust/wrong_rewrites/unproved/masked-contracts-merged"
    (result,) = check(folder / "before.mlir", folder / "after.mlir", strict_float=True, timeout=3)
    assert result.verdict == "tested"
