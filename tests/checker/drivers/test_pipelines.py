"""What `opt` shows of a pipeline, and what it saves."""

import re

import pytest

from mlir_prove.checker.drivers.spans import longest_span
from mlir_prove.checker.results import Result, Verdict
from tests.checker.drivers.programs import by_pass, folds, foreign, miscompiled, write
from tests.checker.suites import WRONG, function, run
from tests.environment import tool

EXP = "func.func @f(%x: f32) -> f32 {\n  %e = math.exp %x : f32\n  return %e : f32\n}\n"
TOSA = """func.func @f(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.add %a, %a : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
"""
LOWERING = (
    "--pass-pipeline=builtin.module(func.func(tosa-to-linalg),"
    "one-shot-bufferize{bufferize-function-boundaries},cse,convert-linalg-to-loops,"
    "convert-scf-to-emitc,convert-arith-to-emitc)"
)


def opt(text, *flags, own=(), file="-", **options):
    return run(
        "opt", file, "--tool", tool("mlir-opt-22"), *own, "--", *flags, input=text, **options
    )


def rows(done):
    return re.findall(r"^ *([\d-]+)  (\S+) +\d+\.\d\d s  (.*)$", done.stdout, re.MULTILINE)


def test_the_table_has_each_pass_and_the_longest_supported_span():
    done = opt(TOSA, LOWERING, format="text")
    assert rows(done) == [
        ("0", "<parse>", "proved (unchanged)"),
        ("1", "tosa-to-linalg", "proved"),
        ("2", "one-shot-bufferize", "proved"),
        ("3", "cse", "proved"),
        ("4", "convert-linalg-to-loops", "proved"),
        ("5", "convert-scf-to-emitc", "unsupported"),
        ("6", "convert-arith-to-emitc", "unsupported"),
        ("1-6", "<pipeline>", "unsupported"),
        ("1-4", "<span>", "proved"),
    ]
    messages = re.findall(r"^  (.*) is not supported$", done.stdout, re.MULTILINE)
    assert messages and len(messages) == len(set(messages))
    assert done.returncode == 3


@pytest.mark.parametrize(
    ("verdicts", "span"),
    [
        ("proved proved unsupported tested bounded refuted", (4, 6)),
        ("unknown proved unknown proved same unknown same", (2, 5)),
        ("same same same unsupported same proved", (5, 6)),
        ("proved proved absent proved", (1, 2)),
        ("unsupported proved unknown", None),
    ],
)
def test_a_span_is_the_longest_run_that_changes_something_and_ends_in_answers(verdicts, span):
    passes = {
        step: Result(verdict=Verdict(word.replace("same", "proved")), unchanged=word == "same")
        for step, word in enumerate(verdicts.split(), 1)
        if word != "absent"
    }
    assert longest_span(passes) == span


def test_a_row_counts_the_functions_of_all_chunks():
    text = f"{folds()}{function(name='g')}// -----\n{foreign()}"
    done = opt(text, "--split-input-file", "--canonicalize", format="text")
    assert rows(done)[1:] == [("1", "canonicalize", "2 proved, 1 unsupported (1 unchanged)")]


def test_a_span_is_checked_and_needs_no_entry_in_a_baseline(tmp_path):
    flags, own = ("--canonicalize", "--cse", "--convert-func-to-emitc"), ["--baseline=known"]
    opt(miscompiled(), *flags, own=[*own, "--update-baseline"], cwd=tmp_path)
    assert "<span>" not in (tmp_path / "known").read_text()
    done = opt(miscompiled(), *flags, own=own, cwd=tmp_path)
    span = done.results[-1]
    assert (span["pass"], span["steps"], span["verdict"]) == ("<span>", [1, 2], "refuted")
    assert done.returncode == 0


def test_a_declaration_is_listed_only_if_nothing_else_shows_the_change():
    lowered = opt(EXP, "--convert-math-to-libm", "--convert-func-to-emitc", "--cse")
    assert {result["function"] for result in lowered.results} == {"f"}
    alone = opt("func.func private @g(f32)\n", "--convert-func-to-emitc")
    assert (alone.returncode, by_pass(alone)) == (
        3,
        [("g", "convert-func-to-emitc", "unsupported")],
    )


def test_a_counterexample_is_shown_once_and_in_custom_form():
    done = opt(miscompiled(), "--cse", "--canonicalize", format="text")
    assert done.returncode == 1 and rows(done)[-1] == ("1-2", "<pipeline>", "refuted")
    assert done.stdout.count("result 0 differs") == 1 and '"arith.' not in done.stdout
    assert done.stdout.count("%0 = arith.index_cast %arg0 : index to i8") == 2


@pytest.mark.parametrize("last", ["--symbol-dce", "--remove-dead-values", "--sccp"])
def test_a_function_that_was_made_private_may_be_specialised_or_removed(last):
    callee = function(name="g").replace("addi %a, %b", "addi %a, %a")
    caller = """func.func @f() -> i8 {
      %c = arith.constant 1 : i8
      %r = call @g(%c, %c) : (i8, i8) -> i8
      return %r : i8
    }"""
    unused = folds("h") if last == "--symbol-dce" else ""
    done = opt(unused + callee + caller, "--symbol-privatize=exclude=f", last)
    whole = [found for found in by_pass(done) if found[1] == "<pipeline>"]
    assert (done.returncode, whole) == (0, [("f", "<pipeline>", "proved")])


def test_stages_are_saved_in_custom_form_and_can_be_checked_again(tmp_path):
    text = f"{folds()}// -----\n{miscompiled()}"
    opt(text, "--split-input-file", "--cse", "--canonicalize", own=["--save-stages", tmp_path])
    names = ["00-parse.mlir", "01-cse.mlir", "02-canonicalize.mlir"]
    saved = sorted(tmp_path.glob("*/*"))
    assert saved == [tmp_path / f"chunk-{number}" / name for number in (1, 2) for name in names]
    assert "= arith.subi" in saved[1].read_text() and "subi" not in saved[2].read_text()
    assert run("check", *saved[4:]).verdicts == ["refuted"]


def test_the_stages_before_a_failure_are_saved(tmp_path):
    done = opt(folds(), "--cse", "--no-such-pass", own=["--save-stages", tmp_path])
    assert done.returncode == 4
    assert sorted(file.name for file in tmp_path.iterdir()) == ["00-parse.mlir", "01-cse.mlir"]


@pytest.mark.parametrize(
    ("file", "own", "flag"),
    [
        ("out/01-cse.mlir", "--save-stages=out", "--cse"),
        ("link.mlir", "--save-stages=./out/", "--cse"),
        ("-", "--save-stages=out", "--cse"),
        ("a.mlir", "--save-stages=out", "--transform-preload-library=paths=out/01-cse.mlir"),
        ("link.mlir", "--html=out/01-cse.mlir", "--cse"),
    ],
)
def test_no_output_replaces_an_input(file, own, flag, tmp_path):
    write(tmp_path, {"out/01-cse.mlir": folds(), "a.mlir": folds()})
    (tmp_path / "link.mlir").symlink_to("out/01-cse.mlir")
    with (tmp_path / "out/01-cse.mlir").open() as stream:
        done = opt(None, flag, own=[own], file=file, cwd=tmp_path, stdin=stream)
    assert done.returncode == 2 and "is an input" in done.stderr
    assert (tmp_path / "out/01-cse.mlir").read_text() == folds()


def test_a_reproducer_takes_another_name_than_an_input(tmp_path):
    write(tmp_path, {"f.mlir": function(), "new.mlir": WRONG})
    assert run("check", "f.mlir", "new.mlir", "--reproducer=.", cwd=tmp_path).returncode == 1
    assert (tmp_path / "f.mlir").read_text() == function() and (tmp_path / "f-2.mlir").exists()
