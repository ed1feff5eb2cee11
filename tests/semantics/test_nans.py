"""Moving a NaN keeps its bits, arithmetic may change them, and some ops show them."""

import json
import struct
import subprocess
import sys

import pytest

from mlir_prove.checker import check
from mlir_prove.semantics.concrete.tables import elements_of
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.node import INT
from tests.environment import ROOT
from tests.semantics.notation import formula, function
from tests.semantics.verdicts import check_all


def bits(expression):
    return formula("f32", f"bitcast({expression}, i32)")


def integer(body):
    return function("(%x: i32, %i: index) -> i32", body)


def float_constant(pattern):
    return integer(f"%n = arith.constant {pattern} : f32; %r = arith.bitcast %n : f32 to i32")


def table_at_index(elements, type):
    return integer(f"""%t = arith.constant dense<[{elements}]> : tensor<2x{type}>
        %e = tensor.extract %t[%i] : tensor<2x{type}>; %r = arith.bitcast %e : {type} to i32""")


def signed_like(pattern):
    body = f"%n = arith.constant {pattern} : f32; %r = math.copysign 1.0_f32, %n : f32"
    return function("() -> f32", body)


def through_memory(value):
    return integer(f"""%m = memref.alloca() : memref<2xf32>; %f = arith.bitcast {value} : i32 to f32
        memref.store %f, %m[1_index] : memref<2xf32>; %e = memref.load %m[1_index] : memref<2xf32>
        %r = arith.bitcast %e : f32 to i32""")


def through_bytes(pattern):
    return integer(f"""%b = memref.alloca() : memref<4xi8>; %n = arith.constant {pattern} : f32
        %f = memref.view %b[0_index][] : memref<4xi8> to memref<f32>
        %w = memref.view %b[0_index][] : memref<4xi8> to memref<i32>
        memref.store %n, %f[] : memref<f32>; %r = memref.load %w[] : memref<i32>""")


def carried(step):
    return function(
        "(%x: f32, %n: index) -> i32",
        f"""%c = arith.constant 0x7FC00000 : f32
        %l = scf.for %i = 0_index to %n step 1_index iter_args(%a = %x) -> f32 {{
          %nan = arith.cmpf uno, %a, %a : f32; %s = arith.select %nan, {step}, %a : f32
          scf.yield %s : f32
        }}
        %r = arith.bitcast %l : f32 to i32""",
    )


SIGN = -(2**31)
USUAL = 0x7FC00000
AS_FLOATS = "select(cmpi(slt, x, z), bitcast(x, f32), bitcast(y, f32))"

RIGHT = {
    "select": (
        formula("i32", "select(cmpi(slt, x, z), x, y)"),
        formula("i32", f"bitcast({AS_FLOATS}, i32)"),
    ),
    "store and load": (integer("%x"), through_memory("%x")),
    "constant": (float_constant("0x7F800001"), integer("%r = arith.constant 0x7F800001 : i32")),
    "table": (
        table_at_index("0x7FC00001, 0xFFC00000", "f32"),
        table_at_index("0x7FC00001, 0xFFC00000", "i32"),
    ),
    "negation": (formula("f32", f"xori(bitcast(x, i32), {SIGN})"), bits("negf(x)")),
    "absolute value": (formula("f32", f"andi(bitcast(x, i32), {~SIGN})"), bits("absf(x)")),
    "sign of a constant": (
        signed_like("0xFFC00000"),
        function("() -> f32", "%r = arith.constant -1.0 : f32"),
    ),
    "sign of an input": (
        formula("f32", "copysign(1.0, x)"),
        formula("f32", "negf(copysign(1.0, negf(x)))"),
    ),
    "an identity dropped": (bits("mulf(x, 1.0)"), bits("x")),
    "arithmetic on both sides": (bits("addf(x, y)"), bits("addf(y, x)")),
    "a computed NaN folded": (
        integer("%n = arith.divf 0.0_f32, 0.0_f32 : f32; %r = arith.bitcast %n : f32 to i32"),
        integer(f"%r = arith.constant {USUAL} : i32"),
    ),
    "unseen bits": tuple(
        function("() -> f32", f"%r = arith.constant {n} : f32")
        for n in ("0x7FC00001", "0xFFC00000")
    ),
}

WRONG = {
    "bytes": (through_bytes("0x7FC00001"), through_bytes("0x7FC00002")),
    "store and load": (through_memory("2139095041_i32"), through_memory("2143289345_i32")),
    "constant": (float_constant("0x7FC00001"), float_constant("0x7FC00002")),
    "table": (
        table_at_index("0x7FC00001, 0xFFC00000", "f32"),
        table_at_index("0x7FC00001, 0x7FC00000", "f32"),
    ),
    "an input made the usual NaN": (
        bits("x"),
        formula("f32", f"select(isnan(x), {USUAL}, bitcast(x, i32))"),
    ),
    "one input for another": (bits("x"), bits("select(andi(isnan(x), isnan(y)), y, x)")),
    "sign of a constant": (signed_like("0xFFC00000"), signed_like("0x7FC00000")),
    "sign of an input": (
        formula("f32", "copysign(1.0, x)"),
        formula("f32", "select(isnan(x), 1.0, copysign(1.0, x))"),
    ),
    "an identity added": (bits("x"), bits("mulf(x, 1.0)")),
    "negation by subtraction": (bits("negf(x)"), bits("subf(-0.0, x)")),
}


@pytest.mark.parametrize(("pairs", "verdict"), [(RIGHT, "proved"), (WRONG, "refuted")])
def test_each_pair_gets_its_verdict(pairs, verdict):
    found = dict(zip(pairs, check_all(pairs.values()), strict=True))
    assert {name: r.verdict for name, r in found.items()} == dict.fromkeys(pairs, verdict)


def test_a_nan_that_a_loop_replaces_is_not_taken_for_the_same():
    (result,) = check(carried("%a"), carried("%c"), timeout=120)
    assert result.verdict in ("refuted", "tested")


def test_a_witness_keeps_the_bits_of_a_nan(tmp_path):
    source, target = WRONG["an input made the usual NaN"]
    (result,) = check(source, target, timeout=120)
    (tmp_path / "f.mlir").write_text(source)
    (tmp_path / "witness.json").write_text(json.dumps(result.counterexample.witness))
    command = ["run", tmp_path / "f.mlir", "--inputs", tmp_path / "witness.json"]
    shown = subprocess.run(
        [sys.executable, "-m", "mlir_prove", *command], cwd=ROOT, capture_output=True, text=True
    )
    assert result.counterexample.elements.before in shown.stdout
    assert result.counterexample.elements.before != str(USUAL)


@pytest.mark.parametrize("sorts", [("f32", INT), (INT, "f32")])
def test_one_table_is_read_as_floats_and_as_bits(sorts):
    literal = arrays.Literal((2,), struct.pack("<2f", 1.0, -2.0), 32)
    found = {sort: elements_of(arrays.table(literal, sort)).tolist() for sort in sorts}
    assert found == {"f32": [1.0, -2.0], INT: [0x3F800000, -0x40000000]}
