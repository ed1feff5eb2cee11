#all = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#sum = {indexing_maps = [#all, #rows], iterator_types = ["parallel", "reduction"], doc = "sum"}
#a = affine_map<(i, j, k) -> (k, i)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
!square = tensor<8x8xf32>
!row = tensor<8xf32>

func.func @linalg(%t: !square, %r: !row, %n: tensor<8x8xi8>, %m: memref<8x8xf32>, %f: f32, %i: index,
                  %tiles: tensor<1x?x8xf32>, %image: tensor<1x9x2xf32>, %filter: tensor<1x2x2xf32>, %small: tensor<1x3x2xf32>) {
  %sums = linalg.generic #sum ins(%t : !square) outs(%r : !row) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    %column = linalg.index 1 : index
    linalg.yield %in : f32
  } -> !row
  linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%m : memref<8x8xf32>) {
  ^bb0(%out: f32):
    linalg.yield %f : f32
  }
  %short = linalg.map { arith.subf {fastmath = #arith.fastmath<nnan>} } ins(%r, %sums : !row, !row) outs(%r : !row)
  %long = linalg.map ins(%r : !row) outs(%r : !row) {note} (%in: f32, %init: f32) { linalg.yield %in : f32 }
  linalg.map outs(%m : memref<8x8xf32>) (%init: f32) { linalg.yield %f : f32 }
  %folded = linalg.reduce { arith.subf } ins(%t : !square) outs(%r : !row) dimensions = [0]
  %pair:2 = linalg.reduce ins(%t, %t : !square, !square) outs(%r, %r : !row, !row) dimensions = [1]
    (%x: f32, %y: f32, %p: f32, %q: f32) { linalg.yield %y, %p : f32, f32 }
  %turned = linalg.transpose ins(%t : !square) outs(%t : !square) permutation = [1, 0]
  %spread = linalg.broadcast ins(%r : !row) outs(%t : !square) dimensions = [1] {note}
  linalg.fill ins(%f : f32) outs(%m : memref<8x8xf32>)
  %plain = linalg.matmul ins(%t, %t : !square, !square) outs(%t : !square) -> !square
  %mapped = linalg.matmul indexing_maps = [#a, #b, #c] {cast = #linalg.type_fn<cast_unsigned>}
    ins(%n, %t : tensor<8x8xi8>, !square) outs(%t : !square) -> !square
  %contracted = linalg.contract indexing_maps = [#a, #b, #c] ins(%t, %t : !square, !square) outs(%t : !square) -> !square
  %exp = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%t : !square) outs(%t : !square) -> !square
  %added = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#all, #rows, #all]
    ins(%t, %r : !square, !row) outs(%t : !square) -> !square
  %convolved = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x9x2xf32>, tensor<1x2x2xf32>) outs(%small : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %odd = "linalg.add"(%r, %r, %r) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %x, %y : f32
    linalg.yield %0 : f32
  }) : (!row, !row, !row) -> !row
  %soft = linalg.softmax dimension(1) ins(%t : !square) outs(%t : !square) -> !square
  linalg.softmax dimension(0) ins(%m : memref<8x8xf32>) outs(%m : memref<8x8xf32>)
  %packed = linalg.pack %t padding_value(%f : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [8] into %tiles : !square -> tensor<1x?x8xf32>
  %dynamic = tensor.empty(%i, %i) : tensor<?x?xf32>
  %unpacked = linalg.unpack %dynamic outer_dims_perm = [] inner_dims_pos = [0] inner_tiles = [%i] into %r : tensor<?x?xf32> -> !row
  return
}
