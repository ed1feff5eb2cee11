// A sum of i1 wraps, while a matmul of i1 combines its terms with or.
// @tgt is mlir-opt 22 output: --linalg-specialize-generic-ops
// EXPECT: refuted

func.func @src(%a: memref<1x1xi1>, %b: memref<1x1xi1>, %c: memref<1x1xi1>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                     affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%a, %b : memref<1x1xi1>, memref<1x1xi1>) outs(%c : memref<1x1xi1>) {
  ^bb0(%x: i1, %y: i1, %sum: i1):
    %product = arith.muli %x, %y : i1
    %next = arith.addi %sum, %product : i1
    linalg.yield %next : i1
  }
  return
}

func.func @tgt(%arg0: memref<1x1xi1>, %arg1: memref<1x1xi1>, %arg2: memref<1x1xi1>) {
  linalg.matmul ins(%arg0, %arg1 : memref<1x1xi1>, memref<1x1xi1>) outs(%arg2 : memref<1x1xi1>)
  return
}
