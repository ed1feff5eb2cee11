"""Each rule of the LLVM dialect rejects a small op."""

import pytest

from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from tests.ir.verifier.samples import accepted_by_mlir, function, generic

PTR, PAIR, V4 = "!llvm.ptr", "!llvm.struct<(i32, f32)>", "vector<4xf32>"
CALLEE = "llvm.func @g(i32) -> f32\n"


def op(text):
    return function(text, p=PTR)


def constant(value, type):
    return op(f"%r = llvm.mlir.constant({value}) : {type}")


def address(indices, types=""):
    return op(f"%r = llvm.getelementptr %p[{indices}] : ({PTR}{types}) -> {PTR}, {PAIR}")


def shuffle(mask, result):
    return generic("llvm.shufflevector", "v4; v4", result, f"mask = array<i32: {mask}>")


OF_MLIR = [
    ("of an LLVM type", op("%r = llvm.mlir.zero : index")),
    ("a pointer", op("%r = llvm.load %w : i64 -> i8")),
    ("a position", generic("llvm.extractvalue", PAIR, "i32", "position = array<i64: 2>")),
    ("the member", generic("llvm.extractvalue", PAIR, "i32", "position = array<i64: 1>")),
    ("the member", generic("llvm.insertvalue", f"{PAIR}; x", PAIR, "position = array<i64: 0>")),
    ("names no member", address("0, 2")),
    ("names no member", address("0, %n", ", i32")),
    ("names no member", address("0, 1, 0")),
    ("does not fit", constant("1 : i32", "f32")),
    ("does not fit", constant("1.0 : f64", "f32")),
    ("does not fit", constant("dense<1.0> : vector<2xf32>", V4)),
    ("does not fit", constant("dense<[1.0, 2.0]> : vector<2xf32>", "vector<[2]xf32>")),
    ("does not fit", constant('"ab"', "!llvm.array<3 x i8>")),
    ("does not fit", constant("[1 : i32, 2 : i32]", PAIR)),
    ("wider than", op("%r = llvm.sext %w : i64 to i32")),
    ("equally many lanes", op("%r = llvm.zext %k4 : vector<4xi1> to vector<2xi8>")),
    ("its result", op(f"%r = llvm.bitcast %p : {PTR} to i64")),
    ("its operands", CALLEE + op("%r = llvm.call @g(%x) : (f32) -> f32")),
    ("its result", generic("llvm.intr.sincos", "x", "f32")),
    ("a fixed vector", generic("llvm.intr.vector.extract", "v4", "vector<[2]xf32>", "pos = 0")),
    ("its results", CALLEE + op("llvm.call @g(%n) : (i32) -> ()")),
    ("variadic callee", "llvm.func @g(...)\n" + op("llvm.call @g(%n) : (i32) -> ()")),
    ("no such 'llvm.func'", op("llvm.call @f() : () -> ()")),
    ("no such 'llvm.mlir.global'", op(f"%r = llvm.mlir.addressof @g : {PTR}")),
    ("its result", "llvm.mlir.global @g() : i8\n" + op(f"%r = llvm.mlir.addressof @g : {PTR}<1>")),
    ("its operands", "llvm.func @f(%x: f32) -> i32 { llvm.return %x : f32 }"),
    ("block 1", "llvm.func @f(%x: f32) { llvm.br ^b(%x : f32) ^b(%y: i8): llvm.return }"),
    ("must be external", "llvm.func internal @f()"),
    (
        "an LLVM function type",
        '"llvm.func"() ({}) {sym_name = "f", function_type = () -> ()} : () -> ()',
    ),
    ("a second time", CALLEE + "llvm.mlir.global @g() : i8"),
    ("its type", 'llvm.mlir.global @g("a") : i8'),
    ("its operands", "llvm.mlir.global @g() : i8 { llvm.return }"),
    (
        "a value and a region",
        "llvm.mlir.global @g(1) : i8 { %0 = llvm.mlir.zero : i8 llvm.return %0 : i8 }",
    ),
]
# MLIR lets these through, and LLVM does not.
OF_LLVM = [
    ("narrower than", op("%r = llvm.trunc %n : i32 to i64")),
    ("wider than", op("%r = llvm.fpext %d : f64 to f32")),
    ("as wide as", op("%r = llvm.bitcast %x : f32 to i64")),
    ("equally many lanes", op("%r = llvm.select %k4, %x, %x : vector<4xi1>, f32")),
    ("names no lane", shuffle("8", "vector<1xf32>")),
    ("its result", shuffle("0", V4)),
    ("its result", generic("llvm.intr.uadd.with.overflow", "n; n", PAIR)),
    ("a signless integer", generic("llvm.intr.vscale", "", "f32")),
    ("its operands", generic("llvm.intr.get.active.lane.mask", "n; w", "vector<4xi1>")),
    ("its operands", generic("llvm.intr.vp.reduce.fadd", "d; v4; k4; n", "f32")),
    ("its result", generic("llvm.intr.powi", "x; n", V4)),
    ("its result", generic("llvm.intr.is.fpclass", "v4", "i1", "bit = 3 : i32")),
    ("its result", generic("llvm.intr.vector.reduce.fmax", "v4", V4)),
    ("element type", generic("llvm.intr.vector.extract", "v4", "vector<2xi32>", "pos = 0")),
    (
        "narrower than",
        op("%r = llvm.intr.experimental.constrained.fptrunc %x tonearest ignore : f32 to f64"),
    ),
]


@pytest.mark.parametrize(("message", "text"), [*OF_MLIR, *OF_LLVM])
def test_a_broken_rule_is_named(message, text):
    module = parse(text)
    with pytest.raises(InvalidIR, match=message):
        verify(module)


def test_mlir_rejects_the_same_samples():
    verdicts = accepted_by_mlir([text for _, text in OF_MLIR])
    assert [text for (_, text), accepted in zip(OF_MLIR, verdicts, strict=True) if accepted] == []
