"""Specs in plain MLIR, and the command around them."""

import json

import pytest

from mlir_prove.ir.errors import InputError
from tests.checker.specs.spec_files import outcomes_of, result_of, run_spec, saved


def pair(source="return %a : i32", target="return %a : i32"):
    header = "(%a: i32, %c: i1) -> i32 {\n  "
    return f"func.func @src{header}{source}\n}}\nfunc.func @tgt{header}{target}\n}}\n"


DOUBLED = "%b = arith.addi %a, %a : i32\n  return %b : i32"
RIGHT, WRONG = pair(), pair(target=DOUBLED)
UNDEFINED = "return %nowhere : i32"
MISTYPED = "return %c : i1"


def test_each_part_has_its_own_verdict_and_line(tmp_path):
    text = f"// A title\n// -----\n{RIGHT}// -----\n// EXPECT: refuted\n{WRONG}// -----\n{WRONG}"
    found = [
        (o.result.function, o.result.line, o.result.verdict, o.is_as_expected)
        for o in outcomes_of(tmp_path, text, "a.mlir")
    ]
    assert found == [
        ("src#1", 3, "proved", True),
        ("src#2", 11, "refuted", True),
        ("src#3", 19, "refuted", False),
    ]


@pytest.mark.parametrize(("condition", "verdict"), [("%c", "proved"), ("%no", "vacuous")])
def test_an_assertion_is_a_precondition(tmp_path, condition, verdict):
    source = f'%no = arith.constant false\n cf.assert {condition}, ""\n return %a : i32'
    target = "%z = arith.constant 0 : i32\n %r = arith.select %c, %a, %z : i32\n return %r : i32"
    assert result_of(tmp_path, pair(source, target), "a.mlir").verdict == verdict


@pytest.mark.parametrize(
    ("returned", "verdict"),
    [("%a : i32", "proved"), ("%b : i32", "refuted"), ("%c : i1", "invalid")],
)
def test_both_functions_may_be_in_the_llvm_dialect(tmp_path, returned, verdict):
    header = "(%a: i32, %b: i32, %c: i1) -> i32 {\n  llvm.return"
    text = f"llvm.func @src{header} %a : i32\n}}\nllvm.func @tgt{header} {returned}\n}}\n"
    assert result_of(tmp_path, text, "a.mlir").verdict == verdict


def test_options_hold_for_their_spec_alone(tmp_path):
    text = f"// OPTIONS: --engine numpy\n{RIGHT}// -----\n{RIGHT}"
    verdicts = [outcome.result.verdict for outcome in outcomes_of(tmp_path, text, "a.mlir")]
    assert verdicts == ["tested", "proved"]


@pytest.mark.parametrize("body", [UNDEFINED, MISTYPED])
def test_a_broken_target_is_invalid(tmp_path, body):
    assert result_of(tmp_path, pair(target=body), "a.mlir").verdict == "invalid"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (pair(UNDEFINED), 2, "%nowhere"),
        (pair(MISTYPED), 2, "return"),
        (pair(MISTYPED, UNDEFINED), 2, "return"),
        (RIGHT.replace("@tgt", "@target"), 1, "no function @tgt"),
        ("// EXPECT: right\n" + RIGHT, 1, "'right' is not a verdict"),
        ("// expect refuted\n" + WRONG, 1, "write '// EXPECT: VERDICT'"),
        ("// EXPECT: proved\n// EXPECT: refuted\n" + RIGHT, 2, "already has an EXPECT"),
        ("// OPTIONS: --fast\n" + RIGHT, 1, "--fast"),
        ("// OPTIONS: --timeout 0\n" + RIGHT, 1, "positive number"),
        ("// Nothing yet\n", 1, "holds no spec"),
    ],
)
def test_errors(tmp_path, text, line, message):
    with pytest.raises(InputError, match=message) as error:
        outcomes_of(tmp_path, text, "a.mlir")
    assert error.value.position.line == line


@pytest.mark.parametrize(
    ("texts", "code", "totals"),
    [
        ([RIGHT, "// EXPECT: refuted\n" + WRONG], 0, "1 proved, 1 refuted; all as expected"),
        (["// EXPECT: refuted\n" + RIGHT], 1, "1 spec: 1 proved; 1 not as expected"),
        ([RIGHT, "func.func @src("], 2, "1 spec: 1 proved; all as expected; 1 error"),
        ([WRONG, "func.func @src("], 1, "1 spec: 1 refuted; 1 not as expected; 1 error"),
        ([], 2, "1 error"),
    ],
)
def test_exit_code_and_totals(tmp_path, capsys, texts, code, totals):
    for number, text in enumerate(texts):
        saved(tmp_path, text, f"{number}.mlir")
    found, output = run_spec(capsys, tmp_path)
    assert found == code
    assert output.endswith(totals + "\n")


def test_json_names_the_expected_verdict(tmp_path, capsys):
    path = saved(tmp_path, f"{RIGHT}// -----\n// EXPECT: refuted\n{WRONG}", "a.mlir")
    code, output = run_spec(capsys, path, "--format", "json", "--function", "src#2")
    (result,) = json.loads(output)["results"]
    assert (code, result["verdict"], result["notes"]) == (0, "refuted", ["expected refuted"])


def test_an_unknown_name_is_an_error(tmp_path, capsys):
    code, output = run_spec(capsys, saved(tmp_path, RIGHT, "a.mlir"), "--function", "other")
    assert code == 2
    assert "there is no spec @other" in output
