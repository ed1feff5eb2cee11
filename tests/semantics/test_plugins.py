"""Meanings from a user's file or package. Each run is a process, since meanings stay loaded."""

import json
import os
import subprocess
import sys

import pytest

from mlir_prove import semantics
from tests.environment import ROOT

EXAMPLE = ROOT / "examples" / "plugin"

BEFORE = """func.func @f(%x: i32) -> i32 {
  %r = "acme.relu"(%x) : (i32) -> i32
  return %r : i32
}"""
AFTER = """func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.maxsi %x, %zero : i32
  return %r : i32
}"""


def command(*arguments, search=()):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [ROOT / "src", *search]))}
    line = [sys.executable, "-m", "mlir_prove", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=environment)


@pytest.fixture
def check(tmp_path):
    (tmp_path / "before.mlir").write_text(BEFORE)
    (tmp_path / "after.mlir").write_text(AFTER)
    return lambda *flags: command("check", tmp_path, "--timeout=120", *flags, search=[tmp_path])


def install(folder, source):
    (folder / "acme_meanings.py").write_text(source)
    (record := folder / "acme-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[mlir_prove.plugins]\nacme = acme_meanings\n")


def test_the_example_proves_and_refutes():
    done = command("spec", EXAMPLE, "--timeout=120", "--format=json")
    verdicts = [result["verdict"] for result in json.loads(done.stdout)["results"]]
    assert verdicts == ["proved", "refuted"] * 2


def test_an_op_is_unsupported_until_its_plugin_is_given(check):
    assert check().stdout.startswith("unsupported @f")
    assert check("--plugin", EXAMPLE / "acme.py").stdout.startswith("proved @f")


def test_an_installed_plugin_needs_no_flag(check, tmp_path):
    install(tmp_path, (EXAMPLE / "acme.py").read_text())
    assert check().stdout.startswith("proved @f")
    assert "def rotate(" in command("ops", "acme.rotate", search=[tmp_path]).stdout


def test_a_broken_installed_plugin_is_named(check, tmp_path):
    install(tmp_path, "import not_there")
    done = check()
    assert done.returncode == 2
    assert "plugin 'acme' failed to load: ModuleNotFoundError" in done.stdout + done.stderr


RELU = '@meaning("acme.relu")\ndef relu(run, op, x):\n    '


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("def broken(:", 2, "failed to load: SyntaxError"),
        ('meaning("arith.addi")', 2, "'arith.addi' is built in"),
        ("@meaning\ndef relu(run, op, x): ...", 2, "the names of ops"),
        (RELU + "return y", 4, "NameError: name 'y' is not defined"),
        (RELU + "return 3", 2, "returns a Python int for a result of type i32"),
        (RELU + "return [x, x]", 2, "returns 2 values, but the op has 1"),
        (RELU + 'return compare(run, "eq", x, x)', 2, "returns a scalar of i1"),
        (RELU + 'return compute(run, "arith.addf", x, x)', 4, "'arith.addf'"),
    ],
)
def test_a_mistake_points_into_the_plugin(check, tmp_path, source, line, message):
    (tmp_path / "mine.py").write_text(f"from semantics import *\n{source}\n")
    done = check("--plugin", tmp_path / "mine.py")
    said = done.stdout + done.stderr
    assert done.returncode == 2
    assert f"mine.py:{line}:" in said and message in said and "Traceback" not in said


def test_a_missing_plugin_file_is_an_error(check):
    done = check("--plugin", "absent.py")
    assert done.returncode == 2
    assert "no such plugin file" in done.stdout + done.stderr


def test_the_page_shows_the_example_and_each_public_name():
    page = (ROOT / "docs" / "plugins.md").read_text()
    assert (EXAMPLE / "acme.py").read_text() in page
    for name in semantics.__all__:
        assert getattr(semantics, name) and f"`{name}" in page
