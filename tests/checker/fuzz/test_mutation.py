from random import Random

import pytest

from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.checker.fuzz.edits import valid_module
from mlir_prove.checker.fuzz.mutate import mutant
from mlir_prove.checker.fuzz.samples import read_samples
from mlir_prove.checker.fuzz.shrink import smaller
from mlir_prove.checker.usage import UsageError

LOOP = """func.func @sum(%m: memref<6xi32>, %x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %r = affine.for %i = 0 to 6 step 2 iter_args(%s = %x) -> i32 {
    %e = affine.load %m[%i] : memref<6xi32>
    %t = arith.addi %e, %seven : i32
    affine.yield %t : i32
  }
  return %r : i32
}
"""
CALLS = """memref.global @table : memref<i32>
func.func private @unused()
func.func private @read() -> i32 {
  %g = memref.get_global @table : memref<i32>
  %e = memref.load %g[] : memref<i32>
  return %e : i32
}
func.func @twice(%c: i1) -> i32 {
  %e = call @read() : () -> i32
  scf.if %c { vector.print %e : i32 }
  cf.br ^end
^end:
  return %e : i32
}
"""
CAT = Tool("/bin/cat")
RUN = "// RUN: my-opt %s --split-input-file --cse \\\n// RUN:   --sccp | FileCheck %s\n"


def test_mutants_are_valid_and_differ_in_every_respect():
    mutants = {mutant(LOOP, Random(seed)) for seed in range(120)}
    assert len(mutants) > 70 and all(map(valid_module, mutants))
    for kept in ("constant 7", "= 0 to", "step 2", "memref<6x", "addi", "i32", "%e, %seven"):
        assert any(kept not in text for text in mutants), kept
    assert mutant(LOOP, Random(5)) == mutant(LOOP, Random(5))


def test_a_test_gives_each_function_with_what_it_needs_and_the_passes_of_its_run_line(tmp_path):
    text = f"\ufeff{RUN}{LOOP}// -----\n{CALLS}// -----\nfunc.func @broken(\n"
    (tmp_path / "a test.mlir").write_text(text, newline="\r\n")
    first, second, broken = read_samples([tmp_path], needs_runs=True)
    assert first.flags(CAT, Random(0)) == ("--cse", "--sccp")
    programs = {second.program(CAT, Random(seed)) for seed in range(8)}
    assert sorted(text.count("func.func") for text in programs) == [1, 2]
    assert all("memref.global" in text and "@unused" not in text for text in programs)
    assert broken.program(CAT, Random(0)) is None


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "no such file"), ("// no more", "no .mlir file"), (LOOP, "RUN line")]
)
def test_a_path_with_nothing_to_mutate_is_an_error(tmp_path, text, cause):
    if text:
        (tmp_path / "test.mlir").write_text(text)
    with pytest.raises(UsageError, match=cause):
        read_samples([tmp_path / "test.mlir"], needs_runs=True)


def test_a_module_with_calls_and_blocks_shrinks():
    text = CALLS
    while kept := next((small for small in smaller(text) if "vector.print" in small), None):
        text = kept
    assert valid_module(text) and "@unused" not in text and "scf.if" not in text


def test_a_named_op_keeps_the_payload_that_its_name_implies():
    text = """func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {
      %r = linalg.sub ins(%t, %t : tensor<2xi8>, tensor<2xi8>)
          outs(%t : tensor<2xi8>) -> tensor<2xi8>
      return %r : tensor<2xi8>
    }"""
    for seed in range(60):
        for op in valid_module(mutant(text, Random(seed))).walk():
            if op.name in ("linalg.add", "linalg.sub"):
                assert op.children[0].name[6:9] == op.name[7:]
