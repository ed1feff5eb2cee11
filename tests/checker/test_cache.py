"""The cache gives no verdict that a fresh run would not."""

import os

import pytest

from tests.checker.suites import RIGHT, case, function, run

PLUGIN = """
import helper
from mlir_prove.semantics import elementwise

@elementwise(helper.NAME)
def combine(run, op, a, b):
    return helper.combine(a, b)
"""
HELPER = """
NAME = "{name}"
def combine(a, b):
    return {result}
"""
PICK = function().replace("arith.addi %a, %b : i8", '"acme.pick"(%a, %b) : (i8, i8) -> i8')
FIRST = function().replace("return %r", "return %a")


def cached(folder, *words, **options):
    return run(*words, "--cache", folder / "cache", **options)


def test_a_property_is_part_of_the_key(tmp_path):
    text = 'func.func @f(%a: i8) -> i16 {\n%r = "arith.extui"(%a) $ : (i8) -> i16\nreturn %r : i16}'
    for written, verdict in (("{nonNeg}", "proved"), ("<{nonNeg}>", "unsupported")):
        folder = case(tmp_path / "in", text.replace("$", written), text.replace("$", ""))
        assert cached(tmp_path, "check", folder).verdicts == [verdict]


def test_the_enclosing_module_counts(tmp_path):
    for layout, verdict in (("e", "proved"), ("E", "unsupported")):
        wrap = f'module attributes {{llvm.data_layout = "{layout}"}} {{ $ }}'
        folder = case(tmp_path / "in", wrap.replace("$", RIGHT), wrap.replace("$", function()))
        assert cached(tmp_path, "check", folder).verdicts == [verdict]


@pytest.mark.parametrize("command", ["check", "spec"])
def test_what_a_plugin_imports_counts(command, tmp_path):
    subject = case(tmp_path / "in", FIRST, PICK)
    if command == "spec":
        subject = tmp_path / "spec.mlir"
        subject.write_text(PICK.replace("@f", "@src") + FIRST.replace("@f", "@tgt"))
    (tmp_path / "plugin.py").write_text(PLUGIN)
    search = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])
    env = os.environ | {"PYTHONPATH": search, "PYTHONDONTWRITEBYTECODE": "1"}
    for name, result, verdict in [
        ("acme.other", "a", "unsupported"),
        ("acme.pick", "a", "proved"),
        ("acme.pick", "b", "refuted"),
    ]:
        (tmp_path / "helper.py").write_text(HELPER.format(name=name, result=result))
        done = cached(tmp_path, command, subject, "--plugin", tmp_path / "plugin.py", env=env)
        assert done.verdicts == [verdict]


def test_a_plugin_leaves_other_verdicts_cached(tmp_path):
    (tmp_path / "plugin.py").write_text("")
    words = "check", case(tmp_path / "in", RIGHT), "--plugin", tmp_path / "plugin.py"
    first, second = cached(tmp_path, *words), cached(tmp_path, *words)
    assert first.results[0]["seconds"] > second.results[0]["seconds"] == 0


def test_a_weak_verdict_is_kept_for_its_own_budget(tmp_path):
    words = "check", case(tmp_path / "in", RIGHT), "--engine=numpy"
    runs = [cached(tmp_path, *words, f"--timeout={seconds}") for seconds in (60, 60, 61)]
    assert [done.verdicts for done in runs] == [["tested"]] * 3
    assert [done.results[0]["seconds"] == 0 for done in runs] == [False, True, False]


def test_a_counterexample_comes_back_whole(tmp_path):
    text = """func.func @f(%m: memref<?xi8>, %i: index, %x: i8) {
      memref.store %x, %m[%i] : memref<?xi8>
      return
    }"""
    folder = case(tmp_path / "in", text.replace("memref.store", "// "), text)
    fresh, kept = (cached(tmp_path, "check", folder).results[0] for _ in range(2))
    assert fresh["verdict"] == "refuted" and kept == fresh | {"seconds": 0}


def test_code_at_the_top_level_is_part_of_the_key(tmp_path):
    def using(op):
        return f"""%a = "acme.get"() : () -> i8
          %r = arith.{op} %a, %a : i8
          "acme.use"(%r) : (i8) -> ()"""

    for op, verdict in (("ori", "proved"), ("xori", "refuted")):
        folder = case(tmp_path / op, using("andi"), using(op))
        (result,) = run("check", folder, "--cache", tmp_path / "cache").results
        assert result["verdict"] == verdict
