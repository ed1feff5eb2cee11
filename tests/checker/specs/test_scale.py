"""The cache and shards of the `spec` command."""

import pytest

from tests.checker.specs.spec_files import PUT_BACK, saved
from tests.checker.suites import function, run


def pair(op):
    return function(name="src") + function(op, "tgt")


def test_shards_divide_specs_and_errors(tmp_path):
    path = saved(tmp_path, "// -----\n".join([pair("addi"), pair("subi"), "func.func"]), "a.mlir")
    shards = [run("spec", path, f"--shard={n}/4") for n in (1, 2, 3, 4)]
    expected = [(["proved"], 0), (["refuted"], 1), ([], 2), ([], 0)]
    assert [(done.verdicts, done.returncode) for done in shards] == expected


def test_the_cache_repeats_results_until_the_file_changes(tmp_path):
    saved(tmp_path, pair("subi"), "a.mlir")
    saved(tmp_path, PUT_BACK + "for rank 1 for !T in i8", "b.rule")
    words = "spec", tmp_path, "--cache", tmp_path / "cache"
    first, second = run(*words), run(*words)
    assert first.verdicts == ["refuted", "refuted"]
    assert second.results == [result | {"seconds": 0} for result in first.results]
    saved(tmp_path, pair("addi"), "a.mlir")
    edited = run(*words, "--suggest")
    assert edited.verdicts == ["proved", "refuted"]
    assert edited.results[1]["seconds"] == 0
    assert edited.results[1]["notes"][-1].startswith("suggested precondition")


def test_the_cache_sees_the_plugin_that_a_spec_names(tmp_path):
    path = saved(tmp_path, "// OPTIONS: --plugin plugin.py\n" + pair("addi"), "a.mlir")
    words = "spec", path, "--cache", tmp_path / "cache"
    saved(tmp_path, "", "plugin.py")
    assert run(*words).verdicts == ["proved"]
    saved(tmp_path, "raise ValueError('edited')", "plugin.py")
    assert "edited" in run(*words).errors[0]["message"]


@pytest.mark.parametrize("flag", ["--cache=kept", "--shard=1/2"])
def test_watching_refuses_them(tmp_path, flag):
    done = run("spec", ".", "--watch", flag, format="text", cwd=tmp_path, timeout=60)
    assert done.returncode == 2 and "--watch checks in one process" in done.stderr
