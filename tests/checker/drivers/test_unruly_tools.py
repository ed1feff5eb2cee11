"""A compiler that prints without end, prints garbage, or outlives its time."""

import os
import select
import signal
import subprocess
import sys

import pytest

from mlir_prove.checker.cli import main
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from tests.checker.suites import COMMAND, function
from tests.environment import tool


def script(folder, at_the_pass):
    """A tool that is `mlir-opt` until it is asked for `--cse`."""
    real = f'{tool("mlir-opt-22")} "$@"'
    path = folder / "my-opt"
    path.write_text(
        f'#!/bin/sh\ncase "$*" in *--cse*) {at_the_pass.format(real)};; *) {real};; esac'
    )
    path.chmod(0o755)
    (folder / "a.mlir").write_text(function())
    return str(path)


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        ("yes", "more than the limit of 128 MiB"),
        ("yes >&2", "more than the limit of 128 MiB"),
        ("echo all done", "not IR"),
        ("printf 'ML\\357R\\0\\1'", "not IR"),
        ("{} | head -c 150", "cannot read what the compiler printed"),
    ],
)
def test_it_is_the_compiler_that_failed(tmp_path, capsys, behaviour, words):
    flags = "-j1", "--tool", script(tmp_path, behaviour), "--", "--cse"
    assert main(["opt", str(tmp_path / "a.mlir"), *flags]) == 4
    assert words in capsys.readouterr().out


@pytest.fixture
def sleeper(tmp_path):
    """A tool whose child hangs, and a pipe that the child holds open for as long as it lives."""
    os.mkfifo(tmp_path / "alive")
    pipe = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)

    def heard():
        assert select.select([pipe], [], [], 60)[0]
        return os.read(pipe, 100)

    yield script(tmp_path, f"(echo started; exec sleep 100) > '{tmp_path}/alive' & wait"), heard
    os.close(pipe)


def test_what_a_tool_starts_ends_with_its_time(sleeper):
    path, heard = sleeper
    with pytest.raises(ToolFailure, match="did not finish"):
        Tool(path, seconds=1).run(["--cse"])
    assert (heard(), heard()) == (b"started\n", b"")


@pytest.mark.parametrize(("number", "code"), [(signal.SIGHUP, 130), (signal.SIGKILL, -9)])
def test_the_tool_ends_when_we_do(tmp_path, sleeper, number, code):
    path, heard = sleeper
    argv = [
        *COMMAND,
        "opt",
        tmp_path / "a.mlir",
        "--tool",
        path,
        "--tool-timeout=99",
        "--",
        "--cse",
    ]
    # The tests themselves may run under `nohup`.
    with subprocess.Popen(
        argv, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as command:
        assert heard() == b"started\n"
        command.send_signal(number)
    assert (command.returncode, heard()) == (code, b"")


@pytest.mark.parametrize("module", ["attrs", "argparse", "mlir_prove.semantics.smt.solver"])
def test_an_interrupt_while_modules_load_leaves_no_traceback(tmp_path, module):
    (tmp_path / "a.mlir").write_text(function())
    start = f"""import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
pid = os.getpid()
sys.addaudithook(lambda event, a: (event, *a[:1]) == ("import", "{module}") and os.kill(pid, 2))
runpy.run_module("mlir_prove", run_name="__main__")"""
    argv = [sys.executable, "-c", start, "check", tmp_path / "a.mlir", tmp_path / "a.mlir"]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")
