"""Functions too large to run whole, and files that hold their weights."""

import base64
import json
import pickle
import zlib

import numpy as np
import pytest

from mlir_prove.checker import check
from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import readings
from mlir_prove.checker.search.draw import valuation_of
from mlir_prove.checker.search.models import Model
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir import InputError
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.syntax import parse, print_op, read_source
from mlir_prove.ir.syntax.blobs import unabridged
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.solver import Solver
from tests.checker.reports.running import check_pair, command, run_reproducer
from tests.environment import tool
from tests.semantics.concretely import program_of


def product(size, op="addf"):
    return f"""!t = tensor<{size}x{size}xf32>
    func.func @f(%a: !t, %b: !t) -> !t {{
      %p = linalg.matmul ins(%a, %b : !t, !t) outs(%b : !t) -> !t
      %r = arith.{op} %p, %a : !t
      return %r : !t
    }}"""


def test_a_product_too_large_to_compute_is_refuted_at_one_element():
    (result,) = check(product(2048), product(2048, "subf"))
    found = result.counterexample
    assert found.locations[0].message.endswith("'arith.addf', the sides agree on this element")
    assert any("only a few elements were compared" in note for note in found.notes)
    packed = [base64.b64decode(given["packed"]) for given in found.witness["inputs"]]
    assert sum(map(len, packed)) < 2**21
    a, b = [np.frombuffer(zlib.decompress(data), np.float32).reshape(2048, -1) for data in packed]
    i, j = found.index
    expected = np.add.accumulate(np.append(b[i, j], a[i] * b[:, j]))[-1]
    assert np.float32(found.elements.before) == expected + a[i, j]
    assert np.float32(found.elements.after) == expected - a[i, j]


def test_the_reproducer_of_a_large_result_prints_the_element(tmp_path):
    assert check_pair(tmp_path, product(300), product(300, "subf"), "--reproducer", tmp_path) == 1
    (result,) = check(product(300), product(300, "subf"))
    assert (tmp_path / "f.mlir").stat().st_size < 2**17
    *printed, _ = run_reproducer(tmp_path / "f.mlir")
    shown = [float(side.splitlines()[1].split(",")[0]) for side in printed]
    elements = result.counterexample.elements
    assert shown == [float(elements.before), float(elements.after)]


def test_elements_that_agree_are_no_test():
    """The sides differ in one element, which no probe hits."""
    lone = "%c = arith.constant 777 : index\n%z = arith.constant 0.5 : f32\n"
    lone += "%s = tensor.insert %z into %r[%c, %c] : !t\nreturn %s"
    (pair,) = readings(
        program_of(product(1000)), program_of(product(1000).replace("return %r", lone))
    )
    valuation = valuation_of(Model(), "small", 0, probes=True)
    assert Replayer(pair, Options(), Solver()).compare(valuation, Budget(60)).is_trivial


WEIGHTS = np.arange(1, 5001, dtype=np.float32)


def with_weights(weights=WEIGHTS, is_resource=True, operands="%a, %w"):
    digits = weights.tobytes().hex().upper()
    value = "dense_resource<w>" if is_resource else f'dense<"0x{digits}">'
    resources = f'{{-#\n dialect_resources: {{ builtin: {{\n  w: "0x04000000{digits}"\n}} }}\n#-}}'
    return f"""!t = tensor<5000xf32>
    func.func @f(%a: !t) -> !t {{
      %w = arith.constant {value} : !t
      %r = arith.mulf {operands} : !t
      return %r : !t
    }}\n{resources * is_resource}\n"""


@pytest.mark.parametrize("is_resource", [False, True])
def test_weights_are_held_once_and_read_back_whole(is_resource, tmp_path):
    text = with_weights(is_resource=is_resource)
    (file := tmp_path / "net.mlir").write_text(text.replace("\n", "\r\n"))
    held = Text.read(file, abridged=True)
    assert len(held.text) < 500 and unabridged(held.text) == read_source(file) == text
    stored = pickle.dumps(held)
    del held
    modules = pickle.loads(stored).parsed(), parse(text)
    old, new = [[op for op in m.walk() if op.name == "arith.constant"] for m in modules]
    assert old[0].attributes["value"].data is new[0].attributes["value"].data
    assert new[0].attributes["value"].data == WEIGHTS.tobytes()
    assert print_op(modules[0]) == print_op(parse(print_op(modules[1])))


@pytest.mark.parametrize("is_resource", [False, True])
def test_one_changed_weight_is_refuted(is_resource, tmp_path, capsys):
    changed = np.where(WEIGHTS == 4000, np.float32(0), WEIGHTS)
    assert check_pair(tmp_path, with_weights(), with_weights(WEIGHTS, is_resource, "%w, %a")) == 0
    assert check_pair(tmp_path, with_weights(), with_weights(changed, is_resource)) == 1
    assert "differs at [3999]" in capsys.readouterr().out


def test_a_long_string_of_digits_stays_a_string():
    text = f'module attributes {{a.b = "0x{"AB" * 20000}"}} {{}}'
    assert parse(text).string("a.b") == f"0x{'AB' * 20000}"


@pytest.mark.parametrize(("digits", "is_abridged"), [("AB", True), ("ab", True), ("aB", False)])
def test_digits_keep_their_case_since_they_may_be_text(digits, is_abridged, tmp_path):
    text = f'module attributes {{a.b = dense<"0x{digits * 20000}"> : tensor<1x!a.string>}} {{}}'
    (file := tmp_path / "names.mlir").write_text(text)
    held = Text.read(file, abridged=True)
    assert (len(held.text) < 500) == is_abridged and unabridged(held.text) == text
    assert digits * 20000 in print_op(held.parsed())
    assert not same_ir(held.parsed(), parse(text.replace(digits * 2, digits.swapcase() * 2)))


def test_a_text_that_looks_like_a_mark_names_no_weights(tmp_path):
    (file := tmp_path / "net.mlir").write_text(with_weights(is_resource=False))
    held = Text.read(file, abridged=True)
    quoted = f'"{held.text.partition("0x")[2][:66]}"'
    assert unabridged(quoted) == quoted
    file.write_text(held.text)
    with pytest.raises(InputError, match="ellipsis"):
        Text.read(file, abridged=True)


def test_a_tool_and_a_report_get_the_weights_whole(tmp_path, capsys):
    (file := tmp_path / "net.mlir").write_text(with_weights())
    faulty = f'case "$*" in *--cse*) {tool("mlir-opt-22")} "$@" | sed s/mulf/addf/;;'
    faulty += f' *) {tool("mlir-opt-22")} "$@";; esac'
    (program := tmp_path / "faulty-opt").write_text(f"#!/bin/sh\n{faulty}\n")
    program.chmod(0o755)
    flags = "--tool", program, "--format", "json", "--save-stages", tmp_path
    assert command("opt", file, *flags, "--", "--cse") == 1
    *_, failure = json.loads(capsys.readouterr().out)["results"]
    for text in (failure["ir_before"], failure["ir_after"], (tmp_path / "01-cse.mlir").read_text()):
        assert WEIGHTS.tobytes().hex().upper() in text


def asserting(weights):
    return f"""!t = tensor<{len(weights)}xf32>
    func.func @f(%a: f32) -> f32 {{
      %w = arith.constant dense<"0x{weights.tobytes().hex()}"> : !t
      %zero = arith.constant 0.0 : f32
      affine.for %i = 0 to {len(weights)} {{
        %v = tensor.extract %w[%i] : !t
        %root = math.sqrt %v : f32
        %ok = arith.cmpf one, %root, %zero : f32
        cf.assert %ok, "a weight is zero"
      }}
      return %a : f32
    }}"""


@pytest.mark.parametrize(("last", "verdict"), [(7, "proved"), (0, "refuted"), (-1, "refuted")])
def test_a_claim_on_weights_is_tried_at_each_index(last, verdict):
    plain = "func.func @f(%a: f32) -> f32 { return %a : f32 }"
    (result,) = check(plain, asserting(np.append(WEIGHTS, np.float32(last))))
    assert result.verdict == verdict
