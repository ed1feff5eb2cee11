// The input of bufferize-elementwise-in-loop-clobbers-input.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/issues/90019
// The verdict is model-labelled.
// EXPECT: proved

#id = affine_map<(i) -> (i)>
func.func @src(%base: i32, %delta: tensor<2xi32>) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %scratch = tensor.empty() : tensor<2xi32>
  %start = linalg.fill ins(%base : i32) outs(%scratch : tensor<2xi32>) -> tensor<2xi32>
  %last = scf.for %n = %zero to %three step %one iter_args(%seen = %base) -> i32 {
    %moved = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
        ins(%start, %delta : tensor<2xi32>, tensor<2xi32>) outs(%scratch : tensor<2xi32>) {
    ^bb0(%s: i32, %d: i32, %old: i32):
      %sum = arith.addi %s, %d : i32
      linalg.yield %sum : i32
    } -> tensor<2xi32>
    %e = tensor.extract %moved[%one] : tensor<2xi32>
    scf.yield %e : i32
  }
  return %last : i32
}

#tgt_map = affine_map<(d0) -> (d0)>
func.func @tgt(%arg0: i32, %arg1: tensor<2xi32>) -> i32 {
  %0 = bufferization.to_buffer %arg1 : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
  %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
  linalg.fill ins(%arg0 : i32) outs(%alloc_0 : memref<2xi32>)
  %1 = scf.for %arg2 = %c0 to %c3 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
    linalg.generic {indexing_maps = [#tgt_map, #tgt_map, #tgt_map], iterator_types = ["parallel"]} ins(%alloc_0, %0 : memref<2xi32>, memref<2xi32, strided<[?], offset: ?>>) outs(%alloc : memref<2xi32>) {
    ^bb0(%in: i32, %in_1: i32, %out: i32):
      %3 = arith.addi %in, %in_1 : i32
      linalg.yield %3 : i32
    }
    %2 = memref.load %alloc[%c1] : memref<2xi32>
    scf.yield %2 : i32
  }
  return %1 : i32
}
