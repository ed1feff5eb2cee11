"""What fails a build, what is only counted, and what a test may say for itself."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.checker.drivers.programs import by_pass, folds, foreign, miscompiled, write
from tests.checker.suites import RIGHT, WRONG, case, function, run
from tests.environment import ROOT, tool

RUN = "// RUN: mlir-opt %s -split-input-file -canonicalize\n"
SPLIT = "// -----\n"
MANY = RUN + "".join(foreign(f"g{number}") for number in range(30))


def lit(folder, *flags, **options):
    return run("lit", ".", f"--tool=mlir-opt={tool('mlir-opt-22')}", *flags, cwd=folder, **options)


@pytest.mark.parametrize(
    ("before", "after", "default", "lenient"),
    [
        (function(), RIGHT, 0, 0),
        (foreign(), foreign(), 3, 0),
        (function(), WRONG, 1, 1),
        (function(), function(name="other"), 1, 1),
        (function(), "func.func {", 2, 2),
    ],
)
def test_none_passes_every_verdict_but_wrong_code(before, after, default, lenient, tmp_path):
    case(tmp_path, after, before)
    codes = [run("check", tmp_path, *flags).returncode for flags in ([], ["--require=none"])]
    assert codes == [default, lenient]


def test_what_is_unchecked_is_a_count(tmp_path):
    write(tmp_path, {"a.mlir": MANY})
    text, github, junit = (
        lit(tmp_path, "--require=none", format=format) for format in ("text", "github", "junit")
    )
    assert [done.returncode for done in (text, github, junit)] == [0, 0, 0]
    assert "30 unsupported" in text.stdout and "@g" not in text.stdout
    (notice,) = github.stdout.splitlines()
    assert notice.startswith("::notice") and "30 unsupported" in notice
    assert len(list(ElementTree.fromstring(junit.stdout).iter("skipped"))) == 30


def test_unchecked_functions_that_fail_share_a_message(tmp_path):
    write(tmp_path, {"a.mlir": MANY + miscompiled()})
    wrong, unchecked, _ = lit(tmp_path, format="github").stdout.splitlines()
    assert wrong.startswith("::error file=a.mlir,line=152,title=refuted @wrong")
    assert unchecked.startswith("::error file=a.mlir,line=2,title=30 unsupported::")
    text = lit(tmp_path, format="text").stdout
    assert text.count("is not supported") == 1 and "and 27 more" in " ".join(text.split())


def test_with_a_baseline_a_new_unchecked_test_passes_and_a_weaker_one_fails(tmp_path):
    flags = "--require=none", "--baseline=known"
    write(tmp_path, {"a.mlir": RUN + folds() + miscompiled()})
    assert lit(tmp_path, *flags, "--update-baseline").returncode == 0
    write(tmp_path, {"b.mlir": RUN + foreign()})
    assert lit(tmp_path, *flags).returncode == 0
    write(tmp_path, {"a.mlir": RUN + foreign("f")})
    done = lit(tmp_path, *flags, format="github")
    assert done.returncode == 3 and "title=unsupported @f" in done.stdout


def test_an_opt_out_is_counted_in_every_format(tmp_path):
    chunk = f"{SPLIT}// mlir-prove: skip: a <known> bug\n{miscompiled()}"
    tests = {
        "a.mlir": f"{RUN}{RUN}{chunk}{SPLIT}{folds()}",
        "b.mlir": f"{RUN}\n// MLIR-PROVE: SKIP\n{miscompiled()}{SPLIT}{miscompiled()}",
    }
    write(tmp_path, tests)
    done = lit(tmp_path)
    assert (done.returncode, by_pass(done)) == (0, [("f", "canonicalize", "proved")] * 2)
    assert json.loads(done.stdout)["skipped"] == [
        {"file": "a.mlir", "line": 4, "reason": "a <known> bug", "opted_out": True},
        {"file": "b.mlir", "line": 3, "reason": "no reason is given", "opted_out": True},
    ]
    for format in ("text", "github"):
        shown = lit(tmp_path, format=format).stdout
        assert "opt out: 2" in shown and "a <known> bug: a.mlir:4" in shown
    skipped = ElementTree.fromstring(lit(tmp_path, format="junit").stdout).iter("skipped")
    assert [each.get("message") for each in skipped] == ["a <known> bug", "no reason is given"]


def test_a_test_that_opts_out_passes_alone_however_it_is_saved(tmp_path):
    text = f"// mlir-prove: skip\n{RUN}{miscompiled()}"
    (tmp_path / "a.mlir").write_text(text, encoding="utf-8-sig", newline="\r\n")
    done = lit(tmp_path)
    assert (done.returncode, done.results) == (0, []) and "opt out: 1" in done.stderr


def test_a_quoted_directive_is_no_directive(tmp_path):
    quoted = "// Write // mlir-prove: skip\n"
    quoted += 'func.func private @g() attributes {a = "// mlir-prove: skip"}\n'
    write(tmp_path, {"a.mlir": RUN + quoted + miscompiled()})
    assert lit(tmp_path).returncode == 1


def test_flags_in_a_comment_reach_their_chunk_only_and_have_their_own_cache(tmp_path):
    text = f"{RUN}{folds()}{SPLIT}// mlir-prove: --engine numpy\n{folds()}{SPLIT}{folds()}"
    write(tmp_path, {"a.mlir": text.replace("i8", "i64")})
    for _ in range(2):
        done = lit(tmp_path, "--cache=cache", "-j1")
        assert [verdict for _, _, verdict in by_pass(done)] == ["proved", "tested", "proved"]
        assert "flags of their own: 1" in done.stderr


@pytest.mark.parametrize(("own", "given", "code"), [("none", "proved", 0), ("tested", "none", 3)])
def test_a_test_sets_its_own_requirement(own, given, code, tmp_path):
    write(tmp_path, {"a.mlir": f"{RUN}// mlir-prove: --require {own}\n{folds()}{SPLIT}{foreign()}"})
    assert lit(tmp_path, f"--require={given}").returncode == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("skipp", "write 'skip REASON'"),
        ("--timeout soon", "positive number"),
        ("--require all", "one of proved, bounded, tested, none"),
        ("--html x", "unrecognized"),
        ("--plugin p.py", "command line"),
    ],
)
def test_a_bad_comment_is_an_error_with_its_line(text, cause, tmp_path):
    write(tmp_path, {"a.mlir": f"{RUN}// mlir-prove: {text}\n{folds()}", "b.mlir": RUN + folds()})
    done = lit(tmp_path)
    (error,) = done.errors
    assert (done.returncode, error["line"], len(by_pass(done))) == (2, 2, 1)
    assert cause in error["message"]


@pytest.mark.parametrize(("require", "code"), [("none", 0), ("tested", 3)])
def test_the_action_passes_on_its_requirement(require, code, tmp_path):
    script = (ROOT / "action.yml").read_text().rpartition("run: |\n")[2]
    command = tmp_path / "mlir-prove/bin/mlir-prove"
    write(tmp_path, {command: f'#!/bin/sh\nexec "{sys.executable}" -m mlir_prove "$@"\n'})
    command.chmod(0o755)
    write(tmp_path, {"test/a.mlir": RUN + foreign()})
    inputs = {"PATHS": "test", "TOOLS": f"mlir-opt={tool('mlir-opt-22')}", "REQUIRE": require}
    settings = [f"{name}={value}" for name, value in {**inputs, "RUNNER_TEMP": tmp_path}.items()]
    argv = ["env", *settings, "bash", "-ec", script]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == code and "1 unsupported" in done.stdout
