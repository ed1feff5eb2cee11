"""What each verdict and assumption is given for."""

import resource
import subprocess
import sys

import pytest

from mlir_prove.checker import check
from tests.benchmarks import programs
from tests.checker.proof.real_passes import BUFFERIZE, changed, checked, rewritten
from tests.environment import ROOT, corpus

SLICE = """
func.func @f(%t: tensor<4096x4096xf32>) -> tensor<4095x4095xf32> {
  %r = tensor.extract_slice %t[0, 0] [4095, 4095] [1, 1]
    : tensor<4096x4096xf32> to tensor<4095x4095xf32>
  return %r : tensor<4095x4095xf32>
}"""


def scalar(body, arguments="%x: i32"):
    return f"func.func @f({arguments}) -> i32 {{\n{body}\nreturn %r : i32\n}}"


def test_numpy_refutes_a_large_slice_in_under_2_gb(tmp_path):
    (tmp_path / "before.mlir").write_text(SLICE)
    (tmp_path / "after.mlir").write_text(changed(SLICE, "[0, 0]", "[0, 1]"))
    command = [sys.executable, "-m", "mlir_prove", "check", tmp_path, "--engine", "numpy"]
    run = subprocess.run(
        [*command, "--timeout", "120"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9)),
    )
    assert run.returncode == 1
    assert "refuted" in run.stdout


def test_numpy_alone_never_proves():
    result = checked(programs.concat("?", False), programs.concat("?", True), engine="numpy")
    assert result.verdict == "tested"
    assert "concrete runs" in result.limits[0]


def test_a_source_that_is_never_defined_is_vacuous():
    before = scalar("%z = arith.constant 0 : i32\n%r = arith.divui %x, %z : i32")
    result = checked(before, scalar("%r = arith.constant 7 : i32"))
    assert result.verdict == "vacuous"
    assert "division by zero" in result.reason
    assert checked(before, before).verdict == "vacuous"


def test_a_vacuous_source_is_blamed_on_what_is_undefined():
    store = "%i = arith.constant {} : index\nmemref.store %x, %m[%i] : memref<2xi32>\n"
    body = store.format(0) + store.format(2).replace("%i", "%j") + "%r = arith.addi %x, %x : i32"
    before = scalar(body, "%x: i32, %m: memref<2xi32>")
    assert "out of bounds" in checked(before, before).reason


def test_a_poison_source_says_so():
    before = scalar("%e = tensor.empty() : tensor<i32>\n%r = tensor.extract %e[] : tensor<i32>")
    result = checked(before, scalar("%r = arith.constant 7 : i32"))
    assert (result.verdict, result.assumptions) == ("proved", ("source-poison",))


def test_an_unused_soft_fault_is_speculation():
    arguments, same = "%x: i32, %t: tensor<?xi32>, %i: index", "%r = arith.andi %x, %x : i32"
    after = scalar(f"%e = tensor.extract %t[%i] : tensor<?xi32>\n{same}", arguments)
    result = checked(scalar(same, arguments), after)
    assert (result.verdict, result.assumptions) == ("proved", ("speculation",))


def test_an_unranked_argument_bounds_the_proof():
    def negation(times):
        steps = [f"%v{n + 1} = arith.negf %v{n} : tensor<*xf32>" for n in range(times)]
        body = "\n".join([*steps, f"return %v{times} : tensor<*xf32>"])
        return f"func.func @f(%v0: tensor<*xf32>) -> tensor<*xf32> {{\n{body}\n}}"

    result = checked(negation(2), negation(0))
    assert result.verdict == "bounded"
    assert "rank" in result.limits[0]
    assert checked(negation(2), negation(1)).verdict == "refuted"


CALLS = """
func.func private @effect(i32) -> i32
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = func.call @effect(%x) : (i32) -> i32
  %b = func.call @effect(%y) : (i32) -> i32
  %r = arith.addi %a, %b : i32
  return %r : i32
}"""


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("addi %a, %b", "addi %b, %a", "proved"),
        ("@effect(%y)", "@effect(%x)", "refuted"),
        ("func.call @effect(%y) : (i32) -> i32", "arith.addi %a, %a : i32", "refuted"),
        ("addi %a, %b", "addi %a, %a", "refuted"),
    ],
)
def test_external_calls_must_match_in_order(old, new, verdict):
    assert checked(CALLS, changed(CALLS, old, new)).verdict == verdict


def test_each_maxnumf_makes_its_own_choice():
    def twice(second):
        return f"""func.func @f(%a: f32, %b: f32) -> (f32, f32) {{
          %x = arith.maxnumf %a, %b : f32
          %y = arith.maxnumf %a, %b : f32
          return %x, {second} : f32, f32
        }}"""

    assert checked(twice("%y"), twice("%x")).verdict == "proved"
    assert checked(twice("%x"), twice("%y")).verdict != "proved"


def test_folding_two_slices_is_no_alarm_though_their_strides_multiply():
    def function(body):
        parameters = "%t: tensor<?xf32>, %o: index, %n: index, %s: index, %m: index, %u: index"
        return (
            f"func.func @f({parameters}) -> tensor<?xf32> {{\n{body}\nreturn %r : tensor<?xf32>}}"
        )

    types = ": tensor<?xf32> to tensor<?xf32>"
    before = function(f"""%e = tensor.extract_slice %t[%o] [%n] [%s] {types}
        %r = tensor.extract_slice %e[0] [%m] [%u] {types}""")
    after = function(f"""%v = affine.apply affine_map<()[s, u] -> (s * u)>()[%s, %u]
        %r = tensor.extract_slice %t[%o] [%m] [%v] {types}""")
    assert checked(before, after).verdict == "proved"
    assert checked(before, changed(after, "s * u", "s + u")).verdict == "refuted"


def test_a_dynamic_subview_is_proved_against_its_expansion():
    type = "memref<?x?x?x?xf32, strided<[?, ?, ?, ?], offset: ?>>"
    groups = [[f"%{kind}{axis}" for axis in range(4)] for kind in "ons"]
    parameters = ", ".join(f"{name}: index" for group in groups for name in group)
    window = " ".join(f"[{', '.join(group)}]" for group in groups)
    before = f"""func.func @f(%m: {type}, {parameters}) -> {type} {{
      %r = memref.subview %m{window} : {type} to {type}
      return %r : {type}
    }}"""
    after = rewritten(before, "--expand-strided-metadata")
    assert checked(before, after).verdict == "proved"
    assert checked(before, changed(after, "s5 * s6", "s5 * s4")).verdict == "refuted"


@pytest.mark.parametrize("flag", ["--linalg-fuse-elementwise-ops", BUFFERIZE])
@pytest.mark.parametrize("model", ["encoder_dynamic_seq", "encoder_static", "resnet18"])
def test_a_whole_network_is_proved(model, flag):
    before = (corpus() / "models" / f"{model}.mlir").read_text()
    result = checked(before, rewritten(before, flag))
    assert (result.verdict, result.assumptions) == ("proved", ())


def test_a_wrong_layer_is_not_lost_behind_a_cut():
    before = (corpus() / "models" / "encoder_dynamic_seq.mlir").read_text()
    after = rewritten(before, "--linalg-fuse-elementwise-ops")
    assert checked(before, changed(after, "arith.subf", "arith.addf")).verdict == "refuted"


def test_the_api_takes_paths():
    demo = ROOT / "examples" / "demo"
    assert [r.verdict for r in check(demo / "before.mlir", str(demo / "right.mlir"))] == ["proved"]


def test_an_unknown_property_is_unsupported_but_a_discardable_attribute_is_not():
    def added(extra):
        return scalar(f'%r = "arith.addi"(%x, %x) {extra} : (i32, i32) -> i32')

    result = checked(added(""), added("<{saturating}>"))
    assert result.verdict == "unsupported"
    assert "saturating" in result.reason
    assert checked(added(""), added("{saturating}")).verdict == "proved"


def test_hoisting_an_allocation_is_speculation():
    same = "%r = arith.andi %x, %x : i32"
    alloc = f"%m = memref.alloc(%n) : memref<?xi32>\n{same}"
    small = scalar(f"%n = arith.index_cast %x : i32 to index\n{alloc}", "%x: i32")
    result = checked(scalar(same, "%x: i32"), small)
    assert (result.verdict, result.assumptions) == ("proved", ("speculation",))
    result = checked(scalar(same, "%x: i32, %n: index"), scalar(alloc, "%x: i32, %n: index"))
    assert result.verdict == "tested"
    assert "an allocation's size overflows" in result.reason


def test_a_pack_has_no_whole_tile_of_padding():
    before = """func.func @f(%t: tensor<?xf32>, %d: tensor<?x1xf32>, %p: f32) -> tensor<?x1xf32> {
      %r = linalg.pack %t padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [1] into %d
        : tensor<?xf32> -> tensor<?x1xf32>
      return %r : tensor<?x1xf32>
    }"""
    assert checked(before, changed(before, "padding_value(%p : f32)", "")).verdict == "proved"
