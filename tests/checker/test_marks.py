"""Attributes of functions that LLVM obeys."""

import re
import subprocess
from pathlib import Path

import pytest

from mlir_prove.checker import check, marks
from tests.checker.suites import RIGHT, function
from tests.environment import missing, tool

DEFINITIONS = Path("/usr/lib/llvm-22/include/mlir/Dialect/LLVMIR/LLVMOps.td")
C_INTERFACE = "llvm.emit_c_interface"


def marked(text, mark):
    return text.replace("-> i8 {", f"-> i8 attributes {{{mark}}} {{", 1) if mark else text


def test_every_attribute_of_an_llvm_function_is_a_mark_or_a_hint():
    if not DEFINITIONS.exists():
        missing("libmlir-22-dev is not installed")
    arguments = re.search(r"def LLVM_LLVMFuncOp.*?\(ins(.*?)\);", DEFINITIONS.read_text(), re.S)
    of_func = {"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"}
    known = {*marks.OF_FUNCTIONS.split(), *marks.HINTS.split()}
    assert {*re.findall(r"\$(\w+)", arguments[1])} - of_func == known


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (C_INTERFACE, "", "unsupported"),
        ("", C_INTERFACE, "proved"),
        ('target_cpu = "znver3"', 'target_cpu = "znver3"', "proved"),
        ('target_cpu = "znver3"', 'target_cpu = "i386"', "unsupported"),
        ("no_nans_fp_math = true", "no_nans_fp_math = true", "unsupported"),
        ("llvm.will_return", "llvm.will_return", "unsupported"),
    ],
)
def test_a_change_to_how_a_function_is_called(before, after, verdict):
    (result,) = check(marked(function(), before), marked(RIGHT, after), timeout=60)
    assert result.verdict == verdict


def test_a_callee_that_gains_a_c_interface_is_another_function():
    caller = "func.func @f() { call @g() : () -> ()\nreturn }\nfunc.func private @g()"
    (result,) = check(caller, f"{caller} attributes {{{C_INTERFACE}}}", function="f")
    assert result.verdict == "unsupported"


def calling(declared, mark, type, results="i32"):
    return f"""func.func private @g({declared}) -> ({results}) attributes {{{mark}}}
    func.func @f(%a: {type}) -> i32 {{
      %r:{results.count(",") + 1} = call @g(%a) : ({type}) -> ({results})
      return %r#0 : i32
    }}"""


BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
TENSOR, LOWER = "tensor<1xi32>", "--convert-to-llvm"


@pytest.mark.parametrize("mark", ["llvm.readnone", 'passthrough = ["readnone"]'])
@pytest.mark.parametrize(("type", "flag"), [(TENSOR, BUFFERIZE), ("memref<1xi32>", LOWER)])
def test_a_callee_that_takes_a_buffer_may_not_deny_that_it_reads(type, flag, mark):
    text = calling(type, mark, type)
    done = subprocess.run([tool("mlir-opt-22"), flag], input=text, capture_output=True, text=True)
    (result,) = check(text, done.stdout, function="f", timeout=60)
    assert result.verdict == "unsupported"
    assert mark.split()[0] in result.reason


@pytest.mark.parametrize(
    ("text", "flag", "verdict"),
    [
        (calling(TENSOR, "llvm.readonly", TENSOR), BUFFERIZE, "unsupported"),
        (calling(TENSOR + " {llvm.noalias}", "", TENSOR), BUFFERIZE, "unsupported"),
        (calling(TENSOR, "llvm.no_unwind", TENSOR), BUFFERIZE, "proved"),
        (calling("i32", "llvm.readnone", "i32"), LOWER, "proved"),
        (calling("memref<1xi32>", "llvm.readonly", "memref<1xi32>"), LOWER, "proved"),
        (calling("memref<*xi32>", "llvm.readonly", "memref<*xi32>"), LOWER, "unsupported"),
    ],
)
def test_a_mark_may_not_outlast_the_way_in_which_values_are_passed(text, flag, verdict):
    done = subprocess.run([tool("mlir-opt-22"), flag], input=text, capture_output=True, text=True)
    (result,) = check(text, done.stdout, function="f", timeout=60)
    assert result.verdict == verdict
    assert verdict == "proved" or "with a new signature" in result.reason


def test_a_callee_that_stores_its_results_does_touch_memory():
    source = calling("i32", f"{C_INTERFACE}, llvm.readnone", "i32", "i32, i32")
    target = """!pair = !llvm.struct<(i32, i32)>
    llvm.func @_mlir_ciface_g(!llvm.ptr, i32) attributes {llvm.readnone}
    llvm.func @f(%a: i32) -> i32 {
      %one = llvm.mlir.constant(1 : i64) : i64
      %slot = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
      llvm.call @_mlir_ciface_g(%slot, %a) : (!llvm.ptr, i32) -> ()
      %pair = llvm.load %slot : !llvm.ptr -> !pair
      %r = llvm.extractvalue %pair[0] : !pair
      llvm.return %r : i32
    }"""
    (result,) = check(source, target, function="f", timeout=60)
    assert result.verdict == "unsupported" and "with a new signature" in result.reason
    plain = source.replace(", llvm.readnone", ""), target.replace("llvm.readnone", "")
    assert [result.verdict for result in check(*plain, function="f", timeout=60)] == ["proved"]


def test_an_external_name_that_is_not_utf8_is_refused():
    text = calling("i32", "", "i32")
    before, after = [text.replace("@g", f'@"g\\{byte}"') for byte in ("FF", "FE")]
    (result,) = check(before, after, function="f")
    assert result.unsupported == "a name that is not UTF-8"


@pytest.mark.parametrize("release", [19, 22])
def test_unused_declarations_may_be_lowered_with_their_marks(release):
    text = """func.func private @pure(f32) -> f32 attributes {llvm.readnone}
    func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
    func.func private @reads(memref<?xf32> {bufferization.access = "read"})
    func.func @f(%x: f32) -> f32 { return %x : f32 }"""
    command = [tool(f"mlir-opt-{release}"), "--convert-func-to-llvm"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert [result.verdict for result in check(text, done.stdout)] == ["proved"]
