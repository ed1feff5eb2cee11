"""The contract between a tensor function and what the real passes make of it."""

import re
import subprocess

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.results import Verdict
from tests.environment import tool

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
IDENTITY = f"{BUFFERIZE} function-boundary-type-conversion=identity-layout-map"
DYNAMIC = f"{BUFFERIZE} function-boundary-type-conversion=fully-dynamic-layout-map"
DEALLOCATE = "--buffer-deallocation-pipeline"
OUT_PARAMETERS = "--buffer-results-to-out-params=modify-public-functions"

UPDATE_WINDOW = """
func.func @f(%a: tensor<?x?xf32>, %d: tensor<?x?xf32>, %i: index, %n: index, %m: index)
    -> tensor<?x?xf32> {
  %s = tensor.extract_slice %a[%i, 0] [%n, %m] [1, 2] : tensor<?x?xf32> to tensor<?x?xf32>
  %e = tensor.empty(%n, %m) : tensor<?x?xf32>
  %v = linalg.negf ins(%s : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.insert_slice %v into %d[0, %i] [%n, %m] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}"""

TWO_RESULTS = """
func.func private @f(%a: tensor<4xi32>, %b: tensor<4xi32>, %x: i32)
    -> (tensor<4xi32>, tensor<4xi32>) {
  %e = tensor.empty() : tensor<4xi32>
  %sum = linalg.add ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>)
      -> tensor<4xi32>
  %same = linalg.fill ins(%x : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %sum, %same : tensor<4xi32>, tensor<4xi32>
}"""

CONSTANT = """
func.func @f(%x: i32, %i: index) -> (tensor<3xi32>, tensor<3xi32>) {
  %table = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
  %changed = tensor.insert %x into %table[%i] : tensor<3xi32>
  return %table, %changed : tensor<3xi32>, tensor<3xi32>
}"""

EITHER_TEMPORARY = """
func.func @f(%x: i32, %y: i32, %c: i1, %n: index) -> tensor<?xi32> {
  %e = bufferization.alloc_tensor(%n) : tensor<?xi32>
  %p = linalg.fill ins(%x : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %r = scf.if %c -> tensor<?xi32> {
    %f = bufferization.alloc_tensor(%n) : tensor<?xi32>
    %q = linalg.fill ins(%y : i32) outs(%f : tensor<?xi32>) -> tensor<?xi32>
    scf.yield %q : tensor<?xi32>
  } else {
    scf.yield %p : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}"""

MATMUL_AND_CONCAT = """
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %rest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?x?xf32>
  %m = tensor.dim %b, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%n, %m) : tensor<?x?xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>)
      -> tensor<?x?xf32>
  %r = tensor.concat dim(0) %p, %rest : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}"""


def compiled(text, *flags):
    done = subprocess.run([tool("mlir-opt-22"), *flags], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def without(text, op):
    """`text` less the first line with `op`."""
    changed, count = re.subn(rf"(?m)^.*{re.escape(op)}.*\n", "", text, count=1)
    assert count == 1, text
    return changed


def assert_proved(before, after, *checks):
    (result,) = check(before, after, function="f", check=checks, timeout=120)
    assert result.verdict is Verdict.PROVED, (result, after)


def refutation(before, after, *checks):
    (result,) = check(before, after, function="f", check=checks, timeout=120)
    assert result.verdict is Verdict.REFUTED, (result, after)
    return result.counterexample


@pytest.mark.parametrize("flag", [BUFFERIZE, IDENTITY, DYNAMIC])
def test_each_boundary_layout(flag):
    after = compiled(UPDATE_WINDOW, flag)
    assert_proved(UPDATE_WINDOW, after, "destinations")
    refutation(UPDATE_WINDOW, without(after, "memref.copy"))


def test_a_layout_given_for_one_argument():
    layout = "bufferization.buffer_layout = affine_map<(i)[s] -> (i * 2 + s)>"
    before = TWO_RESULTS.replace("%b: tensor<4xi32>", f"%b: tensor<4xi32> {{{layout}}}")
    assert_proved(before, compiled(before, BUFFERIZE), "destinations")


@pytest.mark.parametrize("extent", ["?", "6"])
def test_without_function_boundaries_the_arguments_are_not_written(extent):
    square = f"tensor<{extent}x{extent}xi32>"
    before = f"""func.func @f(%a: {square}, %d: {square}) -> {square} {{
      %r = linalg.add ins(%a, %d : {square}, {square}) outs(%d : {square}) -> {square}
      return %r : {square}
    }}"""
    after = compiled(before, "--one-shot-bufferize")
    assert_proved(before, after)
    assert refutation(before, after, "destinations").kind == "destination"


def test_a_read_only_argument_must_be_left_alone():
    mark = "%b: tensor<4xi32> {bufferization.writable = false}"
    before = TWO_RESULTS.replace("%b: tensor<4xi32>", mark)
    assert_proved(before, compiled(before, BUFFERIZE), "destinations")
    assert refutation(before, compiled(TWO_RESULTS, BUFFERIZE)).kind == "memory"


def test_a_dropped_result_is_read_from_its_argument():
    after = compiled(TWO_RESULTS, BUFFERIZE, "--drop-equivalent-buffer-results")
    assert re.search(r"\) -> memref<4xi32> \{", after)
    assert_proved(TWO_RESULTS, after, "destinations")
    refutation(TWO_RESULTS, without(after, "linalg.fill"))


@pytest.mark.parametrize("options", ["", " hoist-static-allocs", " add-result-attr"])
def test_results_become_out_parameters(options):
    after = compiled(TWO_RESULTS, IDENTITY, OUT_PARAMETERS + options)
    assert "%arg4: memref<4xi32>" in after
    assert ("memref.alloc" in after) == ("hoist" not in options)
    assert_proved(TWO_RESULTS, after, "destinations")
    refutation(TWO_RESULTS, without(after, "memref.copy"))


def test_a_dynamic_result_becomes_an_out_parameter():
    after = compiled(UPDATE_WINDOW, IDENTITY, OUT_PARAMETERS)
    assert "->" not in after[after.index("func.func") :].partition("\n")[0]
    assert_proved(UPDATE_WINDOW, after, "destinations")


def test_constants_become_globals():
    after = compiled(CONSTANT, BUFFERIZE)
    assert "memref.global" in after
    assert_proved(CONSTANT, after)
    refutation(CONSTANT, after.replace("[5, 6, 7]", "[5, 6, 8]"))
    writes_the_constant = re.sub(r"(memref\.store %arg0, )%\w+", r"\1%0", after)
    assert refutation(CONSTANT, writes_the_constant).kind == "undefined-behaviour"


@pytest.mark.parametrize(
    "before", [UPDATE_WINDOW, CONSTANT, EITHER_TEMPORARY], ids=["window", "constant", "branch"]
)
def test_the_deallocation_pipeline_frees_every_temporary(before):
    assert_proved(before, compiled(before, IDENTITY, DEALLOCATE), "leaks", "destinations")


def test_a_missing_dealloc_is_a_leak_only_when_that_is_checked():
    leaking = without(compiled(UPDATE_WINDOW, IDENTITY, DEALLOCATE), "memref.dealloc")
    assert_proved(UPDATE_WINDOW, leaking)
    assert refutation(UPDATE_WINDOW, leaking, "leaks").kind == "leak"


def test_the_deallocation_helper_function():
    after = compiled(
        EITHER_TEMPORARY,
        IDENTITY,
        "--ownership-based-buffer-deallocation",
        "--bufferization-lower-deallocations",
    )
    assert "@dealloc_helper" in after
    assert_proved(EITHER_TEMPORARY, after, "leaks")
    refutation(EITHER_TEMPORARY, after.replace("arith.cmpi ne", "arith.cmpi eq"), "leaks")


@pytest.mark.parametrize("flag", [BUFFERIZE, IDENTITY])
def test_bufferization_then_expanded_metadata_end_to_end(flag):
    after = compiled(UPDATE_WINDOW, "--eliminate-empty-tensors", flag, "--expand-strided-metadata")
    assert "memref.reinterpret_cast" in after
    assert_proved(UPDATE_WINDOW, after, "destinations")


def test_a_dynamic_matmul_and_concat():
    after = compiled(MATMUL_AND_CONCAT, "--eliminate-empty-tensors", BUFFERIZE)
    assert_proved(MATMUL_AND_CONCAT, after)
    refutation(MATMUL_AND_CONCAT, without(after, "linalg.fill"))
