"""No output replaces an input, and none that fails hides the report or changes its exit code 1."""

import fcntl
import json
import os
import subprocess

import pytest

from mlir_prove.checker.baseline import Baseline
from mlir_prove.checker.cli import main
from mlir_prove.checker.results import Report, Result, Verdict
from tests.checker.drivers.programs import folds, miscompiled, write
from tests.checker.suites import COMMAND, RIGHT, WRONG, case, function
from tests.environment import tool

SPEC = function(name="src") + function("subi", "tgt")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs in this process, and gives the exit code and both streams."""
    monkeypatch.chdir(tmp_path)
    case(tmp_path / "wrong", WRONG), case(tmp_path / "right", RIGHT)

    def run(name, *words):
        return main([name, "-j1", *words]), *capsys.readouterr()

    return run


def opt(*flags, file="a.mlir", own=()):
    return "opt", file, "--tool", tool("mlir-opt-22"), *own, "--", "--canonicalize", *flags


@pytest.mark.parametrize("name", ["f.mlir", "f.json"])
def test_a_reproducer_replaces_only_an_earlier_one(command, tmp_path, name):
    (tmp_path / name).write_text("// mine\n")
    for _ in range(2):
        assert command("check", "wrong", "--reproducer=.")[0] == 1
    assert (tmp_path / name).read_text() == "// mine\n"
    assert {path.name for path in tmp_path.glob("f*")} == {name, "f-2.mlir", "f-2.json"}


@pytest.mark.parametrize(
    "words",
    [
        ("spec", "a.mlir", "--html=a.mlir"),
        ("spec", ".", "--html=a.mlir"),
        ("check", "right", "--html=a.mlir"),
        ("check", "right", "--html=new", "--baseline=new", "--update-baseline"),
        ("opt", "a.mlir", "--tool=./my-opt", "--html=my-opt", "--", "--cse"),
        ("opt", "a.mlir", "--tool=./my-opt", "--", "--cse", "-o=./a.mlir"),
        ("opt", "a.mlir", "--tool=./my-opt", "--html=new", "--", "--cse", "-o=new"),
    ],
)
def test_an_output_that_would_replace_something_is_refused(command, tmp_path, words):
    files = {"a.mlir": SPEC, "my-opt": "#!/bin/sh\n"}
    write(tmp_path, files)
    (tmp_path / "my-opt").chmod(0o755)
    code, out, err = command(*words)
    assert (code, out) == (2, "") and ("is an input" in err or "for two outputs" in err)
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.parametrize(
    "flags",
    [
        ["--html=file/a.html"],
        ["--html=right"],
        [f"--html={'a' * 300}"],
        ["--reproducer=file"],
        ["--dump-smt=file/below"],
        ["--baseline=file/accepted", "--update-baseline"],
    ],
)
def test_an_output_that_cannot_be_written_is_noticed_first(command, tmp_path, flags):
    (tmp_path / "file").touch()
    code, out, err = command("check", "wrong", *flags)
    assert (code, out) == (2, "") and "cannot write" in err


@pytest.mark.parametrize(("folder", "code"), [("wrong", 1), ("right", 2)])
def test_an_output_that_fails_late_costs_nothing_else(command, tmp_path, folder, code):
    found, out, err = command("check", folder, "--html=/dev/full", "--reproducer=saved")
    assert found == code and "1 function" in out
    assert "cannot write /dev/full: No space left" in err
    assert (tmp_path / "saved" / "f.mlir").exists() == (folder == "wrong")


def test_stages_that_fail_late_do_not_hide_the_report(command, tmp_path):
    write(tmp_path, {"a.mlir": miscompiled(), "stages/01-canonicalize.mlir/in-the-way": ""})
    code, out, err = command(*opt(own=["--save-stages=stages"]))
    assert code == 1 and "refuted @wrong" in out and "cannot write stages" in err


def test_what_a_plugin_has_left_to_do_at_exit_is_done(command, tmp_path):
    plugin = """import atexit, pathlib
atexit.register(pathlib.Path("log").write_text, "done")"""
    write(tmp_path, {"log.py": plugin})
    subprocess.run([*COMMAND, "check", "right", "--plugin=log.py"], check=True)
    assert (tmp_path / "log").read_text() == "done"


def test_scripts_that_fail_late_cost_no_verdict(command, tmp_path):
    plugin = """import errno, pathlib
real = pathlib.Path.open
def full(path, mode="r", *rest, **named):
    if path.suffix == ".smt2":
        raise OSError(errno.ENOSPC, "No space left")
    return real(path, mode, *rest, **named)
pathlib.Path.open = full"""
    write(tmp_path, {"full.py": plugin})
    before = function("ori").replace("return %r", "%s = arith.andi %r, %a : i8\n  return %s")
    case(tmp_path / "solver", function().replace("return %r", "return %a"), before)
    argv = [*COMMAND, "check", "solver", "--dump-smt=smt", "--plugin=full.py"]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert done.returncode == 2 and done.stdout.startswith("proved @f")
    assert "cannot write smt: No space left" in done.stderr


@pytest.mark.parametrize(
    ("redirection", "folder", "code", "said"),
    [
        (">/dev/full", "wrong", 1, "cannot write standard output: No space left"),
        (">&-", "right", 2, "cannot write standard output: it is closed"),
        ("<&- >&- 2>&-", "wrong", 1, ""),
    ],
)
def test_a_closed_or_full_stream_changes_no_verdict(command, redirection, folder, code, said):
    argv = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, "check", folder, "--html=a.html"]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert done.returncode == code and said in done.stderr and "Traceback" not in done.stderr
    with open("a.html") as page:
        assert f"1 {'refuted' if folder == 'wrong' else 'proved'}" in page.read()


def test_a_reader_that_has_gone_is_no_error(command):
    gone, pipe = os.pipe()
    os.close(gone)
    done = subprocess.run([*COMMAND, "check", "right"], stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_tool_writes_the_file_that_its_flags_name(command, tmp_path):
    write(tmp_path, {"a.mlir": folds()})
    assert command(*opt("-o", "out.mlir"))[0] == 0
    assert "arith.constant 0 : i8" in (tmp_path / "out.mlir").read_text()
    code, _, err = command(*opt("-o", "-"))
    assert code == 0 and "the IR is not printed" in err


def entries(path):
    return sorted(json.loads(line) for line in path.read_text().splitlines() if line[0] == "[")


def test_runs_that_overlap_keep_each_others_entries(tmp_path, monkeypatch):
    write(tmp_path, {"a": "", "b": ""})
    runs = {name: Baseline(tmp_path / "accepted", may_be_new=True) for name in "ab"}
    read = Baseline._read

    def read_under_the_lock(baseline):
        other = os.open(tmp_path, os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(other)
        return read(baseline)

    monkeypatch.setattr(Baseline, "_read", read_under_the_lock)
    for name, baseline in runs.items():
        result = Result(verdict=Verdict.PROVED, before=str(tmp_path / name), function="f")
        baseline.update(Report((result,)), partly=True)
    assert [entry[0] for entry in entries(tmp_path / "accepted")] == ["a", "b"]


def test_shards_of_one_file_keep_each_others_namesakes(command, tmp_path):
    def update(shard):
        own = "--baseline=accepted", "--update-baseline", f"--shard={shard}"
        assert command(*opt("--split-input-file", own=own))[0] == 0
        return [entry[3] for entry in entries(tmp_path / "accepted")]

    write(tmp_path, {"a.mlir": f"{miscompiled('f')}// -----\n{folds()}"})
    assert [update("1/2"), update("2/2")] == [["refuted"], ["proved", "refuted"]]
    write(tmp_path, {"a.mlir": f"{folds()}// -----\n{folds()}"})
    assert update("1/2") == update("1/1") == ["proved", "proved"]


@pytest.mark.parametrize(
    "words",
    [
        ("check", "bad.mlir", "right/after.mlir"),
        ("lit", "bad.mlir", "--no-config"),
        ("spec", "bad.mlir"),
        ("check", "right", "--plugin=bad.mlir"),
        ("check", "right", "--baseline=bad.mlir"),
    ],
)
def test_a_byte_that_is_not_utf8_is_named_with_its_place(command, tmp_path, words):
    (tmp_path / "bad.mlir").write_bytes("// é\r\n".encode() * 9000 + "// café\n".encode("latin-1"))
    code, out, err = command(*words)
    assert code == 2 and "bad.mlir:9001:7: " in out + err and "byte 0xe9" in out + err
