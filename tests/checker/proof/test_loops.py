"""Loops are proved for every trip count, and their near misses refuted."""

import pytest

from tests.checker.proof.real_passes import BUFFERIZE, changed, checked, rewritten, tiling
from tests.semantics.notation import function


def matmul(shape, kind="tensor"):
    type = f"{kind}<{shape}xf32>"
    ins = f"ins(%a, %b : {type}, {type}) outs(%c : {type})"
    head = f"func.func @f(%a: {type}, %b: {type}, %c: {type})"
    if kind == "memref":
        return f"{head} {{\n linalg.matmul {ins}\n return\n}}"
    return f"{head} -> {type} {{\n %r = linalg.matmul {ins} -> {type}\n return %r : {type}\n}}"


def total(element, add):
    return f"""
    func.func @f(%a: tensor<?x?x{element}>, %z: tensor<{element}>) -> tensor<{element}> {{
      %r = linalg.reduce {{ {add} }} ins(%a : tensor<?x?x{element}>) outs(%z : tensor<{element}>)
        dimensions = [0, 1]
      return %r : tensor<{element}>
    }}"""


@pytest.mark.parametrize("shape", ["?x?", "1024x1024", "7x7"])
@pytest.mark.parametrize("lowering", ["tiled", "loops", "tiled loops", "forall"])
def test_matmul_is_proved_against_its_lowerings(tmp_path, shape, lowering):
    flags = []
    if "tiled" in lowering:
        flags += tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 4, 8]", 3)
    if lowering == "forall":
        flags += tiling(tmp_path, "tile_using_forall %ops tile_sizes [8, 3]", 1)
    if "loops" in lowering:
        flags += [BUFFERIZE, "--convert-linalg-to-loops"]
    result = checked(matmul(shape), rewritten(matmul(shape), *flags))
    assert (result.verdict, result.assumptions) == ("proved", ())


def test_a_tile_that_stops_short_is_refuted(tmp_path):
    flags = tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 4, 8]", 3)
    after = changed(rewritten(matmul("?x?"), *flags), "s0, 8)", "s0, 7)")
    assert checked(matmul("?x?"), after).verdict == "refuted"


def test_a_parallel_reduction_is_refuted(tmp_path):
    flags = tiling(tmp_path, "tile_using_forall %ops tile_sizes [0, 0, 8]", 1)
    assert checked(matmul("?x?"), rewritten(matmul("?x?"), *flags)).verdict == "refuted"


def test_tiling_buffers_holds_only_without_aliasing(tmp_path):
    before = matmul("?x?", "memref")
    after = rewritten(before, *tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 4, 8]", 3))
    result = checked(before, after, engine="smt", timeout=10)
    assert (result.verdict, result.limits) == ("bounded", ("no aliasing among arguments",))
    assert checked(before, after, assume="no-alias").verdict == "proved"


def test_lowering_buffers_to_loops_holds_with_aliasing():
    before = matmul("?x?", "memref")
    assert checked(before, rewritten(before, "--convert-linalg-to-loops")).verdict == "proved"


def test_a_reordered_float_sum_needs_reassociation(tmp_path):
    before = total("f32", "arith.addf")
    after = rewritten(before, *tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 2]", 2))
    result = checked(before, after)
    assert (result.verdict, result.assumptions) == ("proved", ("float-reassociation",))
    assert checked(before, after, strict_float=True, timeout=20).verdict == "refuted"
    skipping = changed(after, "s0, 2)", "s0, 1)")
    assert checked(before, skipping).verdict == "refuted"


def test_a_reordered_integer_sum_needs_no_assumption(tmp_path):
    before = total("i32", "arith.addi")
    after = rewritten(before, *tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 2]", 2))
    result = checked(before, after, strict_float=True)
    assert (result.verdict, result.assumptions) == ("proved", ())


MIXING = """
func.func @f(%n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %far = arith.constant 70 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> i32 {
    %mixed = arith.xori %acc, %y : i32
    %next = arith.addi %mixed, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}"""


def test_a_loop_with_no_summary_is_proved_in_lockstep():
    after = changed(MIXING, "arith.addi %mixed, %x", "arith.addi %x, %mixed")
    assert checked(MIXING, after).verdict == "proved"


def test_a_fault_on_a_late_trip_is_refuted():
    late = """%is_late = arith.cmpi eq, %i, %far : index
    %wrong = arith.select %is_late, %mixed, %next : i32
    scf.yield %wrong"""
    assert checked(MIXING, changed(MIXING, "scf.yield %next", late)).verdict == "refuted"


def test_a_while_loop_is_proved_in_lockstep_but_not_against_one_that_never_ends():
    before = rewritten(MIXING, "--scf-for-to-while")
    assert checked(before, rewritten(before, "--canonicalize", "--cse")).verdict == "proved"
    endless = changed(before, "arith.addi %arg3, %c1", "arith.addi %arg3, %c0")
    result = checked(before, endless)
    assert result.verdict == "refuted" and "does not end" in result.reason


def test_hoisting_an_inner_loop_is_no_alarm():
    before = """
    func.func @f(%n: index, %m: index, %x: i32) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %x) -> i32 {
        %p = scf.for %j = %c0 to %m step %c1 iter_args(%inner = %x) -> i32 {
          %q = arith.muli %inner, %x : i32
          scf.yield %q : i32
        }
        %s = arith.xori %outer, %p : i32
        scf.yield %s : i32
      }
      return %r : i32
    }"""
    result = checked(before, rewritten(before, "--loop-invariant-code-motion"), timeout=10)
    assert not result.verdict.is_failure
    assert any("hoisted" in note for note in result.notes)


def test_a_race_that_the_source_has_through_views_of_its_bytes_is_no_alarm():
    before = """
    func.func @f(%bytes: memref<64xi8>, %at: index) {
      %c0 = arith.constant 0 : index
      %a = memref.view %bytes[%c0][] : memref<64xi8> to memref<4xi32>
      %b = memref.view %bytes[%at][] : memref<64xi8> to memref<4xi32>
      linalg.copy ins(%a : memref<4xi32>) outs(%b : memref<4xi32>)
      return
    }"""
    after = rewritten(before, "--convert-linalg-to-parallel-loops")
    assert checked(before, after, timeout=2).verdict == "tested"


def argmax(shape, larger):
    return f"""
    func.func @f(%x: tensor<{shape}xf32>, %m: tensor<4xf32>, %k: tensor<4xindex>)
        -> (tensor<4xf32>, tensor<4xindex>) {{
      %r:2 = linalg.generic {{iterator_types = ["parallel", "reduction"], indexing_maps = [
          affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]}}
          ins(%x : tensor<{shape}xf32>) outs(%m, %k : tensor<4xf32>, tensor<4xindex>) {{
      ^bb0(%v: f32, %best: f32, %at: index):
        %j = linalg.index 1 : index
        %c = arith.cmpf ogt, %v, %best : f32
        %b = {larger} %v, %best : f32
        %p = arith.select %c, %j, %at : index
        linalg.yield %b, %p : f32, index
      }} -> (tensor<4xf32>, tensor<4xindex>)
      return %r#0, %r#1 : tensor<4xf32>, tensor<4xindex>
    }}"""


@pytest.mark.parametrize("shape", ["4x?", "4x100"])
@pytest.mark.parametrize("larger", ["arith.select %c,", "arith.maximumf"])
def test_a_reduction_with_several_states_is_tiled(tmp_path, shape, larger):
    before = argmax(shape, larger)
    after = rewritten(before, *tiling(tmp_path, "tile_using_for %ops tile_sizes [2, 8]", 2))
    result = checked(before, after)
    assert (result.verdict, result.assumptions) == ("proved", ())
    # The position is counted from the start of its tile.
    assert checked(before, changed(after, "(d0 + s0)", "(s0)")).verdict == "refuted"


def test_tiles_that_each_restart_one_state_are_not_joined():
    def tiled(start):
        return f"""
        func.func @f(%x: tensor<?xi32>, %n: index, %z: i32) -> i32 {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c8 = arith.constant 8 : index
          %r:2 = scf.for %t = %c0 to %n step %c8 iter_args(%a = %z, %b = %z) -> (i32, i32) {{
            %end = affine.min affine_map<(t)[n] -> (t + 8, n)>(%t)[%n]
            %s:2 = scf.for %i = %t to %end step %c1 iter_args(%p = %a, %q = {start})
                -> (i32, i32) {{
              %v = tensor.extract %x[%i] : tensor<?xi32>
              %p1 = arith.addi %p, %q : i32
              %q1 = arith.xori %q, %v : i32
              scf.yield %p1, %q1 : i32, i32
            }}
            scf.yield %s#0, %s#1 : i32, i32
          }}
          return %r#0 : i32
        }}"""

    def wider(text):
        return text.replace("constant 8", "constant 16").replace("t + 8", "t + 16")

    assert checked(tiled("%b"), wider(tiled("%b"))).verdict == "proved"
    for start in ("%z", "%a"):
        assert checked(tiled(start), wider(tiled(start))).verdict == "refuted"


def test_tiling_vectorizing_and_bufferizing_are_proved_at_once(tmp_path):
    before = matmul("?x?")
    flags = tiling(tmp_path, "tile_using_for %ops tile_sizes [8, 16, 4]", 3, [8, 16, 4])
    after = rewritten(before, *flags, "--canonicalize", BUFFERIZE)
    assert "vector.mask" in after
    result = checked(before, after)
    assert (result.verdict, result.assumptions) == ("proved", ())
    # Only a result with over 16 columns shows this, and only if the sums are not empty.
    skipping = changed(after, "%c16 = arith.constant 16", "%c16 = arith.constant 32")
    assert checked(before, skipping).verdict == "refuted"
    assert checked(before, changed(after, "s0, 4)", "s0, 3)")).verdict == "refuted"


def test_a_cell_that_is_set_and_then_summed_into_is_tiled():
    before = """
    func.func @f(%a: memref<?x?xi32>, %c: memref<?x?xi32>, %n: index) {
      %zero = arith.constant 0 : i32
      affine.for %i = 0 to %n {
        affine.for %j = 0 to %n {
          affine.store %zero, %c[%i, %j] : memref<?x?xi32>
          affine.for %k = 0 to %n {
            %v = affine.load %a[%k, %j] : memref<?x?xi32>
            %old = affine.load %c[%i, %j] : memref<?x?xi32>
            %new = arith.addi %old, %v : i32
            affine.store %new, %c[%i, %j] : memref<?x?xi32>
          }
        }
      }
      return
    }"""
    after = rewritten(before, "--affine-loop-tile=tile-size=8")
    assert checked(before, after, assume="no-alias").verdict == "proved"
    assert checked(before, changed(after, "+ 8", "+ 7"), assume="no-alias").verdict == "refuted"


def test_a_value_that_every_trip_keeps_is_known():
    def doubling(first):
        return f"""
        func.func @f(%n: index) -> i32 {{
          %first = arith.constant {first} : i32
          %r = affine.for %i = 0 to %n iter_args(%x = %first) -> i32 {{
            %y = arith.addi %x, %x : i32
            affine.yield %y : i32
          }}
          return %r : i32
        }}"""

    after = rewritten(doubling(0), "--sccp")
    assert checked(doubling(0), after).verdict == "proved"
    assert checked(doubling(1), changed(after, "constant 0", "constant 1")).verdict == "refuted"


def test_a_trip_of_a_while_loop_knows_that_its_test_held():
    before = """
    func.func private @next() -> i32
    func.func private @use(i1)
    func.func @f(%last: i32) {
      %r = scf.while : () -> i32 {
        %v = func.call @next() : () -> i32
        %go = arith.cmpi ne, %v, %last : i32
        scf.condition(%go) %v : i32
      } do {
      ^bb0(%v: i32):
        %again = arith.cmpi ne, %v, %last : i32
        func.call @use(%again) : (i1) -> ()
        scf.yield
      }
      return
    }"""
    after = rewritten(before, "--canonicalize")
    assert checked(before, after).verdict == "proved"
    wrong = changed(before, "%again = arith.cmpi ne", "%again = arith.cmpi slt")
    assert checked(wrong, after).verdict == "refuted"


def pooled(start, floor):
    return function(
        "(%t: tensor<8xf32>) -> f32",
        f"%start = arith.constant {start} : f32; %floor = arith.constant {floor} : f32;"
        " %r = scf.for %i = 0_index to 8_index step 1_index iter_args(%a = %start) -> f32 {;"
        " %x = tensor.extract %t[%i] : tensor<8xf32>; %y = arith.maximumf %x, %floor : f32;"
        " %m = arith.maximumf %a, %y : f32; scf.yield %m : f32; }",
    )


@pytest.mark.parametrize(("floor", "verdict"), [("0.0", "proved"), ("0xFF800000", "refuted")])
def test_a_maximum_may_start_from_the_lowest_finite_float_only_after_a_relu(floor, verdict):
    result = checked(pooled("0xFF800000", floor), pooled("0xFF7FFFFF", floor))
    assert result.verdict == verdict


def test_a_loop_that_changes_the_rank_of_what_it_carries_is_bounded():
    frame = """func.func @f(%a: tensor<2xi8>, %b: tensor<2x2xi8>, %n: index) -> index {{
      %x = tensor.cast %a : tensor<2xi8> to tensor<*xi8>
      %y = tensor.cast %b : tensor<2x2xi8> to tensor<*xi8>
      %t = affine.for %i = 0 to %n iter_args(%now = %x) -> tensor<*xi8> {{
        affine.yield %y : tensor<*xi8>
      }}
      %r = arith.{} %n, %n : index
      return %r : index
    }}"""
    result = checked(frame.format("andi"), frame.format("ori"), timeout=1)
    assert result.verdict in ("bounded", "tested") and "internal" not in result.reason
