"""Meanings from a user's file or package. An installed one needs a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from mlir_prove import InputError, semantics
from mlir_prove import check as check_texts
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
    assert verdicts == ["proved", "refuted"] * 8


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
def test_a_mistake_points_into_the_plugin(tmp_path, source, line, message):
    (tmp_path / "mine.py").write_text(f"from semantics import *\n{source}\n")
    with pytest.raises(InputError) as raised:
        check_texts(BEFORE, AFTER, plugins=tmp_path / "mine.py")
    assert f"mine.py:{line}:" in str(raised.value) and message in str(raised.value)


@pytest.fixture
def with_body(tmp_path):
    def checked(body, before=BEFORE, after=AFTER):
        (tmp_path / "mine.py").write_text(f"from mlir_prove import *\n{RELU}{body}\n")
        return check_texts(before, after, plugins=tmp_path / "mine.py", timeout=60)[0]

    return checked


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("run.narrow(None, None)", "no attribute 'narrow'"),
        ("run.knowledge.add(run.index(x) > 0)", "no attribute 'knowledge'"),
        ("run.standing_assumption(run.index(x) > 0, '')", "no attribute 'standing_assumption'"),
        ("run.undefined_unless(compare(run, 'eq', x, x), '')", "a comparison of terms"),
        ("run.tabulate([2], lambda i: run.effect('e') or x)", "cannot be inside tabulate"),
        ("run.attribute('by')", "the op has no attribute 'by'"),
        ("run.load(x, [0])", "expected a memref"),
        ("run.reduce([2], x, lambda i, y: compare(run, 'eq', x, y))", "the types that it starts"),
    ],
)
def test_a_misuse_of_the_run_is_an_error(with_body, body, message):
    with pytest.raises(InputError, match=f"mine.py:4:.*{message}"):
        with_body(body)


@pytest.mark.parametrize(
    "statement",
    [
        "run.undefined_unless(run.index(x) >= 0, 'negative')",
        "run.soft_fault_unless(run.index(x) >= 0, 'negative')",
        "run.tabulate([run.index(x)], lambda i: x)",
        "x = run.reduce([2], x, lambda i, y: run.soft_fault_unless(run.index(y) >= 0, '') or y)",
    ],
)
def test_a_condition_leaves_out_inputs_only_in_the_source(with_body, statement):
    assert with_body(f"{statement}; return x").verdict == "proved"
    assert with_body(f"{statement}; return x", AFTER, BEFORE).verdict == "refuted"


def test_a_load_that_is_guarded_leaves_out_no_input(tmp_path):
    (tmp_path / "mine.py").write_text("""from mlir_prove import *
@meaning("acme.first")
def first(run, op, m):
    is_there = m.shape[0] > 0
    return choose(is_there, run.load(m, [0], where=is_there), number(0, m.element))""")
    head = "func.func @f(%m: memref<?xi8>) -> i8 {\n%r = "
    before = head + '"acme.first"(%m) : (memref<?xi8>) -> i8\nreturn %r : i8 }'
    after = head + "affine.load %m[0] : memref<?xi8>\nreturn %r : i8 }"
    pairs = (before, after), (after, before)
    verdicts = [check_texts(*pair, plugins=tmp_path / "mine.py")[0].verdict for pair in pairs]
    assert verdicts == ["refuted", "proved"]


def test_no_proof_leans_on_the_bits_of_a_computed_nan(with_body):
    text = """func.func @f(%x: f32) -> i32 {{
      %one = arith.constant 1.0 : f32
      %y = arith.mulf %x, %one : f32
      %r = "acme.relu"({}) : (f32) -> i32
      return %r : i32
    }}"""
    body = "return compute(run, 'arith.bitcast', x, type=op.results[0].type)"
    assert with_body(body, text.format("%x"), text.format("%y")).verdict == "tested"


def test_a_region_is_not_passed_over(with_body):
    before = BEFORE.replace("(%x) :", "(%x) ({}) :")
    assert "a region" in with_body("return x", before, before).reason


def test_a_missing_plugin_file_is_an_error(check):
    done = check("--plugin", "absent.py")
    assert done.returncode == 2
    assert "no such plugin file" in done.stdout + done.stderr


def test_the_page_shows_the_example_and_each_public_name():
    page = (ROOT / "docs" / "plugins.md").read_text()
    assert all(
        part.strip() in page for part in (EXAMPLE / "acme.py").read_text().split("\n\n\n")[1:]
    )
    for name in semantics.__all__:
        assert getattr(semantics, name) and f"`{name}" in page


ACTIONS = {
    "store": "run.store(value, buffer, [run.index(position)])",
    "load": "at = run.index(position); run.tabulate([1], lambda _: run.load(buffer, [at]))",
    "effect": "run.index(position); run.effect('tick')",
}


@pytest.mark.parametrize("action", ACTIONS)
def test_an_op_may_not_act_after_a_soft_fault(tmp_path, action):
    (plugin := tmp_path / "act.py").write_text(f"""from mlir_prove import meaning
@meaning("acme.act")
def act(run, op, value, buffer, position):
    {ACTIONS[action]}""")
    before = """func.func @f(%m: memref<4xi32>, %v: i32) {
      %z = arith.constant 0 : index
      "acme.act"(%v, %m, %z) : (i32, memref<4xi32>, index) -> ()
      return
    }"""
    for position, verdict in {"index.constant 0": "proved", "ub.poison : index": "refuted"}.items():
        after = before.replace("arith.constant 0 : index", position)
        assert [r.verdict for r in check_texts(before, after, plugins=[plugin])] == [verdict]


@pytest.mark.parametrize(("type", "verdict"), [("ui8", "proved"), ("i8", "vacuous")])
def test_an_unsigned_integer_is_an_index_that_is_not_negative(tmp_path, type, verdict):
    (plugin := tmp_path / "large.py").write_text("""from mlir_prove import meaning
@meaning("acme.large")
def large(run, op):
    run.undefined_unless(run.index(run.attribute("n")) > 100, "it is small")""")
    before = f'func.func @f() {{\n"acme.large"() {{n = 200 : {type}}} : () -> ()\nreturn\n}}'
    (result,) = check_texts(before, "func.func @f() { return }", plugins=[plugin])
    assert result.verdict == verdict


def test_a_memref_result_must_have_the_rank_of_its_type(with_body):
    frame = "func.func @f(%x: memref<2xi8>) -> {0} {{ {1}\nreturn %r : {0} }}"
    use = '%r = "acme.relu"(%x) : (memref<2xi8>) -> {}'
    cast = "%r = memref.cast %x : memref<2xi8> to memref<?xi8>"
    pair = [frame.format("memref<?xi8>", body) for body in (use.format("memref<?xi8>"), cast)]
    assert with_body("return x", *pair).verdict == "proved"
    wrong = frame.format("memref<?x?xi8>", use.format("memref<?x?xi8>"))
    with pytest.raises(InputError, match="for a result of type memref<"):
        with_body("return x", wrong, wrong)
