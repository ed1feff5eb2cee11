"""Integers with more digits than Python converts by default."""

import json
import sys

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.cli import main
from tests.checker.suites import case, run

HUGE = 10**5000
DIGITS = "1" + "0" * 5000


def function(body, type="i65536", result=None):
    result = result or type
    return f"func.func @f(%x: {type}, %y: {type}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"


def is_huge(digits):
    lines = f"%c = arith.constant {digits} : i20000\n%r = arith.cmpi eq, %x, %c : i20000"
    return function(lines, "i20000", "i1")


NEVER = function("%r = arith.constant false", "i20000", "i1")


@pytest.mark.parametrize("type", ["i16384", "i65536"])
def test_the_api_refutes_and_proves_and_leaves_the_interpreter_alone(type):
    cap = sys.get_int_max_str_digits()
    signed = function(f"%r = arith.maxsi %x, %y : {type}", type)
    for other, verdict in (("maxui %x, %y", "refuted"), ("maxsi %y, %x", "proved")):
        (result,) = check(signed, function(f"%r = arith.{other} : {type}", type), timeout=120)
        assert result.verdict == verdict and repr(result)
    assert sys.get_int_max_str_digits() == cap


def test_a_huge_input_is_reported_cached_and_replayed(tmp_path, capsys):
    folder = case(tmp_path / "in", NEVER, is_huge(DIGITS))
    words = "check", folder, "--cache", tmp_path / "cache", "--html", tmp_path / "report.html"
    (result,) = run(*words).results
    witness = result["counterexample"]["witness"]
    assert int(witness["inputs"][0]["values"], 16) == HUGE
    assert "refuted" in run(*words, format="text").stdout
    (tmp_path / "witness.json").write_text(json.dumps(witness))
    main(["run", str(folder / "before.mlir"), "--inputs", str(tmp_path / "witness.json")])
    assert "result 0 = true" in capsys.readouterr().out


@pytest.mark.parametrize(
    "there_and_back",
    [
        "%f = arith.sitofp %x : i2048 to f64\n%r = arith.fptosi %f : f64 to i2048",
        "%f = arith.uitofp %x : i2048 to f32\n%r = arith.fptoui %f : f32 to i2048",
    ],
)
def test_conversions_of_integers_beyond_every_float(there_and_back):
    other = function("%r = arith.addi %y, %y : i2048", "i2048")
    (result,) = check(function(there_and_back, "i2048"), other, timeout=120)
    assert result.verdict == "refuted"
