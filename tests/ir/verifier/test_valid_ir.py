"""What any release accepts must pass: calling it invalid would be a false alarm."""

import json
from pathlib import Path

import pytest

from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from tests.environment import corpus
from tests.ir.verifier.samples import accepted_by_mlir, function, generic, window

T4 = "tensor<4xf32>"

# Each comes with a release that accepts it.
LENIENT = {
    "rare ops": (22, (Path(__file__).parent / "rare_ops.mlir").read_text()),
    "a static overrun": (19, generic("tensor.extract_slice", "t4", T4, window(1, 1, 4, 1))),
    "a negative stride": (22, generic("tensor.extract_slice", "t4", T4, window(1, 3, 4, -1))),
    "a dynamic offset under a static type": (
        19,
        function(
            "%r = memref.reinterpret_cast %base to offset: [%i], sizes: [4], strides: [1]"
            " : memref<f32> to memref<4xf32>"
        ),
    ),
    "a fill that converts": (
        19,
        function(f"%r = linalg.fill ins(%n : i32) outs(%t4 : {T4}) -> {T4}"),
    ),
    "an output shape that the type overrides": (
        22,
        function(
            f"%r = tensor.expand_shape %t4 [[0, 1]] output_shape [4, 1] : {T4} into tensor<2x2xf32>"
        ),
    ),
    "sizes that differ behind a dynamic one": (
        22,
        function(
            f"%r = linalg.add ins(%tn, %t5 : tensor<?xf32>, tensor<5xf32>) outs(%t4 : {T4}) -> {T4}"
        ),
    ),
    "a view with a unit stride": (
        22,
        generic("memref.view", "bytes; i", "memref<4xf32, strided<[1]>>"),
    ),
    "a graph in an unknown op": (
        22,
        function('"my.graph"() ({ %a = "my.node"(%a) : (i1) -> i1 }) : () -> ()'),
    ),
    "any order in an unreachable block": (
        22,
        function("return\n^dead: %a = arith.addi %b, %b : i8\n%b = arith.addi %a, %a : i8"),
    ),
}


def complaint(text):
    try:
        verify(parse(text, "input.mlir"))
    except InvalidIR as error:
        return str(error)
    return None


@pytest.mark.parametrize("name", LENIENT)
def test_what_some_release_accepts_is_valid(name):
    release, text = LENIENT[name]
    assert complaint(text) is None
    assert accepted_by_mlir([text], release) == [True]


@pytest.mark.parametrize("folder", ["miscompiles", "disputed", "peer", "rewrites"])
def test_only_the_cases_labelled_invalid_fail(folder):
    cases = sorted((corpus() / folder).rglob("case.json"))
    labelled = [case for case in cases if json.loads(case.read_text())["expect"] == "invalid"]
    failing = [case for case in cases if complaint((case.parent / "after.mlir").read_text())]
    assert cases
    assert failing == labelled
