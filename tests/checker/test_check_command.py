import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlir_prove.checker.baseline import Baseline
from mlir_prove.checker.results import Report, Result, Verdict
from tests.checker.suites import RIGHT, WRONG, case, function, run


def test_folders_at_any_depth_are_checked_past_an_unreadable_one(tmp_path):
    case(tmp_path / "a/b/c", RIGHT)
    case(tmp_path / "d", "func.func @f(")
    done = run("check", tmp_path)
    assert (done.returncode, done.verdicts, len(done.errors)) == (2, ["proved"], 1)


def test_standard_input_and_function(tmp_path):
    before = case(tmp_path, "", function() + function(name="g")) / "before.mlir"
    done = run("check", before, "--function=f", "-", input=WRONG)
    assert (done.returncode, done.verdicts) == (1, ["refuted"])
    assert run("check", before, before, "--function=h").returncode == 2


@pytest.mark.parametrize("words", [["-", "-"], [".", "--shard=3/2"], [".", "-j0"], [__file__]])
def test_wrong_usage(words, tmp_path):
    done = run("check", *words, cwd=tmp_path)
    assert done.returncode == 2 and "error:" in done.stderr


def test_shards_divide_the_suite(tmp_path):
    case(tmp_path / "a", RIGHT)
    case(tmp_path / "b", WRONG)
    shards = [run("check", tmp_path, f"--shard={n}/3") for n in (1, 2, 3)]
    expected = [(["proved"], 0), (["refuted"], 1), ([], 0)]
    assert [(done.verdicts, done.returncode) for done in shards] == expected


def test_the_cache_gives_the_same_results_and_survives_damage(tmp_path):
    case(tmp_path / "in/a", RIGHT)
    case(tmp_path / "in/b", WRONG)
    words = "check", tmp_path / "in", "--cache", tmp_path / "cache"
    first, second = run(*words), run(*words)
    assert second.results == [result | {"seconds": 0} for result in first.results]
    case(tmp_path / "in/a", RIGHT + "// an edit outside the function\n")
    assert run(*words).results[0]["seconds"] == 0
    for entry in (tmp_path / "cache").glob("*/*/*"):
        entry.write_text(entry.read_text().replace("refuted", "proved"))
    assert run(*words).verdicts == ["proved", "refuted"]


def test_concurrent_runs_share_a_cache(tmp_path):
    for number, after in enumerate([RIGHT, WRONG] * 3):
        case(tmp_path / f"in/{number}", after)
    words = "check", tmp_path / "in", "-j1", "--cache", tmp_path / "cache"
    with ThreadPoolExecutor(2) as threads:
        racing = list(threads.map(lambda _: run(*words), range(2)))
    later = run(*words)
    assert [done.verdicts for done in (*racing, later)] == [["proved", "refuted"] * 3] * 3
    assert {result["seconds"] for result in later.results} == {0}


@pytest.mark.parametrize("share", [0, 0.9])
def test_a_truncated_entry_is_a_miss_and_is_written_again(share, tmp_path):
    words = "check", case(tmp_path / "in", WRONG), "--cache", tmp_path / "cache"
    run(*words)
    entries = {entry: entry.read_bytes() for entry in (tmp_path / "cache").glob("*/*/*")}
    for entry, whole in entries.items():
        entry.write_bytes(whole[: int(len(whole) * share)])
    done = run(*words)
    assert done.verdicts == ["refuted"] and done.results[0]["seconds"] > 0
    assert {entry: entry.read_bytes() for entry in entries} == entries


def test_the_cache_sees_a_changed_callee(tmp_path):
    caller = (
        "func.func @g(%a: i8) -> i8 {\n%r = call @f(%a, %a) : (i8, i8) -> i8\nreturn %r : i8\n}"
    )
    words = "check", tmp_path / "in", "--function=g", "--cache", tmp_path / "cache"
    for callee, verdict in ((RIGHT, "proved"), (WRONG, "refuted")):
        case(tmp_path / "in", callee + caller, function() + caller)
        assert run(*words).verdicts == [verdict]


def test_a_baseline_excuses_only_what_it_holds(tmp_path):
    case(tmp_path / "a", WRONG)
    words = "check", tmp_path, "--baseline", tmp_path / "baseline"
    assert run(*words, "--update-baseline").returncode == 0
    entry = (tmp_path / "baseline").read_text().splitlines()[1]
    assert json.loads(entry) == ["a/before.mlir", "f", "", "refuted"]
    case(tmp_path / "a", WRONG, "\n\n" + function())
    assert run(*words).returncode == 0
    case(tmp_path / "b", WRONG)
    assert run(*words).returncode == 1


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("proved", "tested", 3),
        ("unknown", "refuted", 1),
        ("refuted", "unknown", 0),
        ("refuted proved", "proved refuted", 0),
        ("refuted proved", "refuted refuted", 1),
    ],
)
def test_weakened_verdicts_fail(old, new, code, tmp_path):
    def report(words):
        return Report(tuple(Result(verdict=Verdict(w), before=__file__) for w in words.split()))

    baseline = Baseline(tmp_path / "baseline", may_be_new=True)
    baseline.update(report(old), partly=False)
    assert baseline.applied_to(report(new)).exit_code() == code
