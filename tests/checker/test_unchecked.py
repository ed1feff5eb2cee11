"""What changes outside the functions that are checked, and settings that change their meaning."""

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.cli import main
from mlir_prove.checker.modules import Text, obstacle, plan
from tests.checker.suites import case, function, run
from tests.environment import tool

HOST = function(name="host")
SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) { transform.yield }
}
"""


def private(name="g", op="$"):
    return function(op, name).replace("func.func", "func.func private")


def calling(callee, name, op="addi"):
    call = f"%c = call @{callee}(%r, %b) : (i8, i8) -> i8\n  return %c"
    return function(op, name).replace("return %r", call)


def planned(before, after):
    """For each task that is not unchanged: its verdict, if that takes no check."""
    tasks = plan(Text(before, "before"), Text(after, "after"))
    return {t.name: (r := obstacle(t)) and r.verdict for t in tasks if not t.is_unchanged}


def edited(text, old="addi", new="subi"):
    return planned(HOST + text.replace("$", old), HOST + text.replace("$", new))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("gpu.module @m { gpu.func @k(%a: i8) { %r = arith.$ %a, %a : i8 gpu.return } }", "m"),
        ('"acme.kernel"() ({ "acme.$"() : () -> () }) {sym_name = "k"} : () -> ()', "k"),
        ("acme.kernel private @k { acme.$ }", "k"),
        ('"acme.module"() ({' + function("$") + "}) : () -> ()", "<top level>"),
        ("%r = arith.$ %a, %a : i8\n%a = arith.constant 1 : i8", "<top level>"),
        ("module @inner { acme.$ }", "inner::<top level>"),
        ('module @inner attributes {llvm.module_asm = ["$"]} {}', "inner::<attributes>"),
        ("func.func private @d() attributes {llvm.$}", "d"),
        ("transform.sequence failures(propagate) {} acme.$", "<top level>"),
    ],
)
def test_a_change_outside_a_function_is_unsupported(text, name):
    assert edited(text) == {name: "unsupported"}
    assert edited(text, new="addi") == {}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("memref.global @v : memref<i8> = dense<$>", "v"),
        ("memref.global constant @v : memref<$xi8>  = dense<0>", "v"),
        ('memref.global "private" constant @v : memref<i8> = dense<$>\nacme.use @v', "v"),
        ("func.func private @d(tensor<$xi8>)", "d"),
    ],
)
def test_so_is_a_change_to_a_global_or_a_declaration(text, name):
    assert edited(text, "1", "2") == {name: "unsupported"}


def test_straight_code_at_the_top_level_is_checked_as_a_function():
    def using(op):
        made = f'%a = "acme.source"() : () -> i8\n%r = arith.{op} %a, %a : i8\n'
        return made + '"acme.use"(%r) : (i8) -> ()'

    for op, verdict in (("ori", "proved"), ("xori", "refuted")):
        (result,) = check(using("andi"), using(op))
        assert (result.function, result.verdict) == ("<top level>", verdict)


def test_what_vanishes_or_appears():
    named = '"acme.entry"() {to = @g} : () -> ()\n'
    for before, after, expected in [
        ("memref.global @v : memref<i8> = dense<1>", "", {"v": "unsupported"}),
        ("memref.global constant @v : memref<i8> = dense<1>", "", {}),
        (named + private(op="addi"), named, {"g": "unsupported"}),
        ("module @m { acme.op }", "", {"m::<top level>": "unsupported"}),
        ("", "acme.initializer @i {}", {"i": "unsupported"}),
        ('memref.global "private" @v : memref<i8>\nfunc.func private @d()', "", {}),
        (private(op="addi"), "", {}),
        ("", 'memref.global "private" @v : memref<i8>\nfunc.func private @d()', {}),
        (SCRIPT, "", {}),
        (SCRIPT + f"module {{ {function()} }}", f"module {{ {function()} }}", {}),
        (SCRIPT, SCRIPT.replace("%root", "%arg0"), {}),
        ("acme.k @k(%a: i8) { acme.use %a } // old", "acme.k @k(%0: i8) {\nacme.use %0\n}", {}),
    ]:
        assert planned(HOST + before, HOST + after) == expected


def test_unread_text_is_compared_with_the_values_that_it_names():
    text = "{} = arith.constant 1 : i8\n{} = arith.constant 2 : i8\nacme.use @u %a"
    assert planned(text.format("%a", "%b"), text.format("%b", "%a")) == {
        "<top level>": "unsupported"
    }


@pytest.mark.parametrize(
    "user",
    [
        '"acme.table"() {entries = [{callback = @g}]} : () -> ()',
        '"acme.table"() {entry = #acme.reference<@g>} : () -> ()',
        "acme.entry @g",
        "func.func @user() { acme.call @g\nreturn }",
        "func.func @user() attributes {acme.callback = @g} { return }",
        "module attributes {acme.entry = @g} {}",
    ],
)
def test_a_private_function_that_anything_may_call_is_checked_by_itself(user):
    assert "g" not in edited(calling("g", "caller") + private())
    assert edited(calling("g", "caller") + private() + user)["g"] is None


def test_a_cycle_of_private_functions_is_checked():
    cycle = (calling("h", "g", "$") + calling("g", "h")).replace("func.func", "func.func private")
    assert edited(cycle) == {"g": None, "h": None}


def test_functions_of_one_name_in_unnamed_modules_are_all_checked():
    text = f"module {{ module {{}} module {{ {function('$')} }} }} module {{ {function()} }}"
    assert list(edited(text)) == ["0::1::f"]


def test_a_property_is_not_the_same_as_a_discardable_attribute():
    text = 'func.func @f(%a: i8) { "arith.extui"(%a) $ : (i8) -> i16\nreturn }'
    assert list(edited(text, "{nonNeg}", "<{nonNeg}>")) == ["f"]


def test_the_api_and_the_command_say_so(tmp_path):
    before, after = HOST + "acme.kernel @k { acme.add }", HOST + "acme.kernel @k { acme.sub }"
    results = check(before, after, timeout=60)
    assert [(r.function, r.verdict) for r in results] == [("host", "proved"), ("k", "unsupported")]
    done = run("check", case(tmp_path, after, before))
    assert done.returncode == 3 and "acme.kernel" in done.results[1]["reason"]


@pytest.mark.parametrize(("flag", "code"), [("--canonicalize", 1), ("--symbol-dce", 0)])
def test_opt_and_lit_check_the_body_of_a_kernel(flag, code, tmp_path):
    kernel = """gpu.module @m { gpu.func @k(%m: memref<index>, %a: index) kernel {
      %t = arith.index_cast %a : index to i8
      %r = arith.index_cast %t : i8 to index
      memref.store %r, %m[] : memref<index>
      gpu.return
    } }
    """
    test, opt = tmp_path / "test.mlir", tool("mlir-opt-22")
    test.write_text(f"// RUN: mlir-opt %s {flag}\n{HOST}{kernel}{SCRIPT}")
    assert run("opt", test, "--tool", opt, "--", flag).returncode == code
    assert run("lit", test, f"--tool=mlir-opt={opt}").returncode == code


@pytest.mark.parametrize(
    ("setting", "is_ours"),
    [
        ("dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32 : i64>>", False),
        ("dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<2xi64>, index = 32 : i64>", False),
        ("any.name = #dlti.dl_spec<index = 32>", False),
        ('dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">', False),
        ("dlti.dl_spec = #dlti.dl_spec<i16 = dense<[32, 32]> : vector<2xi64>>", False),
        ('llvm.data_layout = "E-m:e-i64:64"', False),
        ('llvm.data_layout = "e-p:32:32"', False),
        ('llvm.data_layout = "e-i64:64-p00:32:32"', False),
        ('llvm.data_layout = "e-i64:64-i0000000032:8"', False),
        ('llvm.data_layout = "e-i64:64-a00:64"', False),
        ("dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<00> = dense<32> : vector<4xi64>>", False),
        ('llvm.target_triple = "x86_64-unknown-linux-gnux32-elf"', False),
        ('llvm.data_layout = "e-i64:64-v16:16-v32:32-n16:32:64"', True),
        ('llvm.data_layout = "e-p1:32:32-i64:64"', False),
        ('llvm.target_triple = "s390x-linux-gnu"', False),
        ('llvm.data_layout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"', True),
        ('llvm.data_layout = "", llvm.target_triple = "x86_64-unknown-linux-gnu"', True),
        (
            "dlti.dl_spec = #dlti.dl_spec<index = 64 : i64, i1 = dense<8> : vector<2xi64>,"
            ' !llvm.ptr<270> = dense<32> : vector<4xi64>, "dlti.endianness" = "little">',
            True,
        ),
    ],
)
def test_a_data_layout_must_be_ours(setting, is_ours):
    plain = f"module {{ module @m {{ {function()} }} }}"
    laid_out = plain.replace("module", f"module attributes {{{setting}}}", 1)
    for before, after in ((laid_out, laid_out), (plain, laid_out)):
        task, *others = plan(Text(before, "before"), Text(after, "after"))
        assert (obstacle(task) is None) is is_ours
        assert task.is_unchanged is (is_ours or before == after) is (not others)


def test_specs_and_runs_heed_the_data_layout(tmp_path):
    file = tmp_path / "spec.mlir"
    pair = function(name="src") + function(name="tgt")
    file.write_text(f'module attributes {{llvm.data_layout = "E"}} {{ {pair} }}')
    assert run("spec", file).verdicts == ["unsupported"]
    assert main(["run", str(file), "--function", "src"]) == 3


def test_atomic_kinds_are_numbered_as_the_tool_numbers_them():
    text = """func.func @f(%m: memref<4xi32>) -> i32 {
      %r = affine.parallel (%i) = (0) to (4) reduce ("muli") -> i32 {
        %x = affine.load %m[%i] : memref<4xi32>
        affine.yield %x : i32
      }
      %s = memref.alloca() : memref<i32>
      memref.store %r, %s[] : memref<i32>
      %old = memref.atomic_rmw maxs %r, %s[] : (i32, memref<i32>) -> i32
      return %old : i32
    }"""
    done = run("opt", "-", "--tool", tool("mlir-opt-19"), "--", "--lower-affine", input=text)
    assert done.verdicts == ["proved", "proved"] and done.results[0]["unchanged"]


def test_a_new_function_may_not_replace_one_that_lowered_code_calls():
    new = "func.func @{}(%x: f32, %y: f32) -> f32 {{ return %y : f32 }}".format
    assert planned(HOST, HOST + new("fmodf")) == {"fmodf": "unsupported"}
    assert planned(HOST, HOST + new("helper")) == {}
