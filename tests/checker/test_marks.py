"""Attributes of functions that LLVM obeys."""

import re
from pathlib import Path

import pytest

from mlir_prove.checker import check, marks
from tests.checker.suites import RIGHT, function
from tests.environment import missing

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
