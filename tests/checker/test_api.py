"""`check`, `opt` and `spec`, called from Python."""

import pytest

from mlir_prove import InputError, check, opt, spec
from tests.checker.suites import RIGHT, WRONG, function
from tests.environment import ROOT, tool

RELU = """func.func @f(%x: i32) -> i32 {
  %r = "acme.relu"(%x) : (i32) -> i32
  return %r : i32
}"""
MAXIMUM = RELU.replace(
    '%r = "acme.relu"(%x) : (i32) -> i32',
    "%zero = arith.constant 0 : i32\n  %r = arith.maxsi %x, %zero : i32",
)


def test_a_result_prints_as_its_report():
    results = check(function(), WRONG)
    for text in (str(results[0]), repr(results[0]), str(results), repr(results)):
        assert text.startswith("refuted @f") and "%b: i8 = " in text and "arith.subi" in text


def test_require_fails_with_the_report():
    check(function(), RIGHT).require("proved")
    with pytest.raises(AssertionError, match=r"(?s)refuted @f.*arith\.subi"):
        check(function(), WRONG).require("none")
    tested = check(function(), RIGHT, engine="numpy")
    tested.require()
    with pytest.raises(AssertionError, match="tested @f"):
        tested.require("proved")


def test_a_plugin_holds_for_one_call(tmp_path):
    plugin = ROOT / "examples" / "plugin" / "acme.py"
    assert check(RELU, MAXIMUM, plugins=[plugin])[0].verdict == "proved"
    assert check(RELU, MAXIMUM)[0].verdict == "unsupported"
    (tmp_path / "broken.py").write_text("\n1 / 0")
    with pytest.raises(InputError, match=r"broken\.py:2:.*ZeroDivisionError"):
        check(RELU, MAXIMUM, plugins=tmp_path / "broken.py")


def test_opt_checks_each_pass_and_the_whole():
    results = opt(RIGHT, "--canonicalize --cse", tool=tool("mlir-opt-22"))
    assert [result.pass_name for result in results][-3:] == ["canonicalize", "cse", "<pipeline>"]
    results.require("proved")
    assert "canonicalize" in str(results)


def test_opt_raises_what_keeps_it_from_checking():
    with pytest.raises(RuntimeError, match="no-such-pass"):
        opt(RIGHT, ["--no-such-pass"], tool=tool("mlir-opt-22"))
    with pytest.raises(InputError, match="<input>:1:"):
        opt("func.func @f() {", "--cse", tool=tool("mlir-opt-22"))
    with pytest.raises(ValueError, match="cannot run 'absent-opt'"):
        opt(RIGHT, "--cse", tool="absent-opt")
    with pytest.raises(TypeError, match="'time_out'"):
        opt(RIGHT, "--cse", time_out=3)


def test_spec_requires_the_expected_verdicts(tmp_path):
    wrong, file = function(name="src") + function("subi", "tgt"), tmp_path / "a.mlir"
    file.write_text(f"// EXPECT: refuted\n{wrong}")
    spec(tmp_path).require("proved")
    file.write_text(wrong)
    with pytest.raises(AssertionError, match=r"(?s)refuted @src.*expected proved.*arith\.subi"):
        spec(file).require()
    assert "arith.subi" in str(spec(file)[0]) and "baseline" not in str(spec(file)[0])
    with pytest.raises(InputError, match="cannot read"):
        spec(tmp_path / "absent.mlir")
