"""Where a report points."""

import pytest

from mlir_prove.checker import check
from tests.checker.reports.running import check_pair
from tests.environment import ROOT

DEMO = ROOT / "examples/demo"

DOUBLED = """func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.addi %a, %a : tensor<?xi32>
  return %r : tensor<?xi32>
}"""

TILED = """func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %short = arith.subi %n, %c1 : index
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%t = %a) -> tensor<?xi32> {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %in = tensor.extract_slice %a[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %sum = arith.addi %in, %in : tensor<?xi32>
    %u = tensor.insert_slice %sum into %t[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %u : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}"""

SUMMED = """!row = memref<3xi32>
func.func @f(%a: memref<3x4xi32>) -> !row {
  %zero = arith.constant 0 : i32
  %sums = memref.alloc() : !row
  %r = memref.alloc() : !row
  linalg.fill ins(%zero : i32) outs(%sums : !row)
  linalg.reduce { arith.addi } ins(%a : memref<3x4xi32>) outs(%sums : !row) dimensions = [1]
  linalg.mul ins(%sums, %sums : !row, !row) outs(%r : !row)
  memref.dealloc %sums : !row
  return %r : !row
}"""


def places(before, after):
    (result,) = check(before, after, timeout=120)
    found = result.counterexample
    assert not [note for note in found.notes if "internal error" in note]
    assert len(found.locations) <= 3
    return [(at.line, at.message) for at in found.locations]


def test_the_demo_points_at_the_insert_that_misses():
    (line, message), *_ = places(DEMO / "before.mlir", DEMO / "wrong.mlir")
    assert line == 9
    assert message == "after: the offset is %nb; with %na, the sides agree on this input"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "says"),
    [
        ("step %c4", "step %c8", 8, "the step is 8; with 4,"),
        ("= %c0 to", "= %c1 to", 8, "the lower bound is 1; with 0,"),
        ("to %n step", "to %short step", 8, "the upper bound is 0; with 1,"),
        ("addi %in", "muli %in", 11, "the op is 'arith.muli'; with 'arith.addi',"),
    ],
)
def test_the_part_of_a_new_loop_that_is_wrong_is_named(right, wrong, line, says):
    first, *_ = places(DOUBLED, TILED.replace(right, wrong))
    assert first == (line, f"after: {says} the sides agree on this input")


def test_a_dropped_fill_is_shown_on_both_sides():
    dropped = "\n".join(line for line in SUMMED.splitlines() if "linalg.fill" not in line)
    assert places(SUMMED, dropped) == [
        (6, "after: no 'linalg.fill' comes before this op"),
        (6, "before: the write that after lacks"),
        (4, "after: the uninitialised contents come from here"),
    ]


def test_a_scalar_of_more_than_64_bits_has_a_place():
    text = """func.func @f(%x: f64) -> f64 {{
      %minus = arith.negf %x : f64
      %z = complex.create %x, %minus : complex<f64>
      %r = complex.{} %z : complex<f64>
      return %r : f64
    }}"""
    assert places(text.format("re"), text.format("im"))[0][0] == 4


def test_a_loop_that_is_summarised_with_the_solver_has_a_place():
    text = """func.func @f(%x: f32, %y: f32) -> f32 {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %many = arith.constant 5000 : index
      %z = arith.{} %x, %y : f32
      %r = scf.for %i = %c0 to %many step %c1 iter_args(%most = %x) -> f32 {{
        %next = arith.maximumf %most, %z : f32
        scf.yield %next : f32
      }}
      return %r : f32
    }}"""
    assert places(text.format("addf"), text.format("subf"))[0][0] == 5


def test_a_new_value_that_is_harmless_is_passed_over():
    """No small edit mends this, so the element's trail must do."""
    before = """func.func @f(%a: i32, %b: i32) -> (i32, i32) {
      %x = arith.addi %a, %a : i32
      %y = arith.muli %b, %b : i32
      %z = arith.addi %y, %x : i32
      return %x, %z : i32, i32
    }"""
    after = """func.func @f(%a: i32, %b: i32) -> (i32, i32) {
      %c = arith.constant 1000 : i32
      %high = arith.addi %a, %c : i32
      %low = arith.subi %a, %c : i32
      %x = arith.addi %high, %low : i32
      %y = arith.muli %b, %c : i32
      %z = arith.addi %y, %x : i32
      return %x, %z : i32, i32
    }"""
    assert places(before, after)[0] == (6, "after: the first value that before lacks")


def test_the_place_comes_before_the_numbers(tmp_path, capsys):
    page = tmp_path / "report.html"
    assert check_pair(tmp_path, DOUBLED, TILED.replace("p %c4", "p %c8"), "--html", page) == 1
    text, html = capsys.readouterr().out, page.read_text()
    assert text.index("the step is 8") < text.index("inputs")
    assert html.index("the step is 8") < html.index("<h3>Inputs")
