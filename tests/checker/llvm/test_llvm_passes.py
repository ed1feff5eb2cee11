"""Lowerings that are half done, and lowered code against lowered code."""

from itertools import pairwise
from pathlib import Path

import pytest

from tests.checker.llvm.pairs import TO_LLVM, assert_verdict, checked, edited, lowered, with_options
from tests.checker.reports.running import check_pair, run_reproducer
from tests.semantics.notation import function

SUM = function(
    "(%m: !S1) -> i32",
    "%n = memref.dim %m, 0_index : !S1;"
    " %r = scf.for %i = 0_index to %n step 1_index iter_args(%a = 0_i32) -> i32 {;"
    " %x = memref.load %m[%i] : !S1; %s = arith.addi %a, %x : i32; scf.yield %s : i32; }",
)
PASSES = ["finalize-memref", "convert-arith", "convert-cf", "convert-func"]


@pytest.mark.parametrize("order", [PASSES, PASSES[::-1]], ids=lambda order: order[0])
def test_each_pass_is_proved_alone(order):
    stages = [lowered(SUM, "--convert-scf-to-cf")]
    for flag in [*[f"--{name}-to-llvm" for name in order], "--reconcile-unrealized-casts"]:
        stages.append(lowered(stages[-1], flag))
    assert len(set(stages)) == len(stages)
    for before, after in pairwise(stages):
        assert_verdict(checked(before, after), "proved")


def test_the_network_of_the_readme_is_proved_and_refuted_without_its_relu():
    source = (Path(__file__).parents[3] / "examples/network/dense.mlir").read_text()
    target = lowered(source, f"--one-shot-bufferize=bufferize-function-boundaries {TO_LLVM}")
    assert_verdict(checked(source, target, "dense"), "proved")
    wrong = edited(target, "intr.maximum", "intr.minimum")
    assert_verdict(checked(source, wrong, "dense"), "refuted")


def test_the_reproducer_of_a_lowering_that_allocates_runs(tmp_path):
    source = function(
        "(%x: i32) -> memref<i32>",
        "%r = memref.alloc() : memref<i32>; %y = arith.addi %x, 1_i32 : i32;"
        " memref.store %y, %r[] : memref<i32>",
    )
    wrong = edited(lowered(source), "llvm.add", "llvm.sub")
    assert check_pair(tmp_path, source, wrong, "--reproducer", tmp_path) == 1
    before, after, process = run_reproducer(tmp_path / "f.mlir")
    assert process.returncode == 0
    assert int(before.split()[-1]) - int(after.split()[-1]) == 2


@pytest.mark.parametrize(
    ("signature", "body"),
    [
        ("() -> memref<4xi32>", "%r = memref.alloc() {alignment = 64} : memref<4xi32>"),
        ("() -> memref<4xi32>", "%r = memref.get_global @g : memref<4xi32>"),
        (
            "()",
            "%m = memref.alloca() {alignment = 64} : memref<4xi32>;"
            " func.call @e(%m) : (memref<4xi32>) -> ()",
        ),
    ],
)
def test_lowering_signatures_before_memrefs_is_no_alarm(signature, body):
    symbols = 'memref.global "private" constant @g : memref<4xi32> = dense<1>\n'
    source = function(signature, body, symbols + "func.func private @e(memref<4xi32>)")
    half = lowered(source, "--convert-func-to-llvm")
    assert checked(half, lowered(half)).verdict in ("proved", "tested")


def copying(type):
    return function(f"(%m: {type}, %n: {type})", f"memref.copy %m, %n : {type} to {type}")


FRESH = function(
    "(%n: index, %x: i32) -> !M1",
    "%r = memref.alloc(%n) {alignment = 64} : !M1; memref.store %x, %r[0_index] : !M1",
)
TEMPORARY = function(
    "(%x: i32) -> i32",
    "%m = memref.alloc() {alignment = 64} : memref<i32>; memref.store %x, %m[] : memref<i32>;"
    " %r = memref.load %m[] : memref<i32>; memref.dealloc %m : memref<i32>",
)
ROW, BYTES = "memref<?xi32>", "memref<?xi8>"
MEMREFS, VECTORS = "--finalize-memref-to-llvm", "--convert-vector-to-llvm"

# The source and the passes; then an edit, and words of its refutation.
CASES = {
    "a loop": (SUM, TO_LLVM, '"slt"', '"sle"', ""),
    "a memref and its descriptor": (SUM, MEMREFS, r"\[4, 0\]", "[3, 0]", ""),
    "an index and an integer": (
        function("(%i: index, %j: index) -> index", "%r = arith.divui %i, %j : index"),
        *("--convert-arith-to-llvm", "udiv", "urem", "result 0"),
    ),
    "a vector and its rows": (
        function("(%v: !V2) -> !V2", "%r = arith.addi %v, %v : !V2"),
        *("--convert-arith-to-llvm", r"(extractvalue %\d+)\[1\]", r"\1[0]", "result 0"),
    ),
    "malloc": (
        FRESH,
        TO_LLVM,
        r"(?s)(%\d+)( = llvm.inttoptr.*?insertvalue )%\d+",
        r"\1\2\1",
        "allocated pointer",
    ),
    "free": (TEMPORARY, TO_LLVM, r"(extractvalue %\d+)\[0\]", r"\1[1]", ""),
    "aligned_alloc": (
        *(TEMPORARY, with_options(memref="use-aligned-alloc")),
        *(r"(llvm.store .*\n)((?:.*\n)*)(.*call @free.*\n)", r"\2\3\1", ""),
    ),
    "the generic allocators": (
        *(TEMPORARY, with_options(memref="use-generic-functions")),
        *(r".*call @\w+_free.*\n", r"\g<0>\g<0>", ""),
    ),
    "memcpy": (copying("!M1"), TO_LLVM, r'memcpy"\((%\d+), (%\d+)', r'memcpy"(\2, \1', ""),
    "memrefCopy": (copying("!S1"), TO_LLVM, r"llvm.call @memrefCopy.*", "", "%n"),
    "abort": (
        function("(%c: i1)", 'cf.assert %c, "no"'),
        *(TO_LLVM, r"\^bb1, \^bb2", "^bb2, ^bb1", ""),
    ),
    "a number that is printed": (
        function("(%x: i64)", "vector.print %x : i64"),
        *(TO_LLVM, r"llvm.call @printNewline.*", "", "number of calls"),
    ),
    "a text that is printed": (
        function("()", 'vector.print str "a"'),
        *(TO_LLVM, r"\[97,", "[98,", "print"),
    ),
    "lanes that may be out of bounds": (
        function("(%m: !M1, %i: index) -> !V1", "%r = vector.load %m[%i] : !M1, !V1"),
        *(VECTORS, "alignment = 4", "alignment = 16", "aligned"),
    ),
    "elements in bytes": (
        function(
            f"(%b: {BYTES}, %i: index) -> i32",
            f"%m = memref.view %b[%i][] : {BYTES} to memref<i32>;"
            " %r = memref.load %m[] : memref<i32>",
        ),
        *(TO_LLVM, "ptr, i8", "ptr, i16", ""),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_lowering_is_proved_and_an_edit_is_refuted(name):
    source, passes, old, new, words = CASES[name]
    target = lowered(source, passes)
    assert checked(source, target).verdict.value == "proved"
    assert_verdict(checked(source, edited(target, old, new)), f"refuted: {words}")


def test_lowered_code_is_checked_against_lowered_code():
    loop, straight = lowered(SUM), lowered(TEMPORARY)
    for source in (loop, straight):
        assert_verdict(checked(source, lowered(source, "--canonicalize --cse")), "proved")
    assert_verdict(checked(straight, edited(straight, r"llvm.store .*", "")), "refuted: poison")
