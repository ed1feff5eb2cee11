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
        limits = ["--time=250", "--timeout=30", "--family=arith"]
        code = main(["fuzz", "--format=json", *places, *limits, *options, "--", *flags])
        return code, json.loads(capsys.readouterr().out)

    return run


def on_programs_with(op, action):
    return f'text=$(cat); case "$text" in *{op}*) {action};; esac; printf "%s\\n" "$text"'


def test_a_miscompilation_is_shrunk_grouped_and_saved(fuzz, tmp_path):
    code, report = fuzz("sed s/arith.subi/arith.addi/", "--programs=40")
    assert code == 1
    assert {result["verdict"] for result in report["results"]} == {"refuted"}
    folders = list((tmp_path / "findings").iterdir())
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
