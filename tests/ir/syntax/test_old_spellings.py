import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.syntax import parse, print_op

HEAD = """!t = tensor<4xf32>
!m = memref<4xf32>
!v = vector<4xf32>
!w = vector<2x4xf32>
func.func @f(%f: f32, %i: index, %t: !t, %m: !m, %v: !v, %w: !w,
             %p: tensor<2x2xf32>, %d: tensor<?xf32>) {
"""
REDUCTION = "{ ^bb0(%a: f32, %b: f32): scf.reduce.return %a : f32 }"
PARALLEL = "scf.parallel (%k) = (%i) to (%i) step (%i) init (%f, %f) -> (f32, f32)"
TILING = "inner_dims_pos = [0] inner_tiles = [2] into"
METADATA = "base: %m, offset: [%i], sizes: [4], strides: [%i] : !m -> memref<4xf32, strided<[?]>>"
MATMUL_MAPS = ", ".join(f"affine_map<(m, n, k) -> ({r})>" for r in ("m, k", "k, n", "m, n"))
MATMUL = (
    "ins(%p, %p : tensor<2x2xf32>, tensor<2x2xf32>) outs(%p : tensor<2x2xf32>) -> tensor<2x2xf32>"
)
MAPS = (
    "indexing_maps = ["
    + ", ".join(f"affine_map<(i, j, k) -> ({r})>" for r in ("k, i", "k, j", "i, j"))
    + "]"
)


def function(body):
    return parse(f"{HEAD}{body}\nreturn\n}}")


def first_op(body):
    return function(body).body.operations[0].body.operations[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("arith.maxf %f, %f : f32", "arith.maximumf %f, %f : f32"),
        ('"arith.minf"(%f, %f) : (f32, f32) -> f32', "arith.minimumf %f, %f : f32"),
        (
            "bufferization.to_memref %t read_only : !m",
            "bufferization.to_buffer %t read_only : !t to !m",
        ),
        ("bufferization.to_memref %t : !t to !m", "bufferization.to_buffer %t : !t to !m"),
        (
            "bufferization.to_tensor %m restrict : !m",
            "bufferization.to_tensor %m restrict : !m to !t",
        ),
        (
            "bufferization.copy_tensor %t, %t : !t",
            "bufferization.materialize_in_destination %t in %t : (!t, !t) -> !t",
        ),
        (
            "memref.tensor_store %t, %m : !m",
            "bufferization.materialize_in_destination %t in writable %m : (!t, !m) -> ()",
        ),
        (
            f"tensor.pack %t {TILING} %p : !t -> tensor<2x2xf32>",
            f"linalg.pack %t {TILING} %p : !t -> tensor<2x2xf32>",
        ),
        (
            f"tensor.unpack %p {TILING} %t : tensor<2x2xf32> -> !t",
            f"linalg.unpack %p {TILING} %t : tensor<2x2xf32> -> !t",
        ),
        (
            '"memref.alloc"() {operand_segment_sizes = array<i32: 0, 0>} : () -> !m',
            "memref.alloc() : !m",
        ),
        (
            '"affine.for"(%i) ({ ^bb0(%k: index): affine.yield }) {step = 1 : index,'
            " lower_bound = affine_map<() -> (0)>,"
            " upper_bound = affine_map<()[s] -> (s)>} : (index) -> ()",
            "affine.for %k = 0 to %i {}",
        ),
        (
            '"affine.delinearize_index"(%i, %i, %i) : (index, index, index) -> (index, index)',
            "affine.delinearize_index %i into (%i, %i) : index, index",
        ),
        (
            "tensor.expand_shape %t [[0, 1]] : !t into tensor<2x2xf32>",
            "tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : !t into tensor<2x2xf32>",
        ),
        (
            "linalg.map ins(%t : !t) outs(%t : !t) (%a: f32) { linalg.yield %a : f32 }",
            "linalg.map ins(%t : !t) outs(%t : !t) (%a: f32, %b: f32) { linalg.yield %a : f32 }",
        ),
        (
            f"linalg.matmul {{linalg.memoized_indexing_maps = [{MATMUL_MAPS}]}} {MATMUL}",
            f"linalg.matmul {MATMUL}",
        ),
        (f"linalg.matmul {MATMUL} {MAPS}", f"linalg.matmul {MAPS} {MATMUL}"),
        *(
            (
                f"{PARALLEL} {{ scf.reduce(%f) : f32 {REDUCTION} %x = arith.negf %f : f32"
                f" scf.reduce(%x) : f32 {REDUCTION} {end} }}",
                f"{PARALLEL} {{ %x = arith.negf %f : f32"
                f" scf.reduce(%f, %x : f32, f32) {REDUCTION}, {REDUCTION} }}",
            )
            for end in ("", "scf.yield")
        ),
        (
            "memref.atomic_rmw maxf %f, %m[%i] : (f32, !m) -> f32",
            "memref.atomic_rmw maximumf %f, %m[%i] : (f32, !m) -> f32",
        ),
        (
            f"memref.construct_from_strided_metadata {METADATA}",
            f"memref.construct_strided_metadata {METADATA}",
        ),
        ("vector.splat %f : !v", "vector.broadcast %f : f32 to !v"),
        ("vector.extract %w[1] : !w", "vector.extract %w[1] : !v from !w"),
        (
            '"vector.extract"(%v) {position = [1]} : (!v) -> f32',
            "vector.extract %v[1] : f32 from !v",
        ),
        ("vector.extractelement %v[%i : index] : !v", "vector.extract %v[%i] : f32 from !v"),
        ("vector.insertelement %f, %v[%i : index] : !v", "vector.insert %f, %v[%i] : f32 into !v"),
        (
            '"vector.transpose"(%w) {transp = [1, 0]} : (!w) -> vector<4x2xf32>',
            "vector.transpose %w, [1, 0] : !w to vector<4x2xf32>",
        ),
    ],
)
def test_an_old_spelling_reads_as_the_new_one(old, new):
    assert same_ir(function(old), function(new))


def test_a_dynamic_size_of_an_old_expansion_stays_implicit():
    op = first_op("%r = tensor.expand_shape %d [[0, 1]] : tensor<?xf32> into tensor<?x2xf32>")
    assert list(op.attributes) == ["reassociation"]
    assert "output_shape" not in print_op(op)


def test_assume_alignment_has_a_result_only_if_one_is_named():
    assert len(first_op("memref.assume_alignment %m, 8 : !m").results) == 0
    assert len(first_op("%r = memref.assume_alignment %m, 8 : !m").results) == 1


def test_a_position_that_is_no_index_keeps_the_old_op():
    module = function("%n = arith.constant 0 : i32\n%r = vector.extractelement %v[%n : i32] : !v")
    assert "vector.extractelement %v[%n : i32]" in print_op(module)


def test_a_removed_linalg_op_keeps_its_name_and_gets_its_region():
    op = first_op(f"%r = linalg.matmul_transpose_b {MATMUL}")
    assert [inner.name for inner in op.walk()] == [
        "linalg.matmul_transpose_b",
        "arith.mulf",
        "arith.addf",
        "linalg.yield",
    ]


def test_constructed_metadata_has_the_parts_of_a_reinterpret_cast():
    op = first_op(f"%r = memref.construct_strided_metadata {METADATA}")
    assert [[value.name for value in group] for group in op.operand_groups()] == [
        ["%m"],
        ["%i"],
        [],
        ["%i"],
    ]
    assert op.integers("static_sizes") == (4,)


@pytest.mark.parametrize("name", ["memref.alloc", "memref.alloca"])
def test_an_allocation_without_operands_needs_no_segment_sizes(name):
    assert same_ir(function(f'%a = "{name}"() : () -> !m'), function(f"%a = {name}() : !m"))
