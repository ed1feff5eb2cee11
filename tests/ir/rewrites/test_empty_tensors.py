import subprocess

import pytest

from mlir_prove.ir.syntax import print_op
from tests.environment import tool
from tests.ir.rewrites.examples import assert_becomes, assert_stays, rewritten

SPEC = "eliminate-empty-tensors"
HEADER = """!part = tensor<4xf32>
!whole = tensor<8xf32>
func.func @f(%d: !whole, %p: !part, %x: f32, %i: index, %c: i1, %m: memref<index>) -> !whole {"""
EMPTY = "%e = tensor.empty() : !part\n"
FILL = "%v = linalg.fill ins(%x : f32) outs(%e : !part) -> !part\n"


def insert(offset, into="%d", value="%v"):
    return f"%r = tensor.insert_slice {value} into {into}[{offset}] [4] [1] : !part into !whole\n"


def slice_at(offset, of="%d"):
    return f"%e = tensor.extract_slice {of}[{offset}] [4] [1] : !whole to !part\n"


RETURN = "return %r : !whole"


def test_a_slice_of_the_destination_replaces_the_empty_tensor():
    rest = FILL + insert("%i") + RETURN
    assert_becomes(SPEC, HEADER, EMPTY + rest, slice_at("%i") + rest)


def test_a_materialized_value_is_computed_in_its_destination():
    rest = """%v = linalg.fill ins(%x : f32) outs({} : !whole) -> !whole
        %r = bufferization.materialize_in_destination %v in %d : (!whole, !whole) -> !whole
        return %r : !whole"""
    assert_becomes(
        SPEC, HEADER, "%e = tensor.empty() : !whole " + rest.format("%e"), rest.format("%d")
    )


def test_a_whole_chain_of_pure_ops_moves_up():
    needed = """%j = arith.addi %i, %i : index
        %k = arith.muli %j, %i : index
        %w = tensor.generate {
          ^bb0(%a: index): %s = arith.addi %a, %k : index tensor.yield %x : f32
        } : !whole
    """
    rest = insert("%j", "%w") + RETURN
    assert_becomes(
        SPEC, HEADER, EMPTY + FILL + needed + rest, needed + slice_at("%j", "%w") + FILL + rest
    )


@pytest.mark.parametrize(
    "offset",
    [
        "%j = memref.load %m[] : memref<index>",
        "%j = scf.if %c -> index { memref.store %i, %m[] : memref<index> scf.yield %i : index }"
        " else { scf.yield %i : index }",
        '%j = "my.op"() : () -> index',
        "%y = tensor.extract %v[%i] : !part %n = arith.fptosi %y : f32 to i8"
        " %j = arith.index_cast %n : i8 to index",
    ],
    ids=["load", "nested store", "unknown op", "needs the value itself"],
)
def test_nothing_changes_when_a_needed_value_cannot_move(offset):
    assert_stays(SPEC, HEADER, f"{EMPTY}{FILL}{offset}\n{insert('%j')}{RETURN}")


def test_only_the_use_that_leads_to_the_anchor_changes():
    before = """%e = tensor.empty() : !whole
        %v = linalg.fill ins(%x : f32) outs(%e : !whole) -> !whole
        %r = tensor.insert_slice %v into %e[0] [8] [1] : !whole into !whole
        return %r : !whole"""
    sliced = "%s = tensor.extract_slice %e[0] [8] [1] : !whole to !whole %v ="
    assert_becomes(
        SPEC, HEADER, before, before.replace("%v =", sliced).replace("outs(%e", "outs(%s")
    )


def branch(body):
    return f"""%o = scf.if %c -> !whole {{ {body} scf.yield %r : !whole }}
        else {{ scf.yield %d : !whole }}
        return %o : !whole"""


def test_an_anchor_in_a_branch_counts_only_if_the_sizes_are_known_to_agree():
    rest = FILL + branch(insert("%i"))
    assert_becomes(SPEC, HEADER, EMPTY + rest, slice_at("%i") + rest)
    assert_stays(
        SPEC,
        HEADER,
        """%e = tensor.empty(%i) : tensor<?xf32>
        %n = arith.addi %i, %i : index
        %v = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>"""
        + branch("%r = tensor.insert_slice %v into %d[0] [%n] [1] : tensor<?xf32> into !whole"),
    )


def test_nothing_moves_out_of_a_branch():
    assert_stays(
        SPEC, HEADER, EMPTY + FILL + branch("%j = arith.divsi %i, %i : index " + insert("%j"))
    )


def test_a_loop_that_may_change_the_extent_is_not_followed():
    assert_stays(
        SPEC,
        "func.func @f(%d: tensor<?xf32>, %p: tensor<?xf32>, %i: index) -> tensor<?xf32> {",
        """%e = tensor.empty(%i) : tensor<?xf32>
        %v = scf.for %k = %i to %i step %i iter_args(%t = %e) -> tensor<?xf32> {
          scf.yield %p : tensor<?xf32>
        }
        %r = bufferization.materialize_in_destination %v in %d
            : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
        return %r : tensor<?xf32>""",
    )


CONCAT = """!t = tensor<?x?xf32>
func.func @f(%n: index, %m: index, %w: index, %x: f32) -> !t {
  %e = tensor.empty(%n, %w) : !t
  %a = linalg.fill ins(%x : f32) outs(%e : !t) -> !t
  %f = tensor.empty(%m, %w) : !t
  %b = linalg.fill ins(%x : f32) outs(%f : !t) -> !t
  %g = tensor.empty(%m, %w) : !t
  %c = linalg.exp ins(%b : !t) outs(%g : !t) -> !t
  CONCATS
  return %r : !t
}"""


@pytest.mark.parametrize(
    "concats",
    [
        "%r = tensor.concat dim(0) %a, %b, %c : (!t, !t, !t) -> !t",
        "%r = tensor.concat dim(0) %c, %b, %a : (!t, !t, !t) -> !t",
        "%q = tensor.concat dim(0) %a, %b : (!t, !t) -> !t"
        " %r = tensor.concat dim(0) %q, %c : (!t, !t) -> !t",
    ],
    ids=["in order", "reversed", "nested"],
)
def test_producers_of_a_dynamic_concat_write_into_its_result(concats):
    module = rewritten(CONCAT.replace("CONCATS", concats), "decompose-concat", SPEC)
    names = [op.name for op in module.walk()]
    assert names.count("tensor.empty") == 1
    producers = {result: op.name for op in module.walk() for result in op.results}
    inits = [op.operands[-1] for op in module.walk() if op.name in ("linalg.fill", "linalg.exp")]
    assert [producers[init] for init in inits] == ["tensor.extract_slice"] * 3


def test_a_dynamic_concat_then_bufferizes_to_one_allocation():
    text = CONCAT.replace("CONCATS", "%r = tensor.concat dim(0) %a, %b : (!t, !t) -> !t")
    command = [
        tool("mlir-opt-22"),
        "--canonicalize",
        "--one-shot-bufferize=bufferize-function-boundaries",
    ]
    module = print_op(rewritten(text, "decompose-concat", SPEC))
    done = subprocess.run(
        [*command, "--cse", "--canonicalize"],
        input=module,
        capture_output=True,
        text=True,
        check=True,
    )
    assert (done.stdout.count("memref.alloc"), done.stdout.count("memref.copy")) == (1, 0)
