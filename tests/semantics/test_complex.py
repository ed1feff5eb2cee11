"""Complex numbers in tensors, memory and loops, and the ruling on the inexact ops."""

import json
import subprocess

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.reports import reproducers
from mlir_prove.checker.results import Report
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from tests.checker.reports.running import command, run_reproducer
from tests.environment import tool
from tests.semantics import notation
from tests.semantics.verdicts import check_all


def function(signature, body, symbols=""):
    """`$` is `complex<f32>`."""
    return notation.function(signature, body, symbols).replace("$", "complex<f32>")


def pair(signature, source, target, symbols=""):
    return function(signature, source, symbols), function(signature, target, symbols)


def after(text, *passes):
    command = [tool("mlir-opt-22"), *passes]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


_PRODUCT = "linalg.matmul ins(%a, %b : !, !) outs(%c : !)"
_MATRICES = "(%a: !, %b: !, %c: !)"
_SUM = """
    %e = tensor.from_elements %s : tensor<$>
    %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (INDEX)>, affine_map<(i, j) -> ()>],
        iterator_types = ["reduction", "reduction"]} ins(%a : tensor<3x3x$>) outs(%e : tensor<$>) {
      ^bb0(%x: $, %y: $): %n = complex.add %x, %y : $; linalg.yield %n : $
    } -> tensor<$>
    %r = tensor.extract %t[] : tensor<$>"""
_LOOP = """%r = scf.for %i = 0_index to %n step 1_index iter_args(%a = %z) -> $ {
    %b = complex.add OPERANDS : $; %c = arith.select %p, %b, %w : $; scf.yield %c : $ }"""
_BYTES = """%m = memref.alloc() : memref<8xi8>
    %v = memref.view %m[0_index][] : memref<8xi8> to memref<$>; memref.store %z, %v[] : memref<$>
    %f = memref.view %m[4_index][] : memref<8xi8> to memref<f32>
    %r = memref.load %f[] : memref<f32>"""
_TABLE = "%t = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2x$>"
_BITS = "%r = complex.bitcast %a : $ to i64"
_EXP = "func.func private @cexp(complex<f64>) -> complex<f64>"
_WIDE = "(%z: complex<f64>) -> complex<f64>"
_OP, _CALL = (
    "%r = complex.exp %z : complex<f64>",
    "%r = func.call @cexp(%z) : (complex<f64>) -> complex<f64>",
)
_SINK = "func.func private @sink($)"
_PARTS = "%x = complex.re %z : $; %y = complex.im %z : $"
_TIMES_ONE = f"{_PARTS}; %p = arith.mulf %x, 1.0_f32 : f32; %a = complex.create %p, %y : $"

PROVED = {
    "a loop with a select": pair(
        "(%z: $, %w: $, %n: index, %p: i1) -> $",
        _LOOP.replace("OPERANDS", "%a, %w"),
        _LOOP.replace("OPERANDS", "%w, %a"),
    ),
    "a constant tensor": pair(
        "() -> tensor<2x$>",
        "%a = complex.create 1.0_f32, 2.0_f32 : $; %b = complex.create 3.0_f32, 4.0_f32 : $;"
        "%r = tensor.from_elements %a, %b : tensor<2x$>",
        _TABLE.replace("%t", "%r"),
    ),
    "any NaN is the same part": pair(
        "() -> $",
        "%r = complex.constant [0x7FC00001 : f32, 1.0 : f32] : $",
        "%r = complex.constant [0xFFC00000 : f32, 1.0 : f32] : $",
    ),
    "moving keeps a NaN's bits": pair(
        "(%z: $) -> i64",
        f"{_PARTS}; %a = complex.create %x, %y : $; {_BITS}",
        _BITS.replace("%a", "%z"),
    ),
    "the library's function": pair(_WIDE, _OP, _CALL, _EXP),
    "a repeated function": pair(
        "(%z: $) -> $",
        "%a = complex.tan %z : $; %b = complex.tan %z : $; %r = complex.add %a, %b : $",
        "%a = complex.tan %z : $; %r = complex.add %a, %a : $",
    ),
}

REFUTED = {
    "a loop that subtracts": pair(
        "(%z: $, %w: $, %n: index, %p: i1) -> $",
        _LOOP.replace("OPERANDS", "%a, %w"),
        _LOOP.replace("add OPERANDS", "sub %a, %w"),
    ),
    "the parts' places in memory": pair("(%z: $) -> f32", _BYTES, "%r = complex.re %z : $"),
    "a sum that skips a term": pair(
        "(%a: tensor<3x3x$>, %s: $) -> $",
        _SUM.replace("INDEX", "i, j"),
        "%r = tensor.extract %a[0_index, 0_index] : tensor<3x3x$>",
    ),
    "what a callee is given": pair(
        "(%z: $)",
        "func.call @sink(%z) : ($) -> ()",
        "%a = complex.conj %z : $; func.call @sink(%a) : ($) -> ()",
        _SINK,
    ),
    "a NaN's bits": pair(
        "() -> i64",
        f"%a = complex.constant [0x7FC00001 : f32, 1.0 : f32] : $; {_BITS}",
        f"%a = complex.constant [0x7FC00000 : f32, 1.0 : f32] : $; {_BITS}",
    ),
    "a logarithm past the branch cut": pair(
        "(%z: $) -> $", "%e = complex.exp %z : $; %r = complex.log %e : $", "%z"
    ),
    "one number in all": pair(
        "(%z: $) -> i1",
        "%c = complex.constant [1234.5 : f32, -77.25 : f32] : $; %r = complex.eq %z, %c : $",
        "%r = arith.constant false",
    ),
    "a new flag": pair(
        "(%z: $) -> $", "%r = complex.neg %z : $", "%r = complex.neg %z fastmath<nnan> : $"
    ),
}

_ONE = "%o = complex.constant [1.0 : f32, 0.0 : f32] : $"
_HUGE = "%h = complex.constant [1.0e30 : f32, 1.0e30 : f32] : $"

# Each is right on most inputs or for some compilers, and so must be neither proved nor refuted.
OPEN = {
    "a formula raised to its op": pair(
        "(%z: $) -> f32", f"{_PARTS}; %r = math.atan2 %y, %x : f32", "%r = complex.angle %z : $"
    ),
    "the library's function replaced by its op": pair(_WIDE, _CALL, _OP, _EXP),
    "a product with one": pair("(%z: $) -> $", f"{_ONE}; %r = complex.mul %z, %o : $", "%z"),
    "a comparison after an overflow": pair(
        "(%p: i1) -> i1",
        f"{_HUGE}; {_ONE}; %q = complex.div %h, %h : $; %e = complex.eq %q, %o : $;"
        "%r = arith.andi %p, %e : i1",
        "%p",
    ),
}


def verdicts(table):
    return {name: r.verdict.value for name, r in zip(table, check_all(table.values()), strict=True)}


def test_right_rewrites_are_proved():
    assert verdicts(PROVED) == dict.fromkeys(PROVED, "proved")


def test_wrong_rewrites_are_refuted():
    assert verdicts(REFUTED) == dict.fromkeys(REFUTED, "refuted")


@pytest.mark.parametrize("name", OPEN)
def test_what_is_left_open_is_only_tested(name):
    (result,) = check(*OPEN[name], timeout=0.3)
    assert result.verdict == "tested"


def test_arithmetic_may_change_the_bits_of_a_nan():
    source, target = pair("(%z: $) -> i64", _BITS.replace("%a", "%z"), f"{_TIMES_ONE}; {_BITS}")
    (result,) = check(source, target, timeout=0.3)
    assert result.verdict in ("refuted", "tested")


def test_a_sum_may_be_reordered():
    signature = "(%a: tensor<3x3x$>, %s: $) -> $"
    source, target = pair(signature, _SUM.replace("INDEX", "i, j"), _SUM.replace("INDEX", "j, i"))
    (result,) = check(source, target, engine="numpy", timeout=0.3)
    assert result.verdict == "tested" and "float-reassociation" in result.assumptions


def test_a_number_is_aligned_only_as_its_parts_are():
    load = "%r = memref.load %m[] ALIGNED : memref<$>"
    sides = [load.replace("ALIGNED", text) for text in ("", "{alignment = 4}", "{alignment = 8}")]
    source, *targets = [function("(%m: memref<$>) -> $", side) for side in sides]
    natural, more = [check(source, target, timeout=0.3)[0].verdict for target in targets]
    assert natural == "proved" and more in ("refuted", "tested")


@pytest.mark.parametrize(
    ("kind", "result", "passes"),
    [
        ("tensor", " -> !", ["--one-shot-bufferize=bufferize-function-boundaries"]),
        ("memref", "", ["--convert-linalg-to-loops", "--convert-complex-to-standard"]),
    ],
)
def test_a_matrix_product_is_lowered(kind, result, passes):
    text = function(_MATRICES + result, "%r = " * bool(result) + _PRODUCT + result)
    source = text.replace("!", f"{kind}<?x?xcomplex<f64>>")
    (found,) = check(source, after(source, *passes), timeout=120)
    assert found.verdict == "proved"


@pytest.mark.parametrize(
    ("name", "real", "imaginary"),
    [
        ("log1p", "-1.0", "1.0e-8"),
        ("exp", "89.0", "0.0"),
        ("tanh", "50.0", "1.0"),
        ("sqrt", "3.0", "4.0"),
    ],
)
def test_a_lowering_is_not_refuted_at_an_edge(name, real, imaginary):
    source = function(
        "() -> $",
        f"%z = complex.constant [{real} : f32, {imaginary} : f32] : $; %r = complex.{name} %z : $",
    )
    (result,) = check(source, after(source, "--convert-complex-to-standard"), timeout=0.2)
    assert result.verdict in ("proved", "tested", "unknown")


def test_a_counterexample_is_shown_stored_and_reproduced(tmp_path, capsys):
    signature = "(%z: complex<f64>, %m: memref<2x$>) -> complex<f64>"
    store = "%a = memref.load %m[0_index] : memref<2x$>; memref.store %a, %m[1_index] : memref<2x$>"
    sides = [f"{store}; %r = complex.{name} %z : complex<f64>" for name in ("conj", "neg")]
    before, target = pair(signature, *sides)
    (result,) = check(before, target, timeout=120)
    found = result.counterexample
    assert found.reason == "the real part of result 0 differs"
    assert found.inputs[0].value.rows[0].cells == ("(1.0, 2.0)",)
    assert (found.elements.before, found.elements.after) == ("1.0", "-1.0")

    reproducers.save(Report((result,)), tmp_path)
    (witness,), (module,) = tmp_path.glob("*.json"), tmp_path.glob("*.mlir")
    old, new, process = run_reproducer(module)
    printed = [[line.split(",")[0] for line in side.splitlines()[1:3]] for side in (old, new)]
    assert printed == [["1", "-2"], ["-1", "-2"]], process.stderr
    assert json.loads(witness.read_text())["inputs"][0]["values"] == "(1.0, 2.0)"
    (tmp_path / "before.txt").write_text(before)
    assert command("run", tmp_path / "before.txt", "--inputs", witness) == 0
    assert "(1.0, -2.0)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%r = complex.constant [1.0 : f32] : $", "two numbers"),
        ("%r = complex.constant [1.0, 2.0] : $", "two numbers"),
        ("%r = complex.bitcast %z : $ to i32", "as wide as"),
        ("%r = complex.bitcast 1_i64 : i64 to f64", "between a complex number"),
        ("%r = arith.constant dense<[1.0, 2.0]> : tensor<2x$>", "must be a pair"),
        ("%r = arith.constant dense<(1.0, 2.0, 3.0)> : tensor<2x$>", "shape"),
        ("%r = ub.poison : complex<index>", "one integer or float type"),
    ],
)
def test_bad_input_is_named(line, message):
    with pytest.raises(InputError, match=message):
        verify(parse(function("(%z: $)", line)))


def test_what_has_no_meaning_is_named():
    fill = "%r = linalg.fill ins(1.0_f32 : f32) outs(%t : tensor<2x$>) -> tensor<2x$>"
    wide = "%a = complex.neg %z : complex<f80>; %r = complex.neg %a : complex<f80>"
    pairs = [
        pair("(%t: tensor<2x$>) -> tensor<2x$>", fill, "%t"),
        pair("(%z: complex<f80>) -> complex<f80>", wide, "%z"),
    ]
    assert [result.unsupported for result in check_all(pairs)] == [
        "op 'builtin.unrealized_conversion_cast' between different types",
        "op 'complex.neg'",
    ]
