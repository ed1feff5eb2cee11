"""Each calling convention, on what `mlir-opt` makes and on a small edit of that."""

import pytest

from mlir_prove import check
from tests.checker.llvm.pairs import (
    TO_LLVM,
    assert_verdict,
    checked,
    edited,
    lowered,
    with_options,
)
from tests.semantics.notation import function

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
DENSE = f"{BUFFERIZE}+function-boundary-type-conversion=identity-layout-map"
BARE = with_options(func="use-bare-ptr-memref-call-conv")
NARROW = with_options(every="index-bitwidth=32")
WRAPPED = f"--llvm-request-c-wrappers {TO_LLVM}"
FIXED, ANY = "memref<2x3xi32>", "memref<*xi32>"

LOAD = function("(%m: !S2, %i: index, %j: index) -> i32", "%r = memref.load %m[%i, %j] : !S2")
SAME = function("(%m: !S1) -> !S1", "%m")
EXTRACT = function("(%t: !T1, %i: index) -> i32", "%r = tensor.extract %t[%i] : !T1")
INSERT = function("(%t: !T1, %i: index, %x: i32) -> !T1", "%r = tensor.insert %x into %t[%i] : !T1")
SINGLE = function(
    "(%x: i32, %y: i32) -> tensor<1xi32>", "%r = tensor.from_elements %x : tensor<1xi32>"
)
TWO = "func.func @f(%x: i8, %y: i8) -> (i8, i8) { return %x, %y : i8, i8 }"


def calling(attributes=""):
    declaration = f"func.func private @g(memref<i8>) -> !S1 {attributes}"
    body = (
        "%m = memref.alloca() : memref<i8>; memref.store %x, %m[] : memref<i8>;"
        " %n = func.call @g(%m) : (memref<i8>) -> !S1; %r = memref.dim %n, 0_index : !S1"
    )
    return function("(%x: i8) -> index", body, declaration)


def on_global(declaration, body):
    start = "%g = memref.get_global @g : memref<2xi32>"
    return function("(%i: index, %x: i32) -> i32", f"{start}; {body}", declaration)


FROM_GLOBAL = "%r = memref.load %g[%i] : memref<2xi32>"
OTHER_STRIDE, SIZE_FOR_OFFSET = (r"\[4, 0\]", "[4, 1]"), (r"(extractvalue %\d+)\[2\]", r"\1[3, 0]")
NO_STORE = r"llvm.store .*", ""

# The source, the passes, and their verdict; then an edit, and words of its refutation.
CASES = {
    "expanded": (LOAD, TO_LLVM, "proved", *OTHER_STRIDE, ""),
    "a returned offset": (SAME, TO_LLVM, "proved", "%arg2,", "%arg3,", "result 0"),
    "a returned allocation": (SAME, TO_LLVM, "proved", "%arg0,", "%arg1,", "allocated pointer"),
    "a poison field": (
        SAME,
        TO_LLVM,
        "proved",
        r"llvm.insertvalue %arg2, (%\d+)\[2\]",
        r"llvm.insertvalue %arg1, \1[1]",
        "offset",
    ),
    "a field that the type fixes": (
        function(f"(%m: {FIXED}) -> {FIXED}", "%m"),
        *(TO_LLVM, "proved", "%arg5,", "%arg6,", "strides[0]"),
    ),
    "bare": (
        function(f"(%m: {FIXED}, %i: index) -> i32", f"%r = memref.load %m[%i, 1_index] : {FIXED}"),
        *(BARE, "proved", r"\(3 : index", "(2 : index", "result 0"),
    ),
    "a bare result": (
        function(f"(%m: {FIXED}, %n: {FIXED}) -> {FIXED}", "%m"),
        *(BARE, "proved", r"return %\w+", "return %arg1", "result 0"),
    ),
    "an unranked argument": (
        function(
            f"(%u: {ANY}) -> index",
            f"%m = memref.cast %u : {ANY} to !S1; %r = memref.dim %m, 0_index : !S1",
        ),
        *(TO_LLVM, "proved", r"\[3, 0\]", "[4, 0]", "result 0"),
    ),
    "an unranked result": (
        function(f"(%m: !S1) -> {ANY}", f"%r = memref.cast %m : !S1 to {ANY}"),
        *(TO_LLVM, "proved", r'"llvm.intr.memcpy".*', "", ""),
    ),
    "an unranked result that the caller frees": (
        function(f"(%m: memref<i32>) -> {ANY}", f"%r = memref.cast %m : memref<i32> to {ANY}"),
        *(TO_LLVM, "proved", r"llvm.call @malloc\((%\d+)\)", r"llvm.alloca \1 x i64", "free"),
    ),
    "several results": (TWO, TO_LLVM, "proved", "%arg1,", "%arg0,", "result 1"),
    "a complex number": (
        function("(%z: complex<f32>) -> f32", "%r = complex.im %z : complex<f32>"),
        *(TO_LLVM, "proved", r"\[1\]", "[0]", "result 0"),
    ),
    "rows of a vector": (
        function("(%v: !V2) -> i32", "%r = vector.extract %v[1, 0] : i32 from !V2"),
        *(TO_LLVM, "proved", r"\[1\]", "[0]", "result 0"),
    ),
    "32 bits": (LOAD, NARROW, "proved, 32-bit-index", *OTHER_STRIDE, ""),
    "32 bits by a cast": (
        function("(%i: index) -> index", "%r = arith.shrui %i, 4_index : index"),
        *(
            "--convert-arith-to-llvm=index-bitwidth=32",
            "proved, 32-bit-index",
            "lshr",
            "ashr",
            "result 0",
        ),
    ),
    "a tensor of any layout": (EXTRACT, f"{BUFFERIZE} {TO_LLVM}", "proved", *SIZE_FOR_OFFSET, ""),
    "a dense tensor": (
        *(EXTRACT, f"{DENSE} {TO_LLVM}", "proved, identity-layout"),
        *(r"ptr, i32", "ptr, i64", ""),
    ),
    "a tensor result": (INSERT, f"{BUFFERIZE} {TO_LLVM}", "proved", *NO_STORE, "result 0"),
    "a dropped result": (
        *(INSERT, f"{BUFFERIZE} --drop-equivalent-buffer-results {TO_LLVM}", "proved"),
        *(*NO_STORE, "result 0"),
    ),
    "an out-parameter": (
        SINGLE,
        f"{DENSE} --buffer-results-to-out-params=modify-public-functions {TO_LLVM}",
        *("proved, identity-layout", "store %arg0", "store %arg1", "result 0"),
    ),
    "an external": (calling(), TO_LLVM, "proved", r"\[3, 0\]", "[4, 0]", "result 0"),
    "an external's C interface": (
        calling("attributes {llvm.emit_c_interface}"),
        *(TO_LLVM, "proved", r"\[3, 0\]( : .*\n.*return)", r"[4, 0]\1", "result 0"),
    ),
    "a constant": (
        on_global(
            'memref.global "private" constant @g : memref<2xi32> = dense<[5, 7]>', FROM_GLOBAL
        ),
        *(TO_LLVM, "proved", r"\[5, 7\]", "[5, 8]", "result 0"),
    ),
    "a variable": (
        on_global(
            "memref.global @g : memref<2xi32> = dense<0>",
            f"{FROM_GLOBAL}; memref.store %x, %g[%i] : memref<2xi32>",
        ),
        *(TO_LLVM, "proved", *NO_STORE, "@g"),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_lowering_is_proved_and_an_edit_is_refuted(name):
    source, passes, verdict, old, new, words = CASES[name]
    target = lowered(source, passes)
    assert_verdict(checked(source, target), verdict)
    assert_verdict(checked(source, edited(target, old, new)), f"refuted: {words}")


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (SAME, r"(extractvalue %\d+)\[2\]", r"\1[3, 0]"),
        (TWO, r"\(%arg1, %arg2\)", "(%arg2, %arg1)"),
    ],
    ids=["a memref", "several results"],
)
def test_a_c_wrapper_has_a_verdict_of_its_own(source, old, new):
    target = lowered(source, WRAPPED)
    assert_verdict(checked(source, target, "_mlir_ciface_f"), "proved")
    assert_verdict(checked(source, edited(target, old, new)), "proved")
    assert_verdict(checked(source, edited(target, old, new), "_mlir_ciface_f"), "refuted")


def test_a_dense_layout_may_be_assumed():
    target = lowered(EXTRACT, f"{BUFFERIZE} {TO_LLVM}")
    no_offset = edited(target, r"(inbounds\|nuw) %\d+", r"\1 %arg1")
    assert_verdict(checked(EXTRACT, no_offset), "refuted")
    dense = checked(EXTRACT, no_offset, assume=frozenset({"identity-layout"}))
    assert_verdict(dense, "proved, identity-layout")


def test_it_must_be_plain_which_result_was_dropped():
    source = (
        "func.func @f(%t: tensor<i8>) -> (tensor<i8>, tensor<f32>, tensor<i8>) { ub.unreachable }"
    )
    target = lowered("func.func @f(%m: memref<i8>) -> memref<i8> { return %m : memref<i8> }")
    source = source.replace(
        "ub.unreachable",
        "%e = tensor.empty() : tensor<f32> return %t, %e, %t : tensor<i8>, tensor<f32>, tensor<i8>",
    )
    assert_verdict(checked(source, target), "unsupported: which of its results")


def test_an_unranked_argument_of_which_only_the_base_is_used_is_proved_at_every_rank():
    before = """func.func @f(%m: memref<*xi32>) -> i32 {
      %v = memref.reinterpret_cast %m to offset: [0], sizes: [], strides: []
        : memref<*xi32> to memref<i32>
      %r = memref.load %v[] : memref<i32>
      return %r : i32
    }"""
    after = lowered(before, "--finalize-memref-to-llvm")
    assert_verdict(checked(before, after), "proved")


@pytest.mark.parametrize(
    ("elements", "text", "verdict"),
    [("[97, 98]", "ab", "proved"), ("97", "aa", "proved"), ("97", "ab", "unsupported")],
)
def test_a_global_of_bytes_may_be_lowered_to_a_string(elements, text, verdict):
    before = f"""memref.global @g : memref<2xi8> = dense<{elements}>
    func.func @f(%i: index) -> i8 {{
      %m = memref.get_global @g : memref<2xi8>
      %r = memref.load %m[%i] : memref<2xi8>
      return %r : i8
    }}"""
    after = edited(lowered(before), r"dense<.*> : tensor<2xi8>", f'"{text}"')
    assert checked(before, after).verdict == verdict


def test_a_buffer_on_the_stack_has_no_room_before_its_first_element():
    before = """func.func @f(%x: i32) -> i32 {
      %m = memref.alloca() : memref<i32>
      memref.store %x, %m[] : memref<i32>
      %r = memref.load %m[] : memref<i32>
      return %r : i32
    }"""
    through = """%d = builtin.unrealized_conversion_cast %m : memref<i32>
        to !llvm.struct<(ptr, ptr, i64)>
      %p = llvm.extractvalue %d[1] : !llvm.struct<(ptr, ptr, i64)>
      %q = llvm.getelementptr inbounds %p[{}] : (!llvm.ptr) -> !llvm.ptr, i32
      %s = llvm.getelementptr %q[{}] : (!llvm.ptr) -> !llvm.ptr, i32
      %r = llvm.load %s : !llvm.ptr -> i32"""
    for step, verdict in ((1, "proved"), (-1, "refuted")):
        after = edited(before, r"%r = memref.load.*", through.format(step, -step))
        assert checked(before, after).verdict == verdict


MARKED = """func.func private @e(memref<i64>) -> i64 attributes {{{}}}
func.func @f(%m: memref<i64>) -> i64 {{
  %v = call @e(%m) : (memref<i64>) -> i64
  return %v : i64
}}"""


def test_a_callee_that_asks_for_bare_pointers_may_get_them():
    before = MARKED.format("llvm.bareptr")
    assert {result.verdict for result in check(before, lowered(before, TO_LLVM))} == {"proved"}


def test_a_lowered_declaration_may_not_ask_for_a_c_interface():
    after = """func.func private @e(!llvm.ptr, !llvm.ptr, i64) -> i64
        attributes {llvm.emit_c_interface}
    llvm.func @f(%a: !llvm.ptr, %p: !llvm.ptr, %o: i64) -> i64 {
      %v = func.call @e(%a, %p, %o) : (!llvm.ptr, !llvm.ptr, i64) -> i64
      llvm.return %v : i64
    }"""
    (result,) = check(MARKED.format(""), after, function="f")
    assert result.verdict == "unsupported"
    assert "'llvm.emit_c_interface' on a lowered declaration" in result.reason
