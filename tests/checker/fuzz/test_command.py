"""`fuzz` against stand-in compilers whose faults are known, and against the real one."""

import json
import re

import pytest

from mlir_prove.checker import Verdict, check
from mlir_prove.checker.cli import main
from tests.environment import tool


@pytest.fixture
def fuzz(tmp_path, capsys):
    def run(script, *options, flags=("--pass",)):
        compiler = tmp_path / "a compiler"
        compiler.write_text(f"#!/bin/sh\n{script}\n")
        compiler.chmod(0o755)
        places = ["--tool", str(compiler), "--out", str(tmp_path / "findings")]
        limits = ["--time=250", "--timeout=30", "-j1"]
        limits += ["--family=arith"] * ("--mutate" not in options)
        code = main(["fuzz", "--format=json", *places, *limits, *options, "--", *flags])
        return code, json.loads(capsys.readouterr().out)

    return run


def on_programs_with(op, action):
    return f'text=$(cat); case "$text" in *{op}*) {action};; esac; printf "%s\\n" "$text"'


def test_a_miscompilation_is_shrunk_grouped_and_saved(fuzz, tmp_path):
    code, report = fuzz("sed s/arith.subi/arith.addi/", "--programs=40")
    assert code == 1
    assert {result["verdict"] for result in report["results"]} == {"refuted"}
    folders = list((tmp_path / "findings").glob("refuted-*"))
    assert len(folders) == len(report["results"]) <= 2
    bodies = [re.findall(r"= (\S+)", (folder / "before.mlir").read_text()) for folder in folders]
    assert ["arith.subi"] in bodies
    for folder in folders:
        (replayed,) = check(folder / "before.mlir", folder / "after.mlir", timeout=30)
        assert replayed.verdict is Verdict.REFUTED


def test_crashes_are_survived_and_reported_once(fuzz, tmp_path):
    code, report = fuzz(on_programs_with("arith.select", "kill -SEGV $$"), "--programs=20")
    (error,) = report["errors"]
    assert code == 4 and "crashed" in error["message"]
    (saved,) = (tmp_path / "findings").glob("crashed-*/before.mlir")
    assert re.findall(r"= (\S+)", saved.read_text()) == ["arith.select"]


def test_output_that_the_compiler_itself_rejects_is_invalid(fuzz):
    rejection = '[ "$*" != "--pass" ] && [ "$2" != --split-input-file ] || '
    rejection += '{ echo "-:1:1: error: operand #0 is wrong" >&2; exit 1; }'
    code, report = fuzz(on_programs_with("arith.select", rejection), "--programs=20")
    assert code == 1
    assert [(r["verdict"], r["reason"]) for r in report["results"]] == [
        ("invalid", "operand #0 is wrong")
    ]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("cat", "changed no program"),
        (on_programs_with("func", "echo error: no way >&2; exit 1"), "no way"),
    ],
)
def test_a_run_that_checks_nothing_does_not_pass(fuzz, script, cause):
    code, report = fuzz(script, "--programs=3")
    assert code == 2 and cause in report["errors"][0]["message"]


def test_a_flag_that_the_compiler_does_not_know_ends_the_run(fuzz):
    code, report = fuzz(f'exec {tool("mlir-opt-22")} "$@"', flags=["--no-such-pass"])
    assert code == 4 and "--no-such-pass" in report["errors"][0]["message"]


def test_the_time_budget_ends_a_run(fuzz):
    assert fuzz("cat", "--time=0.01")[1]["results"] == []


def test_a_sound_pass_gives_no_finding(fuzz):
    code, report = fuzz(f'exec {tool("mlir-opt-22")} "$@"', "--programs=20", flags=["--cse"])
    assert (code, report["results"], report["errors"]) == (0, [], [])


def test_passes_must_be_named(capsys):
    assert main(["fuzz"]) == 2
    assert "after '--'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rereading", "code"), [("cat", 2), ("echo error: garbled >&2; exit 1", 1)]
)
def test_unreadable_output_is_invalid_only_if_the_compiler_rejects_it_too(fuzz, rereading, code):
    found, report = fuzz(f"if [ $# = 0 ]; then {rereading}; else sed 's/(/((/'; fi", "--programs=1")
    assert found == code
    assert [result["reason"] for result in report["results"]] == ["garbled"] * (code == 1)


MISCOMPILE = "sed s/arith.subi/arith.addi/"
DIFFERENCE = "func.func @src(%x: i8, %y: i8) -> i8 {\n%r = arith.subi %x, %y : i8\nreturn %r : i8 }"


def progress_in(tmp_path):
    (progress,) = json.loads((tmp_path / "findings" / ".campaigns.json").read_text()).values()
    return progress


@pytest.fixture
def test_file(tmp_path):
    (path := tmp_path / "test.mlir").write_text(f"// RUN: my-opt %s --from-run\n{DIFFERENCE}")
    return str(path)


def test_mutants_go_through_the_passes_of_their_run_line(fuzz, test_file):
    script = f'case "$1" in --from-run) {MISCOMPILE};; *) cat;; esac'
    code, report = fuzz(script, "--mutate", test_file, "--programs=10", flags=())
    assert code == 1
    assert [result["pass"] for result in report["results"]] == ["--from-run"]


@pytest.mark.parametrize(("visibility", "outcome"), [("private", "unchanged"), ("", "invalid")])
def test_a_pass_may_remove_the_only_function_if_it_is_private(fuzz, tmp_path, visibility, outcome):
    (path := tmp_path / "test.mlir").write_text(DIFFERENCE.replace("@src", f"{visibility} @src"))
    fuzz("cat >/dev/null; echo 'module {}'", "--mutate", str(path), "--programs=1")
    assert progress_in(tmp_path)["outcomes"] == {outcome: 1}


def test_a_campaign_goes_on_with_its_counts_and_skips_what_it_found(fuzz, test_file, tmp_path):
    assert fuzz(MISCOMPILE, "--mutate", test_file, "--programs=7")[0] == 1
    first = progress_in(tmp_path)
    code, report = fuzz(MISCOMPILE, "--mutate", test_file, "--programs=25", "--resume", "-j2")
    both = progress_in(tmp_path)
    assert (code, report["results"], both["unfinished"]) == (0, [], [])
    assert sum(both["outcomes"].values()) == 25 and both["outcomes"]["known"] > 0
    assert both["outcomes"]["refuted"] == first["outcomes"]["refuted"]
    assert both["processor_seconds"] > first["processor_seconds"] > 0
    assert fuzz(MISCOMPILE, "--mutate", test_file, "--programs=7")[0] == 1


@pytest.mark.parametrize(("flag", "code"), [("--pass", 0), ("--another-pass", 1)])
def test_a_spec_makes_a_fault_known_for_its_pass(fuzz, test_file, tmp_path, flag, code):
    (spec := tmp_path / "spec.mlir").write_text(f"// @tgt is opt 22 output: {flag}\n{DIFFERENCE}")
    assert fuzz(MISCOMPILE, "--mutate", test_file, "--programs=7", f"--known={spec}")[0] == code


def test_a_drawn_pipeline_shrinks_to_the_guilty_pass_and_option(fuzz, test_file):
    listing = r"Passes:\n      --good\n      --bad\n        --fast\n        --careful\n"
    script = f"""case "$1" in
        --help) printf '{listing}';; *fast=true*) {MISCOMPILE};; *) cat;;
    esac"""
    options = "--mutate", test_file, "--draw", "--programs=80"
    _, report = fuzz(script, *options, flags=["--good", "--bad"])
    (result,) = report["results"]
    assert result["pass"] == "'--pass-pipeline=builtin.module(bad{fast=true})'"


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".campaigns.json", "cannot read the progress"), ("x.mlir", "x.mlir")],
)
def test_a_damaged_folder_is_an_error_and_stays_as_it_is(tmp_path, capsys, name, cause):
    (tmp_path / name).write_text("[oh")
    assert main(["fuzz", "--tool=cat", f"--out={tmp_path}", "--resume", "--", "-u"]) == 2
    assert cause in capsys.readouterr().err and (tmp_path / name).read_text() == "[oh"
