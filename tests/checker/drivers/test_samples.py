"""Small inputs of the kinds that users bring to `opt` and `lit`."""

from pathlib import Path

import pytest

from tests.checker.drivers.programs import by_pass
from tests.checker.suites import run
from tests.environment import tool

SAMPLES = Path(__file__).with_name("samples")
UNROLL = "affine-loop-unroll{unroll-factor=-1}"


@pytest.mark.parametrize(
    ("name", "release", "flag"),
    [
        ("libm", 22, "--convert-math-to-libm"),
        ("old-reduction-kinds", 19, "--lower-affine"),
        ("respelt-layout", 22, "--cse"),
        ("rank9", 22, "--convert-linalg-to-loops"),
        ("unroll128", 22, f"-p=builtin.module(func.func({UNROLL},canonicalize))"),
    ],
)
def test_a_right_pass_is_proved(name, release, flag):
    done = run("opt", SAMPLES / f"{name}.mlir", "--tool", tool(f"mlir-opt-{release}"), "--", flag)
    assert (done.returncode, set(done.verdicts)) == (0, {"proved"})


@pytest.mark.parametrize(
    ("name", "code", "verdicts", "counts"),
    [
        ("cd-ignored", 0, ["proved", "proved"], "2 in 2 files, 2 run, 0 skipped"),
        ("expected-error-without-verify", 1, ["refuted"], "1 in 1 file, 1 run, 0 skipped"),
        ("glob-not-expanded", 1, ["refuted"], "1 in 1 file, 1 run, 0 skipped"),
        ("if-line-not-counted", 0, [], "1 in 1 file, 0 run, 1 skipped"),
        ("requires-ignored", 0, [], "1 in 1 file, 0 run, 1 skipped"),
    ],
)
def test_run_lines_mean_what_they_mean_to_lit(name, code, verdicts, counts):
    done = run("lit", SAMPLES / "run-lines" / name, f"--tool=mlir-opt={tool('mlir-opt-22')}")
    assert (done.returncode, done.errors) == (code, [])
    assert [verdict for _, _, verdict in by_pass(done)] == verdicts and counts in done.stderr


@pytest.fixture(scope="module")
def suite():
    flags = f"--tool=acme-opt={tool('mlir-opt-22')}", "--require=none"
    return run("lit", "lit-suite/test", *flags, cwd=SAMPLES)


def test_a_suite_is_read_with_its_configuration(suite):
    assert suite.errors == [] and "9 in 6 files, 8 run, 1 skipped" in suite.stderr
    assert "requires 'cuda'" in suite.stderr and "configuration" not in suite.stderr
    assert ("add", "one-shot-bufferize", "proved") in by_pass(suite)
    assert ("own_op", "canonicalize") in [found[:2] for found in by_pass(suite)]


def test_the_suite_passes(suite):
    assert suite.returncode == 0
    assert "proved" in {verdict for _, name, verdict in by_pass(suite) if "wide-int" in name}
