"""Each rule rejects a small op that MLIR rejects too."""

import pytest

from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from tests.ir.verifier.samples import accepted_by_mlir, function, generic, segments, window

T4, T5, T44 = "tensor<4xf32>", "tensor<5xf32>", "tensor<4x4xf32>"
M4, M44 = "memref<4xf32>", "memref<4x4xf32>"
V4, V44 = "vector<4xf32>", "vector<4x4xf32>"
SAME = "affine_map<(i) -> (i)>"
YIELD = '"scf.yield"() : () -> ()'
YIELD_X = '"scf.yield"(%x) : (f32) -> ()'


def linalg(maps, operand="%t4 : tensor<4xf32>", loops='"parallel"', body="", block="%a: f32, "):
    return function(
        f"""%r = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{loops}]}}
        ins({operand}) outs(%t4 : {T4}) {{ ^bb0({block}%b: f32): {body} linalg.yield %b : f32 }}
        -> {T4}"""
    )


def pack(result, tiling):
    return function(f"%r = linalg.pack %t5 {tiling} into %p : {T5} -> {result}", p=result)


def transfer_read(operands, mask, permutation, in_bounds="[false]"):
    attributes = f"permutation_map = affine_map<{permutation}>, in_bounds = {in_bounds}"
    return generic("vector.transfer_read", operands, V4, f"{segments(1, 1, 1, mask)}, {attributes}")


SCALAR = [
    ("number of operands to be 2", generic("arith.addi", "n", "i32")),
    ("number of results to be 1", generic("arith.addi", "n; n")),
    ("number of regions to be 0", generic("arith.addi", "n; n", "i32", regions=[""])),
    ("to be a signless integer", generic("arith.addi", "x; x", "f32")),
    ("to be a signless integer", generic("arith.addi", "ui8; ui8", "ui8")),
    ("element type of %w to be i32", generic("arith.addi", "n; w", "i32")),
    ("cannot mix", generic("arith.addf", "x; t4", T4)),
    ("to have the shape [4]", generic("arith.addf", "t4; t5", T4)),
    ("attribute 'fastmath'", generic("arith.negf", "x", "f32", "fastmath = 1")),
    ("to be an i1", generic("arith.addui_extended", "n; n", ["i32", "i32"])),
    ("unknown predicate", generic("arith.cmpi", "n; n", "i1", "predicate = 10")),
    ("attribute 'predicate'", generic("arith.cmpf", "x; x", "i1")),
    ("%d to be f32", generic("arith.select", "c; x; d", "f32")),
    ("cannot mix", generic("arith.select", "k4; t4; t4", T4)),
    ("its result to be i64", generic("arith.constant", "", "i32", "value = 1 : i64")),
    ("must be signless", generic("arith.constant", "", "ui8", "value = 1 : ui8")),
    ("wider than", generic("arith.extsi", "w", "i32")),
    ("narrower than", generic("arith.truncf", "x", "f32")),
    ("unknown roundingmode", generic("arith.truncf", "d", "f32", "roundingmode = 9 : i32")),
    ("as wide as", generic("arith.bitcast", "x", "i64")),
    ("between an index and", generic("arith.index_cast", "n", "i64")),
    ("to be a signless integer", generic("arith.sitofp", "i", "f32")),
    ("to be a float", generic("math.exp", "n", "i32")),
    ("its result to be f32", generic("math.fpowi", "x; n", "f64")),
    ("to be an index", generic("index.add", "n; n", "i32")),
    ("of kind integer and type index", generic("index.constant", "", "index", "value = 1 : i32")),
    ("between an index and", generic("index.casts", "i", "index")),
    ("attribute 'pred'", generic("index.cmp", "i; i", "i1")),
    ("number of operands to be 0", generic("ub.poison", "x", "f32")),
    ("attribute 'msg'", generic("cf.assert", "c")),
]

LOOPS = [
    (
        "needs a block in region 1",
        generic(
            "scf.if",
            "c",
            "f32",
            regions=['%y = arith.constant 0.0 : f32 "scf.yield"(%y) : (f32) -> ()', ""],
        ),
    ),
    ("to end in 'scf.yield'", generic("scf.if", "c", regions=["%z = index.constant 0", ""])),
    ("its operands to be ()", function(f'"scf.if"(%c) ({{{YIELD_X}}}, {{}}) : (i1) -> ()')),
    ("%n to be index", generic("scf.for", "i; n; i", regions=[f"^bb0(%j: index): {YIELD}"])),
    ("block's arguments", generic("scf.for", "i; i; i", regions=[YIELD])),
    ("its results to be (f32)", generic("scf.for", "i; i; i; x", regions=[YIELD_X])),
    ("to end in 'scf.condition'", generic("scf.while", regions=[YIELD, YIELD])),
    ("its operands to be (f32)", generic("scf.execute_region", "", "f32", regions=[YIELD])),
    (
        "same case twice",
        generic("scf.index_switch", "i", (), "cases = array<i64: 1, 1>", [YIELD] * 3),
    ),
    (
        "block's arguments",
        generic("scf.parallel", "i; i; i", (), segments(1, 1, 1, 0), ['"scf.reduce"() : () -> ()']),
    ),
    (
        "shared output",
        function(f"""%r = scf.forall (%j) in (1) shared_outs(%s = %t4) -> {T4} {{
        scf.forall.in_parallel {{
          tensor.parallel_insert_slice %t4 into %t4[0] [4] [1] : {T4} into {T4} }} }}"""),
    ),
    ("operands of 'map'", generic("affine.apply", "i; i", "index", f"map = {SAME}")),
    (
        "results of its map",
        generic("affine.apply", "i", "index", "map = affine_map<(i) -> (i, i)>"),
    ),
    ("number of indices", generic("affine.load", "m44; i", "f32", f"map = {SAME}")),
    ("%d to be f32", generic("affine.store", "d; m4; i", (), f"map = {SAME}")),
    (
        "number of operands to be 1",
        generic(
            "affine.if",
            "",
            (),
            "condition = affine_set<(i) : (i >= 0)>",
            ['"affine.yield"() : () -> ()', ""],
        ),
    ),
    (
        "positive basis",
        generic("affine.delinearize_index", "i", ["index"], "static_basis = array<i64: 0>"),
    ),
    (
        "for each size",
        generic(
            "affine.linearize_index",
            "i",
            "index",
            f"{segments(1, 0)}, static_basis = array<i64: 2, 2>",
        ),
    ),
]

TENSORS = [
    ("dynamic sizes to be 1", generic("tensor.empty", "", "tensor<?xf32>")),
    ("%d to be f32", generic("tensor.splat", "d", T4)),
    ("number of elements to be 4", generic("tensor.from_elements", "x", T4)),
    ("number of indices to be 2", generic("tensor.extract", "t44; i", "f32")),
    ("%d to be f32", generic("tensor.insert", "d; t4; i", T4)),
    ("of rank 1 or more", generic("tensor.dim", "tensor<f32>; i", "index")),
    (
        "to have the shape [2]",
        generic("tensor.extract_slice", "t4", "tensor<?xf32>", window(1, 0, 2, 1)),
    ),
    ("number of offsets to be 2", generic("tensor.extract_slice", "t44", T4, window(1, 0, 4, 1))),
    ("do not add up", generic("tensor.extract_slice", "t4; i", T4, window(1, 0, 4, 1))),
    (
        "its result to be tensor<5xf32>",
        generic("tensor.insert_slice", "t4; t5", T4, window(2, 0, 4, 1)),
    ),
    ("to have the shape [4]", generic("tensor.cast", "t4", T5)),
    ("as wide as", generic("tensor.bitcast", "t4", "tensor<4xi8>")),
    (
        "to have the shape [6]",
        generic("tensor.collapse_shape", "t23", T5, "reassociation = [[0, 1]]"),
    ),
    (
        "axes in order",
        generic("tensor.collapse_shape", "t23", "tensor<6xf32>", "reassociation = [[1, 0]]"),
    ),
    (
        "to have the shape [16]",
        generic("tensor.expand_shape", "tn", T44, "reassociation = [[0, 1]]"),
    ),
    (
        "two dynamic sizes",
        generic("tensor.expand_shape", "tn", "tensor<?x?xf32>", "reassociation = [[0, 1]]"),
    ),
    ("number of elements", generic("tensor.reshape", "t5; tensor<2xi32>", T44)),
    ("to have the shape [2]", generic("tensor.reshape", "tn; tensor<?xi32>", T44)),
    ("an axis below 1", generic("tensor.concat", "t4", T4, "dim = 1")),
    ("to have the shape [9]", generic("tensor.concat", "t4; t5", T4, "dim = 0")),
    (
        "to have the shape [?, 4]",
        generic("tensor.concat", "t44; t23", "tensor<?x?xf32>", "dim = 0"),
    ),
    (
        "to have the shape [6]",
        function(f"""%r = tensor.pad %t4 low[1] high[1] {{
        ^bb0(%j: index): tensor.yield %x : f32 }} : {T4} to {T5}"""),
    ),
    ("block's arguments", function(f"%r = tensor.generate {{ tensor.yield %x : f32 }} : {T4}")),
    (
        "takes no sizes",
        generic("bufferization.alloc_tensor", "i; tn", "tensor<?xf32>", segments(1, 1, 0)),
    ),
    ("to have the shape [4]", generic("bufferization.to_tensor", "m4", "tensor<?xf32>")),
    ("to have the shape [4]", generic("bufferization.materialize_in_destination", "t4; t5", T5)),
    ("must be 'writable'", generic("bufferization.materialize_in_destination", "t4; m4")),
    ("values in 'conditions'", generic("bufferization.dealloc", "m4", (), segments(1, 0, 0))),
]

LINALG = [
    ("number of indexing maps", linalg(SAME)),
    ("loops in the map", linalg(f"affine_map<(i, j) -> (i)>, {SAME}")),
    ("symbols", linalg(f"affine_map<(i)[s] -> (i + s)>, {SAME}")),
    ("axes of %t44", linalg(f"{SAME}, {SAME}", f"%t44 : {T44}")),
    ("iterations over an axis of %t4", linalg(f"{SAME}, {SAME}", f"%t5 : {T5}")),
    ("reaches 4", linalg(f"affine_map<(i) -> (i + 1)>, {SAME}")),
    ("reaches -1", linalg(f"affine_map<(i) -> (2 - i)>, {SAME}")),
    (
        "no operand gives",
        linalg(", ".join(["affine_map<(i, j) -> (i)>"] * 2), loops='"parallel", "reduction"'),
    ),
    ("block's arguments", linalg(f"{SAME}, {SAME}", block="%a: f64, ")),
    ("a loop below 1", linalg(f"{SAME}, {SAME}", body="%j = linalg.index 1 : index")),
    ("cannot stand directly in 'func.func'", function("%j = linalg.index 0 : index")),
    ("its results to be", function(f"linalg.fill ins(%x : f32) outs(%t4 : {T4})")),
    ("scalar input", function(f"linalg.fill ins(%base : memref<f32>) outs(%m4 : {M4})")),
    (
        "axes of %t4",
        function(f"%r = linalg.matmul ins(%t4, %t44 : {T4}, {T44}) outs(%t44 : {T44}) -> {T44}"),
    ),
    (
        "to have the shape [4]",
        function(f"%r = linalg.map {{math.exp}} ins(%tn : tensor<?xf32>) outs(%t4 : {T4})"),
    ),
    (
        "a permutation",
        function(
            f"%r = linalg.transpose ins(%t44 : {T44}) outs(%t44 : {T44}) permutation = [0, 0]"
        ),
    ),
    (
        "distinct dimensions",
        function(f"%r = linalg.broadcast ins(%t4 : {T4}) outs(%t44 : {T44}) dimensions = [2]"),
    ),
    ("a dimension below 1", generic("linalg.softmax", "t4; t4", T4, "dimension = 1")),
    ("needs a padding value", pack("tensor<3x2xf32>", "inner_dims_pos = [0] inner_tiles = [2]")),
    (
        "too few tiles",
        pack("tensor<2x2xf32>", "padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2]"),
    ),
    ("to have the shape [?, 5]", pack("tensor<1x4xf32>", "inner_dims_pos = [0] inner_tiles = [5]")),
    ("distinct axes below 1", pack("tensor<1x5xf32>", "inner_dims_pos = [1] inner_tiles = [5]")),
]

MEMREFS = [
    ("dynamic sizes to be 0", generic("memref.alloc", "i", M4, segments(1, 0))),
    (
        "number of symbols to be 1",
        generic("memref.alloca", "", "memref<4xf32, strided<[?]>>", segments(0, 0)),
    ),
    ("of rank 1", generic("memref.realloc", "m44", M4)),
    ("number of indices to be 1", generic("memref.load", "m4", "f32")),
    ("%n to be f32", generic("memref.store", "n; m4; i")),
    ("to have the shape [4]", generic("memref.copy", "m4; memref<5xf32>")),
    ("power of two", generic("memref.assume_alignment", "m4", M4, "alignment = 3 : i32")),
    ("the offset 0", generic("memref.cast", "m4", "memref<4xf32, strided<[1], offset: 1>>")),
    ("the strides [1]", generic("memref.cast", "m4", "memref<?xf32, strided<[2]>>")),
    ("memory space", generic("memref.cast", "m4", "memref<4xf32, 1>")),
    ("between unranked", generic("memref.cast", "memref<*xf32>", "memref<*xf32>")),
    ("its result to be", generic("memref.memory_space_cast", "m4", "memref<?xf32, 1>")),
    ("the offset 1", generic("memref.subview", "m4", "memref<2xf32>", window(1, 1, 2, 1))),
    ("the strides [2]", generic("memref.subview", "m4", "memref<2xf32>", window(1, 0, 2, 2))),
    ("dynamic offset", function(f"%r = memref.subview %m4[%i] [2] [1] : {M4} to memref<2xf32>")),
    ("to have the shape [2]", generic("memref.reinterpret_cast", "base", M4, window(1, 0, 2, 1))),
    ("the offset 3", generic("memref.reinterpret_cast", "base", M4, window(1, 3, 4, 1))),
    (
        "rank 0 and offset 0",
        generic("memref.construct_strided_metadata", "m4", M4, window(1, 0, 4, 1)),
    ),
    (
        "rank 0 and offset 0",
        generic(
            "memref.construct_strided_metadata",
            "memref<f32, strided<[], offset: ?>>",
            M4,
            window(1, 0, 4, 1),
        ),
    ),
    (
        "number of results to be 4",
        generic("memref.extract_strided_metadata", "m4", ["memref<f32>", "index"]),
    ),
    ("whose element is an i8", generic("memref.view", "m4; i", M4)),
    (
        "identity layouts",
        generic("memref.reshape", "memref<4xf32, strided<[2]>>; memref<1xi32>", M4),
    ),
    (
        "the strides [1, 4]",
        generic("memref.transpose", "m44", M44, "permutation = affine_map<(i, j) -> (j, i)>"),
    ),
    (
        "the strides [4, 2]",
        generic(
            "memref.expand_shape",
            "memref<4xf32, strided<[2]>>",
            "memref<2x2xf32>",
            "reassociation = [[0, 1]]",
        ),
    ),
    (
        "not contiguous",
        generic(
            "memref.collapse_shape",
            "memref<2x2xf32, strided<[4, 1]>>",
            M4,
            "reassociation = [[0, 1]]",
        ),
    ),
]

VECTORS = [
    ("stretch", generic("vector.broadcast", "v4", "vector<4x5xf32>")),
    ("out of bounds", generic("vector.extract", "v4", "f32", "static_position = array<i64: 4>")),
    (
        "%x to be vector<4xf32>",
        generic("vector.insert", "x; v44", V44, "static_position = array<i64: 0>"),
    ),
    ("prints a string", generic("vector.print", "v4", (), 'stringLiteral = "x"')),
    ("number of elements", generic("vector.shape_cast", "v44", V4)),
    ("regroup the bits", generic("vector.bitcast", "v4", "vector<4xi8>")),
    ("distinct axes", generic("vector.transpose", "v44", V44, "permutation = array<i64: 0, 0>")),
    ("each pick", generic("vector.shuffle", "v4; v4", "vector<1xf32>", "mask = array<i64: 8>")),
    ("to have the shape [4]", generic("vector.fma", "v4; v4; v44", V4)),
    ("to have the shape [4, 4]", generic("vector.outerproduct", "v4; v4", V4)),
    (
        "to have the shape [4]",
        generic(
            "vector.contract",
            "v4; vector<5xf32>; x",
            "f32",
            f"indexing_maps = [{SAME}, {SAME}, affine_map<(i) -> ()>], "
            "iterator_types = [#vector.iterator_type<reduction>]",
        ),
    ),
    ("cannot combine", generic("vector.reduction", "v4", "f32", "kind = #vector.kind<xor>")),
    (
        "to be vector<4xf32>",
        generic(
            "vector.multi_reduction",
            "v44; x",
            "f32",
            "kind = #vector.kind<add>, reduction_dims = array<i64: 0>",
        ),
    ),
    ("number of operands to be 1", generic("vector.create_mask", "i; i", "vector<4xi1>")),
    (
        "within its shape",
        generic("vector.constant_mask", "", "vector<4xi1>", "mask_dim_sizes = array<i64: 5>"),
    ),
    (
        "%k4 to have the shape [4, 4]",
        function(f"""%r = vector.mask %k4 {{
        vector.multi_reduction <add>, %v44, %v4 [0] : {V44} to {V4} }} : vector<4xi1> -> {V4}"""),
    ),
    (
        "within the vector",
        generic(
            "vector.extract_strided_slice", "v4", V4, "offsets = [1], sizes = [4], strides = [1]"
        ),
    ),
    (
        "strides of 1",
        generic("vector.insert_strided_slice", "v4; v44", V44, "offsets = [0, 0], strides = [2]"),
    ),
    ("number of indices to be 2", generic("vector.load", "m44; i", V4)),
    ("element type", generic("vector.store", "v4; bytes; i")),
    ("%k4 to have the shape [2]", generic("vector.maskedstore", "m4; i; k4; vector<2xf32>")),
    ("its padding", transfer_read("m4; i; d", 0, "(i) -> (i)")),
    ("a new axis or 0", transfer_read("m4; i; x", 0, "(i) -> (i + 1)")),
    ("'in_bounds'", transfer_read("m4; i; x", 0, "(i) -> (i)", "[true, true]")),
    ("to have the shape [4]", transfer_read("m4; i; x; vector<2xi1>", 1, "(i) -> (i)")),
    (
        "cannot broadcast",
        generic(
            "vector.transfer_write",
            "v4; m4; i",
            (),
            f"{segments(1, 1, 1, 0)}, permutation_map = affine_map<(i) -> (0)>, in_bounds = [true]",
        ),
    ),
]

BAD = [*SCALAR, *LOOPS, *TENSORS, *LINALG, *MEMREFS, *VECTORS]


@pytest.mark.parametrize(("message", "text"), BAD, ids=[message for message, _ in BAD])
def test_a_broken_rule_is_named(message, text):
    module = parse(text, "bad.mlir")
    with pytest.raises(InvalidIR) as raised:
        verify(module)
    assert message in raised.value.message
    assert raised.value.position.line > 1


def test_mlir_rejects_the_same_samples():
    verdicts = accepted_by_mlir([text for _, text in BAD])
    assert [text for (_, text), accepted in zip(BAD, verdicts, strict=True) if accepted] == []
