"""`--require` and `--baseline` for specs."""

import json

import pytest

from tests.checker.specs.spec_files import run_spec, saved

SAME = "rule @same(%k...: index) { return } => { return }"
BOUNDED = SAME + " for rank 0 to 1\n"
TESTED = "// OPTIONS: --engine numpy\n" + BOUNDED
RIGHT = "rule @r(%x: i8, %y: i8) { return %x : i8 } => { return %x : i8 }\n"
WRONG = RIGHT.replace("=> { return %x", "=> { return %y")


@pytest.mark.parametrize(
    ("text", "required", "code"),
    [
        (SAME, "proved", 0),
        (BOUNDED, None, 0),
        (BOUNDED, "proved", 3),
        ("// EXPECT: bounded\n" + BOUNDED, "proved", 3),
        (TESTED, None, 1),
        (TESTED, "bounded", 3),
        (TESTED, "tested", 0),
        ("// EXPECT: proved\n" + TESTED, "tested", 1),
        (WRONG, "none", 1),
        ("// EXPECT: refuted\n" + WRONG, "proved", 0),
        (RIGHT + "where %x < %x", "none", 0),
    ],
)
def test_require(tmp_path, capsys, text, required, code):
    flags = ["--require", required] if required else []
    found, output = run_spec(capsys, saved(tmp_path, text), *flags)
    assert (found, f"--require asks for {required}" in output) == (code, code == 3)


@pytest.mark.parametrize(
    ("recorded", "now", "code", "totals"),
    [
        (WRONG, WRONG, 0, "1 in the baseline"),
        (WRONG, RIGHT, 0, "all as expected"),
        (RIGHT, WRONG, 1, "1 weaker than the baseline"),
        (WRONG, WRONG + WRONG.replace("@r", "@new"), 1, "1 not as expected; 1 in the baseline"),
        (SAME, BOUNDED, 3, "1 weaker than the baseline"),
        ("// EXPECT: refuted\n" + WRONG, "// EXPECT: refuted\n" + RIGHT, 1, "1 not as expected"),
        ("// EXPECT: refuted\n" + RIGHT, "// EXPECT: refuted\n" + WRONG, 0, "all as expected"),
        ("rule @r(", "rule @r(", 0, "1 error"),
    ],
)
def test_baseline(tmp_path, capsys, recorded, now, code, totals):
    flags = "--baseline", tmp_path / "accepted"
    assert run_spec(capsys, saved(tmp_path, recorded), *flags, "--update-baseline")[0] == 0
    found, output = run_spec(capsys, saved(tmp_path, now), *flags)
    assert (found, output.endswith(totals + "\n")) == (code, True)


def test_json_marks_what_the_baseline_excuses(tmp_path, capsys):
    flags = saved(tmp_path, WRONG), "--baseline", tmp_path / "accepted", "--format", "json"
    (result,) = json.loads(run_spec(capsys, *flags, "--update-baseline")[1])["results"]
    assert (result["verdict"], result["known"], result["weakened"]) == ("refuted", True, False)


def test_a_report_never_replaces_a_spec(tmp_path, capsys):
    path = saved(tmp_path, RIGHT)
    assert run_spec(capsys, path, "--html", path)[0] == 2
    assert path.read_text() == RIGHT
