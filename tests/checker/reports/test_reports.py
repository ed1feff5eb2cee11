import html
import json
import subprocess
import sys

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.counterexample import assemble
from mlir_prove.checker.reports.lines import write_lines
from mlir_prove.semantics.budget import Budget
from tests.checker.reports.running import check_pair, command, run_reproducer
from tests.environment import ROOT, tool


def function(arguments, result, *body, name="f"):
    return "\n".join([f"func.func @{name}({arguments}) -> ({result}) {{", *body, "}"])


def refuted(before, after, **options):
    (result,) = check(before, after, timeout=120, **options)
    assert result.verdict == "refuted"
    assert not [note for note in result.counterexample.notes if "internal error" in note]
    return result.counterexample


def binary(op, operands, type="tensor<?x?xi32>", name="f"):
    body = f"%r = {op} {operands} : {type}", f"return %r : {type}"
    return function(f"%a: {type}, %b: {type}", type, *body, name=name)


SWAPPED = binary("arith.subi", "%a, %b"), binary("arith.subi", "%b, %a")

VIEW = "memref<2xi32, strided<[?], offset: ?>>"
_STORE, _LOAD = f"memref.store %v, %p[%i] : {VIEW}", f"%r = memref.load %q[%z] : {VIEW}"
REORDERED = [
    function(
        f"%p: {VIEW}, %q: {VIEW}, %v: i32",
        "i32",
        "%z = arith.constant 0 : index",
        "%i = arith.constant 1 : index",
        *accesses,
        "return %r : i32",
    )
    for accesses in ((_STORE, _LOAD), (_LOAD, _STORE))
]


def test_extents_from_random_tests_shrink_together():
    found = refuted(*SWAPPED, engine="numpy")
    assert [given.value.shape for given in found.inputs] == [(1, 1), (1, 1)]
    assert (found.elements.before, found.elements.after) == ("-1", "1")
    assert (found.origins.before, found.origins.after) == (
        "%a[0, 0] - %b[0, 0]",
        "%b[0, 0] - %a[0, 0]",
    )


def test_a_large_value_is_shown_around_its_first_difference(tmp_path, capsys):
    type = "tensor<100x200xf32>"
    head = f"%a: {type}, %v: f32", type
    insert = "%i = arith.constant 70 : index", f"%r = tensor.insert %v into %a[%i, %i] : {type}"
    after = function(*head, *insert, f"return %r : {type}")
    before = function(*head, f"return %a : {type}")
    assert check_pair(tmp_path, before, after, "--reproducer", tmp_path) == 1
    text = capsys.readouterr().out
    assert "result 0 differs at [70, 70]" in text and "elements not shown" in text
    assert "before %a[70, 70]\n    after  %v\n" in text
    assert max(len(line) for line in text.splitlines() if str(tmp_path) not in line) <= 100
    assert len(text.splitlines()) < 50 and "\x1b" not in text
    assert command("run", tmp_path / "after.mlir", "--inputs", tmp_path / "f.json") == 0
    old, new, _ = run_reproducer(tmp_path / "f.mlir")
    assert sum(a != b for a, b in zip(old.split("\n"), new.split("\n"), strict=True)) == 1


@pytest.mark.parametrize(
    ("constants", "texts", "note"),
    [
        (("0.0", "-0.0"), ("0.0", "-0.0"), "opposite signs"),
        (("1.0", "0x3F800001"), ("1.0", "1.0000001"), "1 unit in the last place"),
        (("0x7F800000", "0x7FC00000"), ("inf", "NaN"), ""),
    ],
)
def test_floats_that_differ_look_different(constants, texts, note, tmp_path, capsys):
    sides = [
        function("", "f32", f"%c = arith.constant {c} : f32", "return %c : f32") for c in constants
    ]
    assert check_pair(tmp_path, *sides, "--format", "json", "--reproducer", tmp_path) == 1
    document = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    found = document["results"][0]["counterexample"]
    assert tuple(found["elements"].values()) == texts
    assert note in " ".join(found["notes"])
    old, new, _ = run_reproducer(tmp_path / "f.mlir")
    assert old and new and old != new


def test_aliasing_is_named_and_reproduced(tmp_path, capsys):
    assert check_pair(tmp_path, *REORDERED, "--reproducer", tmp_path) == 1
    assert "needs %p and %q to share a buffer" in capsys.readouterr().out
    results = []
    for side in ("before", "after"):
        assert command("run", tmp_path / f"{side}.mlir", "--inputs", tmp_path / "f.json") == 0
        results.append(capsys.readouterr().out.split("\n")[0].removeprefix("result 0 = "))
    old, new, _ = run_reproducer(tmp_path / "f.mlir")
    assert results[0] != results[1]
    assert [old.split("\n")[1], new.split("\n")[1]] == results


def test_poison_is_traced_to_its_origin():
    type = "tensor<2xi32>"
    before = function(f"%a: {type}", type, f"return %a : {type}")
    after = function(f"%a: {type}", type, f"%e = tensor.empty() : {type}", f"return %e : {type}")
    found = refuted(before, after)
    assert found.kind == "poison"
    assert found.origins.after == "the uninitialised contents of 'tensor.empty' (line 2)"


def test_calls_and_globals_are_reproduced(tmp_path):
    head = 'memref.global "private" @g : memref<i32>\nfunc.func private @log(i32)\n'
    load = "%g = memref.get_global @g : memref<i32>", "%x = memref.load %g[] : memref<i32>"
    sides = [
        head + function("%v: i32", "", *load, f"call @log({logged}) : (i32) -> ()", "return")
        for logged in ("%x", "%v")
    ]
    assert check_pair(tmp_path, *sides, "--reproducer", tmp_path) == 1
    old, new, process = run_reproducer(tmp_path / "f.mlir")
    assert old.startswith("call of @log") and new.startswith("call of @log"), process.stderr
    assert old != new


def test_a_refutation_survives_a_lack_of_time_and_a_failing_step(monkeypatch):
    whole = assemble.assemble
    monkeypatch.setattr(assemble, "assemble", lambda d, o, s, _, f: whole(d, o, s, Budget(0), f))
    found = refuted(*SWAPPED, engine="numpy")
    assert found.inputs[0].value.shape != (1, 1) and found.elements.before != found.elements.after
    monkeypatch.setattr(assemble, "with_origins", lambda *_: 1 / 0)
    (result,) = check(*SWAPPED, timeout=120)
    assert result.verdict == "refuted" and result.counterexample.reproducer
    assert "ZeroDivisionError" in result.counterexample.notes[-1]


def test_run_traces_and_names_bad_inputs(tmp_path, capsys):
    file, inputs = tmp_path / "f.mlir", tmp_path / "inputs.json"
    file.write_text(binary("arith.divsi", "%a, %b", "tensor<2xi8>"))

    def run(text):
        inputs.write_text(text, encoding="utf-8-sig")
        return command("run", file, "--inputs", inputs, "--trace"), "".join(capsys.readouterr())

    assert run("[[8, 9], [2, 3]]") == (0, "   2: %r = [4  3]\nresult 0 = [4  3]\n")
    for text, code, message in [
        ("[[8, 9], [2, 0]]", 1, "division by zero"),
        ("[[8, 9]]", 2, "takes 2 arguments, not 1"),
        ("[[8, 9], [1, 2, 3]]", 2, "shape [3] does not fit tensor<2xi8>"),
        ("[[8, 9], [1, 300]]", 2, "300 is not a value of type i8"),
        ('{"format": 2, "inputs": []}', 2, "format 2"),
        ("[[8,", 2, "is not JSON"),
    ]:
        found, output = run(text)
        assert found == code and message in output


STRIDED = "memref<?x?xi32, strided<[?, ?], offset: ?>>"


@pytest.mark.parametrize(
    ("type", "view", "code", "message"),
    [
        (STRIDED, {"shape": [1, 3], "strides": [1, -1], "offset": 2}, 2, "%m is not positive"),
        (STRIDED, {"shape": [1, 2], "strides": [1, 1], "offset": 1}, 0, "result 0 = 2"),
        (STRIDED, {"shape": [0, 2**56], "strides": [1, 1]}, 3, f"the shape [0, {2**56}]"),
        (STRIDED, {"shape": [1, 3], "strides": [1, -1], "offset": 1}, 2, "leaves its buffer"),
        (STRIDED, {"shape": [1, 3], "strides": [1, 1], "base": 1}, 2, "leaves its buffer"),
        (STRIDED, {"shape": [1, 10**12], "strides": [1, 1]}, 2, "leaves its buffer"),
        (STRIDED, {"shape": [2, 2], "strides": [1]}, 2, "strides [1] do not fit its shape"),
        (STRIDED, {"shape": [1, 1], "strides": [1.5, 1]}, 2, "1.5 is not an index"),
        (STRIDED, {"shape": [1, 1], "strides": [2**63, 1]}, 2, f"{2**63} is not an index"),
        (STRIDED, {"shape": [-1, 2], "strides": [1, 1]}, 2, "negative extent"),
        ("tensor<?x?xi32>", {"shape": [2, 2], "strides": [1, 1]}, 0, "result 0 = 2"),
        ("tensor<?x?xi32>", {"shape": [10**6, 10**6], "strides": [0, 0]}, 3, "has the sizes"),
    ],
)
def test_run_checks_a_stored_view_without_listing_it(tmp_path, capsys, type, view, code, message):
    file, inputs = tmp_path / "f.mlir", tmp_path / "inputs.json"
    file.write_text(f"""func.func @f(%m: {type}) -> index {{
      %one = arith.constant 1 : index
      %extent = {type.split("<")[0]}.dim %m, %one : {type}
      return %extent : index
    }}""")
    stored = {"inputs": [view | {"buffer": "%m"}], "buffers": {"%m": {"values": [1, 2, 3]}}}
    inputs.write_text(json.dumps({"format": 1} | stored))
    assert command("run", file, "--inputs", inputs) == code
    assert message in "".join(capsys.readouterr())


def test_colour_needs_a_terminal_and_no_objection(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    write_lines([[("[red]a", "bold")]], sys.stdout)
    assert capsys.readouterr().out == "\x1b[1m[red]a\x1b[0m\n"
    monkeypatch.setenv("NO_COLOR", "1")
    write_lines([[("a\x1b", "bold")]], sys.stdout)
    assert capsys.readouterr().out == "a\\x1b\n"


def test_printing_needs_no_heavy_import():
    code = (
        "import sys; from mlir_prove.checker import counterexample;"
        "from mlir_prove.checker.reports import json, text;"
        "assert not {'numpy', 'rich', 'jinja2'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_markup_in_a_name_stays_text_in_a_browser(tmp_path):
    name, page = "<img src=x><script>document.title=1</script>", tmp_path / "report.html"
    sides = [binary("arith.subi", order, name=f'"{name}"') for order in ("%a, %b", "%b, %a")]
    assert check_pair(tmp_path, *sides, "--html", page, "--reproducer", tmp_path / "saved") == 1
    flags = "--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"
    browser = [tool("chromium"), *flags, f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    dom = subprocess.run(browser, capture_output=True, text=True, timeout=200).stdout
    assert html.escape(name) in dom and "<img" not in dom and "<script" not in dom
    assert dom.count('<td class="differs">') == 2 and "<ins>" in dom
    old, new, _ = run_reproducer(next((tmp_path / "saved").glob("*.mlir")))
    assert old and new and old != new
