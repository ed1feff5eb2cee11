"""Loops that swap, replace or resize what they carry are proved for every trip count."""

import pytest

from tests.checker.proof.real_passes import BUFFERIZE, changed, checked, rewritten

YIELDS_BUFFERS = f"{BUFFERIZE} allow-return-allocs-from-loops"
HEAD = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32"""

SWAPS_TENSORS = f"""
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %n: index, %k: index) -> i32 {{ {HEAD}
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b)
      -> (tensor<?xi32>, tensor<?xi32>) {{
    %v = tensor.extract %x[%k] : tensor<?xi32>
    %w = arith.muli %v, %v : i32
    %z = tensor.insert %w into %y[%c0] : tensor<?xi32>
    scf.yield %z, %x : tensor<?xi32>, tensor<?xi32>
  }}
  %e = tensor.extract %r#0[%c0] : tensor<?xi32>
  return %e : i32
}}"""

SWAPS_IN_WHILE = f"""
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>, %k: index) -> tensor<4xi32> {{ {HEAD}
  %r:2 = scf.while (%x = %a, %y = %b) : (tensor<4xi32>, tensor<4xi32>)
      -> (tensor<4xi32>, tensor<4xi32>) {{
    %v = tensor.extract %x[%k] : tensor<4xi32>
    %go = arith.cmpi slt, %v, %one : i32
    scf.condition(%go) %y, %x : tensor<4xi32>, tensor<4xi32>
  }} do {{
  ^bb0(%x: tensor<4xi32>, %y: tensor<4xi32>):
    %v = tensor.extract %y[%k] : tensor<4xi32>
    %w = arith.addi %v, %one : i32
    %z = tensor.insert %w into %x[%k] : tensor<4xi32>
    scf.yield %z, %y : tensor<4xi32>, tensor<4xi32>
  }}
  return %r#0 : tensor<4xi32>
}}"""

GROWS = f"""
func.func @f(%a: tensor<?xi32>, %n: index) -> tensor<?xi32> {{ {HEAD}
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> tensor<?xi32> {{
    %v = tensor.extract %x[%c0] : tensor<?xi32>
    %w = arith.muli %v, %v : i32
    %size = arith.addi %i, %c1 : index
    %e = bufferization.alloc_tensor(%size) : tensor<?xi32>
    %z = linalg.fill ins(%w : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
    scf.yield %z : tensor<?xi32>
  }}
  return %r : tensor<?xi32>
}}"""


def on_buffers(trip, before="", after=""):
    """`trip` takes `%x` and `%y`, which start as new copies of the arguments, and yields two."""
    return f"""
    func.func @f(%a: memref<4xi32>, %n: index, %k: index, %c: i1) -> i32 {{ {HEAD}
      %p = memref.alloc() : memref<4xi32>
      %q = memref.alloc() : memref<4xi32>
      memref.copy %a, %p : memref<4xi32> to memref<4xi32>
      memref.copy %a, %q : memref<4xi32> to memref<4xi32>
      {before}
      %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %p, %y = %q)
          -> (memref<4xi32>, memref<4xi32>) {{
        %v = memref.load %x[%k] : memref<4xi32>
        %u = memref.load %y[%c0] : memref<4xi32>
        %same = arith.addi %u, %one : i32
        %again = arith.addi %u, %one : i32
        %w = arith.muli %v, %again : i32
        {trip} : memref<4xi32>, memref<4xi32>
      }}
      {after}
      %e = memref.load %r#0[%k] : memref<4xi32>
      return %e : i32
    }}"""


SWAP = "memref.store %w, %y[%k] : memref<4xi32>\n scf.yield %y, %x"
REPLACE = """
  %new = memref.alloc() : memref<4xi32>
  memref.copy %x, %new : memref<4xi32> to memref<4xi32>
  memref.store %w, %new[%k] : memref<4xi32>
  scf.yield %new, %x"""
SWAP_SOMETIMES = """
  memref.store %w, %y[%k] : memref<4xi32>
  %odd = arith.trunci %w : i32 to i1
  %s:2 = scf.if %odd -> (memref<4xi32>, memref<4xi32>) {
    scf.yield %y, %x : memref<4xi32>, memref<4xi32>
  } else {
    scf.yield %x, %y : memref<4xi32>, memref<4xi32>
  }
  scf.yield %s#0, %s#1"""
CLONE = """
  %new = memref.alloc() : memref<4xi32>
  linalg.fill ins(%w : i32) outs(%new : memref<4xi32>)
  %copy = bufferization.clone %new : memref<4xi32> to memref<4xi32>
  memref.dealloc %new : memref<4xi32>
  memref.dealloc %y : memref<4xi32>
  scf.yield %copy, %x"""


def on_trip(number, ops):
    """Only a proof for every trip count can see these."""
    return f"""
    %late = arith.constant {number} : index
    %now = arith.cmpi eq, %i, %late : index
    scf.if %now {{ {ops} }}"""


@pytest.mark.parametrize("frees", [(), ("--buffer-deallocation-pipeline",)], ids=["leaks", "frees"])
@pytest.mark.parametrize(
    "before", [SWAPS_TENSORS, SWAPS_IN_WHILE, GROWS], ids=["for", "while", "grows"]
)
def test_bufferization_is_proved(before, frees):
    after = rewritten(before, YIELDS_BUFFERS, *frees)
    assert checked(before, after).verdict == "proved"
    wrong = after.replace("arith.muli", "arith.ori").replace("cmpi slt", "cmpi sle")
    assert checked(before, wrong).verdict == "refuted"


@pytest.mark.parametrize(
    "trip", [SWAP, REPLACE, SWAP_SOMETIMES, CLONE], ids=["swap", "new", "if", "clone"]
)
def test_a_rewrite_of_the_body_is_proved(trip):
    before = on_buffers(trip)
    after = rewritten(before, "--canonicalize", "--cse")
    assert checked(before, after).verdict == "proved"
    assert checked(before, changed(before, "%r#0[%k]", "%r#1[%k]")).verdict == "refuted"


@pytest.mark.parametrize("trip", [SWAP, REPLACE], ids=["swap", "new"])
def test_deallocation_is_proved(trip):
    before = on_buffers(trip)
    assert checked(before, rewritten(before, "--buffer-deallocation-pipeline")).verdict == "proved"


def test_a_swapped_buffer_is_not_its_first_holder():
    before = on_buffers(SWAP)
    assert checked(before, changed(before, "%r#0[%k]", "%p[%k]")).verdict == "refuted"


LATE_FAULTS = {
    "a carried buffer is freed": on_buffers(
        on_trip(9, "memref.dealloc %x : memref<4xi32>") + REPLACE
    ),
    "a carried buffer is written": on_buffers(
        on_trip(9, "memref.store %one, %x[%c0] : memref<4xi32>") + REPLACE
    ),
    "a result is freed twice": on_buffers(
        REPLACE, after=on_trip(9, "memref.dealloc %r#1 : memref<4xi32>\n" * 2).replace("%i", "%n")
    ),
}


@pytest.mark.parametrize("fault", LATE_FAULTS)
def test_a_fault_on_a_late_trip_is_not_proved(fault):
    result = checked(on_buffers(REPLACE), LATE_FAULTS[fault], timeout=5)
    assert result.verdict == "refuted"
