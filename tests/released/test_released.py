"""What release 0.1.0 wrote or accepted still works. The files in its folder never change."""

import json
from pathlib import Path

import pytest

import checker
import ir
import semantics
from mlir_prove.checker.cli import main
from tests.checker.suites import RIGHT, WRONG, function, run

FOLDER = Path(__file__).with_name("0.1.0")
PAIR = FOLDER / "before.mlir", FOLDER / "after.mlir"
PLUGIN = """
from semantics import Run, Scalar, Tensor, choose, compare, compute, elementwise, meaning, number

@elementwise("acme.relu")
def relu(run: Run, op, x: Scalar):
    zero = number(0, x.type)
    return compute(run, "arith.select", compare(run, "sgt", x, zero), x, zero)

@meaning("acme.head")
def head(run: Run, op, a: Tensor):
    zero = number(0, op.results[0].type.element)
    return run.tabulate(a.shape, lambda index: choose(index[0] < 2, a[index], zero))
"""
CONDITION = """
from semantics import meaning

@meaning("acme.id")
def identity(run, op, i):
    run.{}(run.index(i) >= 0, "it is negative")
    return i
"""


def test_its_specs_and_rules_get_their_verdicts():
    done = run("spec", FOLDER / "spec.mlir", FOLDER / "rules.rule")
    assert done.returncode == 0
    assert sorted(done.verdicts) == ["bounded", "proved", "proved", "refuted", "refuted"]


def test_every_entry_of_its_baseline_is_matched():
    done = run("check", *PAIR, "--baseline", FOLDER / "accepted.baseline")
    assert (done.returncode, [result["known"] for result in done.results]) == (0, [True] * 3)


def test_its_witness_replays(capsys):
    for file, loaded in zip(PAIR, (4, 3), strict=True):
        assert main(["run", str(file), "--inputs", str(FOLDER / "witness.json")]) == 0
        expected = [f"result 0 = {loaded}", "result 1 = 2.0", "%m on return = [3  4]"]
        assert capsys.readouterr().out.splitlines() == expected


def fields(value, path=""):
    """The path and the type of everything in a JSON value."""
    if isinstance(value, dict):
        return {f for key, item in value.items() for f in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, list), *(f for item in value for f in fields(item, f"{path}[]"))}
    return {(path, type(value))}


def test_a_report_still_has_every_field_of_its_report():
    old = json.loads((FOLDER / "report.json").read_text())
    new = json.loads(run("check", *PAIR).stdout)
    assert fields(old) <= fields(new) and old["schema"] == new["schema"]
    for before, after in zip(old["results"], new["results"], strict=True):
        assert (before["function"], before["line"]) == (after["function"], after["line"])
        assert before["verdict"] in (after["verdict"], "unsupported")


def test_its_python_names_are_still_public():
    assert {"Result", "Verdict", "check"} <= {*checker.__all__}
    assert "InputError" in ir.__all__
    plugin_names = "Run Scalar Tensor choose compare compute elementwise meaning number"
    assert {*plugin_names.split()} <= {*semantics.__all__}


def test_its_python_api_works():
    options = {"function": "f", "timeout": 60, "engine": "auto", "seed": 1, "strict_float": True}
    options |= {"assume": ["no-alias"], "check": ["leaks"]}
    (right,), (wrong,) = (checker.check(function(), text, **options) for text in (RIGHT, WRONG))
    assert isinstance(right, checker.Result) and right.verdict is checker.Verdict.PROVED
    assert (wrong.function, wrong.verdict, wrong.counterexample.kind) == ("f", "refuted", "value")
    with pytest.raises(ir.InputError, match="expected"):
        checker.check("func.func {", RIGHT)


def test_a_plugin_for_it_works(tmp_path):
    head = "func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {\n"
    tail = "\nreturn %r : tensor<2xi8>\n}"
    bodies = (
        '%p = "acme.head"(%t) : (tensor<2xi8>) -> tensor<2xi8>\n'
        '%r = "acme.relu"(%p) : (tensor<2xi8>) -> tensor<2xi8>',
        "%z = arith.constant dense<0> : tensor<2xi8>\n%r = arith.maxsi %t, %z : tensor<2xi8>",
    )
    for name, body in zip(("before", "after"), bodies, strict=True):
        (tmp_path / f"{name}.mlir").write_text(head + body + tail)
    (tmp_path / "plugin.py").write_text(PLUGIN)
    assert run("check", tmp_path, "--plugin", tmp_path / "plugin.py").verdicts == ["proved"]


@pytest.mark.parametrize(("method", "verdict"), [("require", "refuted"), ("expect", "proved")])
def test_its_names_for_conditions_keep_their_force(tmp_path, method, verdict):
    """In a target, an unused op may have a soft fault, but no undefined behaviour."""
    text = "func.func @f(%i: index) -> index {{\n{}\nreturn %i : index\n}}"
    (tmp_path / "before.mlir").write_text(text.format(""))
    (tmp_path / "after.mlir").write_text(text.format('%r = "acme.id"(%i) : (index) -> index'))
    (tmp_path / "plugin.py").write_text(CONDITION.format(method))
    assert run("check", tmp_path, "--plugin", tmp_path / "plugin.py").verdicts == [verdict]


def test_a_spec_that_expected_a_limit_is_met_by_a_proof(tmp_path):
    body = '(%a: i8) {\n"acme.use"(%a) : (i8) -> ()\nreturn\n}\n'
    spec = tmp_path / "opaque.mlir"
    spec.write_text(f"// EXPECT: unsupported\nfunc.func @src{body}func.func @tgt{body}")
    assert run("spec", spec).returncode == 0
