import os

import pytest

from mlir_prove.checker.drivers.passes import pipeline_prefixes
from tests.checker.suites import function, run
from tests.environment import corpus, tool

FOLDS = function().replace("addi %a, %b", "subi %a, %a")


def test_a_nested_pipeline_is_cut_after_each_pass():
    assert pipeline_prefixes("m(f(a{x={p,q(r)}}, b),c)") == [
        ("a", "m(f(a{x={p,q(r)}}))"),
        ("b", "m(f(a{x={p,q(r)}}, b))"),
        ("c", "m(f(a{x={p,q(r)}}, b),c)"),
    ]


def test_the_first_guilty_pass_is_named():
    file = corpus() / "miscompiles/insert-pad-into-fill-ignores-stride/before.mlir"
    done = run("opt", file, "--tool", tool("mlir-opt-22"), "--", "--cse", "--canonicalize", "-cse")
    (guilty,) = [result for result in done.results if result["ir_before"]]
    assert (done.returncode, guilty["pass"]) == (1, "canonicalize")
    assert "tensor.pad" in guilty["ir_before"] and "tensor.pad" not in guilty["ir_after"]


@pytest.mark.parametrize("release", [19, 22])
def test_each_pass_of_a_lowering_is_checked_in_each_chunk(release):
    pipeline = "builtin.module(func.func(canonicalize),convert-func-to-llvm)"
    flags = "--", "-split-input-file", "-pass-pipeline", pipeline
    text = f"{FOLDS}// -----\n{FOLDS}"
    done = run("opt", "-", "--tool", tool(f"mlir-opt-{release}"), *flags, input=text)
    assert done.verdicts == ["proved"] * 8
    assert [result["line"] for result in done.results] == [1] * 4 + [6] * 4


@pytest.mark.parametrize("ending", ["kill -KILL $$", "exec sleep 600"])
def test_a_crash_or_hang_of_the_compiler_is_exit_4(ending, tmp_path):
    script = tmp_path / "my-opt"
    script.write_text(f'#!/bin/sh\n[ "$1" = --help-hidden ] && exit\necho oops >&2\n{ending}\n')
    script.chmod(0o755)
    done = run("opt", "-", "--tool", script, "--tool-timeout=2", "--", "--cse", input=FOLDS)
    assert done.returncode == 4 and "oops" in done.errors[0]["message"]


def test_a_missing_tool_is_explained():
    done = run("opt", "-", "--", "--cse", env=os.environ | {"PATH": "/nonexistent"})
    assert done.returncode == 2 and "apt install" in done.stderr


def test_every_run_line_is_accounted_for(tmp_path):
    commands = [
        "my-opt %s -split-input-file -verify-diagnostics \\",
        "  %fold | my-opt -cse | FileCheck %s",
        "my-opt -split-input-file -verify-diagnostics -symbol-dce < %s > %t && touch never",
        "my-opt %t -sccp",
        "not my-opt %s",
        "my-opt %s %pipeline",
        "touch never",
    ]
    text = "".join(f"// RUN: {command}\n" for command in commands)
    text += FOLDS + "// -----\n// expected-error @+1 {{no}}\nnonsense\n"
    (tmp_path / "it's a test.mlir").write_text(text, encoding="utf-8-sig", newline="\r\n")
    flags = f"--tool=my-opt={tool('mlir-opt-22')}", "--substitute=%fold=-canonicalize"
    done = run("lit", ".", *flags, cwd=tmp_path)
    passes = [result["pass"] for result in done.results if result["pass"] != "<parse>"]
    assert passes == ["canonicalize", "cse", "<pipeline>", "symbol-dce", "sccp"]
    assert done.returncode == 0 and not (tmp_path / "never").exists()
    assert "6 in 1 file, 3 run, 3 skipped" in done.stderr and "%pipeline" in done.stderr
