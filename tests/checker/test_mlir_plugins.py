"""Meanings of ops that are written in MLIR."""

import itertools
import json
import subprocess

import pytest

from mlir_prove import InputError, check, opt, spec
from mlir_prove.checker.cli import main
from mlir_prove.checker.plugins import use_plugins
from tests.checker.suites import case, run
from tests.environment import ROOT, tool

EXAMPLE = ROOT / "examples" / "mlir-plugin"
SCALE = """
func.func @scale(%x: i32, %by: i32 {mlir_prove.attribute = "by"}) -> i32
    attributes {mlir_prove.op = "acme.scale"} {
  %r = arith.muli %x, %by : i32
  return %r : i32
}
"""
USE = '%r = "acme.scale"(%x) {by = 2 : i32} : (i32) -> i32'
NUMBERS = itertools.count()
DOUBLED = "%r = arith.addi %x, %x : i32"


def f(body, type="i32", result=None, head="@f", marks=""):
    result = result or type
    return (
        f"func.func {head}(%x: {type}) -> {result} {marks} {{\n{body}\nreturn %r : {result}\n}}\n"
    )


def meaning(op, body, type="i32", result=None, more=""):
    marks = f'attributes {{mlir_prove.op = "acme.{op}"{more}}}'
    return f(body, type, result, f"@{op}{next(NUMBERS)}", marks)


def using(op, type="i32", result=None, attributes=""):
    return f(f'%r = "acme.{op}"(%x) {attributes} : ({type}) -> {result or type}', type, result)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="plugin.mlir"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    yield save
    use_plugins([])


@pytest.fixture
def result(saved):
    return lambda plugin, before, after: check(before, after, plugins=saved(plugin), timeout=60)[0]


def test_the_example_proves_and_refutes():
    results = spec(EXAMPLE / "lowering.mlir", timeout=60)
    assert [result.verdict for result in results] == ["proved", "refuted"] * 3
    assert not any(result.assumptions for result in results)


@pytest.mark.parametrize("is_in_comment", [False, True])
def test_a_folder_of_specs_may_hold_their_plugin(saved, capsys, is_in_comment):
    plugin = saved(SCALE)
    comment = "// OPTIONS: --plugin plugin.mlir\n" * is_in_comment
    saved(comment + f(USE, head="@src") + f(DOUBLED, head="@tgt"), "a.mlir")
    flags = [] if is_in_comment else ["--plugin", str(plugin)]
    assert main(["spec", "-j", "1", "--timeout", "60", str(plugin.parent), *flags]) == 0
    assert "1 spec: 1 proved" in capsys.readouterr().out


@pytest.mark.parametrize("is_in_comment", [False, True])
def test_a_rule_on_an_op_of_a_plugin_gets_a_suggestion(saved, capsys, is_in_comment):
    plugin = saved(
        meaning("half", "%c = arith.constant 1 : i8\n%r = arith.shrsi %x, %c : i8", "i8")
    )
    comment = "// OPTIONS: --plugin plugin.mlir\n" * is_in_comment
    rule = """rule @r(%x: i8) {
      %r = "acme.half"(%x) : (i8) -> i8
      return %r : i8
    } => {
      %c = arith.constant 1 : i8
      %r = arith.shrui %x, %c : i8
      return %r : i8
    }"""
    path, flags = saved(comment + rule, "a.rule"), ["--plugin", str(plugin)] * (not is_in_comment)
    assert main(["spec", "-j", "1", "--timeout", "60", "--suggest", str(path), *flags]) == 1
    assert "where %x >= 0" in capsys.readouterr().out


def test_the_page_shows_a_plugin_that_works(result):
    page = (ROOT / "docs" / "plugins.md").read_text()
    assert SCALE in page
    assert result(SCALE, f(USE), f(DOUBLED)).verdict == "proved"
    assert result(SCALE, f(DOUBLED), f(USE.replace("= 2", "= 3"))).verdict == "refuted"


def test_a_question_mark_matches_any_extent(result):
    plugin = meaning("neg", "%r = arith.negf %x : tensor<?x2xf32>", "tensor<?x2xf32>")
    type = "tensor<3x2xf32>"
    lowered = f(f"%r = arith.negf %x : {type}", type)
    assert result(plugin, using("neg", type), lowered).verdict == "proved"
    assert result(
        plugin, using("neg", type), lowered.replace("arith.negf", "math.absf")
    ).verdict == ("refuted")


@pytest.mark.parametrize(
    ("taken", "given", "fits"),
    [
        ("memref<?xi32>", "memref<4xi32>", True),
        ("memref<?xi32, strided<[?], offset: ?>>", "memref<4xi32, strided<[2], offset: 1>>", True),
        ("memref<?xi32, strided<[?], offset: ?>>", "memref<?xi32>", True),
        ("memref<?xi32>", "memref<?xi32, strided<[?]>>", False),
        ("memref<4xi32>", "memref<?xi32>", False),
        ("memref<?xi32>", "memref<?xi32, 1>", False),
    ],
)
def test_a_memref_fits_only_if_its_cast_cannot_fail(result, taken, given, fits):
    load = "%i = arith.constant 1 : index\n%r = memref.load %x[%i] : {}"
    plugin = meaning("second", load.format(taken), taken, "i32")
    found = result(plugin, using("second", given, "i32"), f(load.format(given), given, "i32"))
    assert found.verdict == ("proved" if fits else "unsupported")


@pytest.mark.parametrize(
    "table", ["array<i32: 5, -7>", "[5 : i32, -7 : i32]", "dense<[5, 4294967289]> : tensor<2xui32>"]
)
def test_an_array_attribute_is_a_tensor(result, table):
    plugin = """
    func.func @at(%t: tensor<?xi32> {mlir_prove.attribute = "table"}, %i: index) -> i32
        attributes {mlir_prove.op = "acme.at"} {
      %r = tensor.extract %t[%i] : tensor<?xi32>
      return %r : i32
    }"""
    body = """%t = arith.constant dense<[5, -7]> : tensor<2xi32>
    %r = tensor.extract %t[%x] : tensor<2xi32>"""
    before = using("at", "index", "i32", f"{{table = {table}}}")
    assert result(plugin, before, f(body, "index", "i32")).verdict == "proved"


def test_an_attribute_chooses_among_functions_or_is_ignored(result):
    marks = ', mlir_prove.when = {{mode = "{}"}}, mlir_prove.ignores = ["name"]'
    plugin = meaning("op", "%r = arith.muli %x, %x : i32", more=marks.format("square"))
    plugin += meaning("op", DOUBLED, more=marks.format("double"))
    verdicts = [
        result(
            plugin, using("op", attributes=f'{{mode = "{mode}", name = "n"}}'), f(DOUBLED)
        ).verdict
        for mode in ("double", "square", "cube")
    ]
    assert verdicts == ["proved", "refuted", "unsupported"]


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (using("scale", "i64", attributes="{by = 2 : i32}"), "@scale takes (i32), not (i64)"),
        (using("scale", "i32", "i8", "{by = 2 : i32}"), "returns (i32), not (i8)"),
        (using("scale"), "needs the attribute 'by'"),
        (using("scale", attributes="{by = 2}"), "takes 'by' as i32, not i64"),
        (using("scale", attributes='{by = "2"}'), "takes 'by' as i32, not \"2\""),
        (using("scale", attributes="{by = 2 : i32, clamp}"), "not receive the attribute 'clamp'"),
        (
            using("scale", attributes="<{clamp}> {by = 2 : i32}"),
            "not receive the attribute 'clamp'",
        ),
        (using("scale", attributes="({}) {by = 2 : i32}"), "a region"),
        (f("%r = acme.scale %x by 2 : i32"), "the custom syntax of op 'acme.scale'"),
    ],
)
def test_a_use_that_no_function_covers_is_unsupported(result, before, words):
    found = result(SCALE, before, before)
    assert found.verdict == "unsupported" and words in found.reason


CALLING = f("%r = call @g(%x) : (i32) -> i32", head="@g")


@pytest.mark.parametrize(
    ("plugin", "line", "words"),
    [
        (SCALE.replace("acme.scale", "arith.addi"), 2, "'arith.addi' is built in"),
        (SCALE.replace("arith.muli %x, %by : i32", USE[5:]), 4, "cannot be recursive"),
        (CALLING + meaning("a", "%r = call @g(%x) : (i32) -> i32"), 2, "cannot be recursive"),
        (meaning("a", '%r = "acme.b"(%x) : (i32) -> i32'), 2, "op 'acme.b' has no meaning"),
        (SCALE + SCALE.replace("@scale", "@again"), 8, "@scale already gives"),
        (SCALE.replace("prove.op", "prove.ops"), 2, "no attribute 'mlir_prove.ops'"),
        (SCALE.replace("prove.attribute", "prove.attr"), 2, "no attribute 'mlir_prove.attr'"),
        (SCALE.replace('"acme.scale"', "3"), 2, "the name of an op"),
        (SCALE.replace("muli", "mulf"), 4, "arith.mulf"),
        (SCALE + "module @inner {}", 7, "holds functions and globals, not 'builtin.module'"),
        (SCALE.replace("muli %x, %by", "muli %x, %by twice"), 4, "custom syntax"),
        (f(DOUBLED), 1, "no function here has an attribute mlir_prove.op"),
    ],
)
def test_a_wrong_plugin_is_an_error_at_its_line(saved, capsys, plugin, line, words):
    assert main(["ops", "--plugin", str(saved(plugin))]) == 2
    said = capsys.readouterr().err
    assert f"plugin.mlir:{line}:" in said and words in said


def test_an_op_on_a_line_of_its_own_syntax_gets_no_meaning(result):
    plugin = 'func.func @s(%x: i32) attributes {mlir_prove.op = "acme.show"} { return }'
    found = result(plugin, f(f"acme.show %x loudly : i32\n{DOUBLED}"), f(DOUBLED))
    assert found.verdict == "unsupported" and "the custom syntax of op 'acme.show'" in found.reason


def test_recursion_through_two_plugins_is_an_error(saved):
    files = [
        saved(meaning(own, f'%r = "acme.{other}"(%x) : (i32) -> i32'), f"{own}.mlir")
        for own, other in ("ab", "ba")
    ]
    with pytest.raises(InputError, match="cannot be recursive"):
        check(f(DOUBLED), f(DOUBLED), plugins=files)


def test_an_assertion_binds_the_source_and_is_proved_of_the_target(result):
    body = """%zero = arith.constant 0 : i32
    %ok = arith.cmpi sge, %x, %zero : i32
    cf.assert %ok, "negative"
    %r = arith.addi %x, %zero : i32"""
    plugin, absolute = meaning("id", body), f("%r = math.absi %x : i32")
    assert result(plugin, using("id"), absolute).verdict == "proved"
    assert result(plugin, absolute, using("id")).counterexample.kind == "undefined-behaviour"


def test_a_helper_of_the_plugin_is_not_its_namesake(result):
    call = "%r = call @g(%x) : (i32) -> i32"
    plugin = f(DOUBLED, head="private @g") + meaning("double", call)
    other = f("%r = arith.muli %x, %x : i32", head="private @g")
    assert result(plugin, using("double") + other, f(call) + other).verdict == "refuted"


def test_an_external_function_must_be_declared_alike(result):
    plugin = 'func.func private @g(i32) -> i32 attributes {mlir_prove.op = "acme.g"}'
    pure = "func.func private @g(i32) -> i32 attributes {llvm.readnone}"
    found = result(plugin, using("g") + pure, using("g") + pure)
    assert found.verdict == "unsupported" and "@g unlike the plugin's" in found.reason


def test_opt_and_lit_see_through_the_op(saved):
    body = f"{USE.replace('%r', '%a')}\n%b = arith.addi %a, %a : i32\n%r = arith.subi %b, %a : i32"
    flags = "--allow-unregistered-dialect --canonicalize"
    plugin, test = saved(SCALE), saved(f"// RUN: mlir-opt %s {flags}\n{f(body)}", "test.mlir")
    results = opt(test, flags, tool=tool("mlir-opt-22"), plugins=[plugin])
    assert {(result.verdict, result.assumptions) for result in results} == {("proved", ())}
    done = run("lit", test, "--no-config", "--tool=mlir-opt=mlir-opt-22", "-j2", "--plugin", plugin)
    assert set(done.verdicts) == {"proved"} and not any(r["assumptions"] for r in done.results)


def test_run_and_ops_take_it(saved, capsys):
    flags = ["--plugin", str(saved(SCALE))]
    inputs = saved(json.dumps([21]), "inputs.json")
    assert main(["run", str(saved(f(USE), "f.mlir")), "--inputs", str(inputs), *flags]) == 0
    assert capsys.readouterr().out == "result 0 = 42\n"
    assert main(["ops", "acme.scale", *flags]) == 0
    assert "arith.muli" in capsys.readouterr().out


def test_the_cache_sees_its_text(saved, tmp_path):
    folder, flags = case(tmp_path / "in", f(DOUBLED), f(USE)), ("--cache", tmp_path / "cache")
    texts = SCALE, SCALE, SCALE.replace("muli", "addi")
    runs = [run("check", folder, "--plugin", saved(text), *flags).results[0] for text in texts]
    assert [found["verdict"] for found in runs] == ["proved", "proved", "refuted"]
    assert runs[0]["seconds"] > runs[1]["seconds"] == 0


def test_a_reproducer_holds_the_meaning(result):
    found = result(SCALE, f(USE.replace("= 2", "= 3")), f(DOUBLED))
    module = found.counterexample.reproducer.module
    done = subprocess.run([tool("mlir-opt-22")], input=module, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_each_spec_has_its_own_plugin_alone(saved):
    saved(SCALE), saved(SCALE.replace("muli", "addi"), "other.mlir")
    pair = f(USE, head="@src") + f(DOUBLED, head="@tgt")
    options = ["// OPTIONS: --plugin plugin.mlir\n", "// OPTIONS: --plugin other.mlir\n"]
    specs = "// -----\n".join(line + pair for line in (*options, options[0], ""))
    verdicts = [result.verdict for result in spec(saved(specs, "specs.mlir"))]
    assert verdicts == ["proved", "refuted", "proved", "unsupported"]
