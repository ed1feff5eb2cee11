// The input of cse-merges-reshapes-across-shape-store.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/117130
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%flat: memref<6xi32>, %shape: memref<2xindex>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c3, %shape[%c1] : memref<2xindex>
  %wide = memref.reshape %flat(%shape) : (memref<6xi32>, memref<2xindex>) -> memref<?x?xi32>
  memref.store %c3, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %tall = memref.reshape %flat(%shape) : (memref<6xi32>, memref<2xindex>) -> memref<?x?xi32>
  %a = memref.load %wide[%c1, %c0] : memref<?x?xi32>
  %b = memref.load %tall[%c1, %c0] : memref<?x?xi32>
  return %a, %b : i32, i32
}

func.func @tgt(%arg0: memref<6xi32>, %arg1: memref<2xindex>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  memref.store %c2, %arg1[%c0] : memref<2xindex>
  memref.store %c3, %arg1[%c1] : memref<2xindex>
  %reshape = memref.reshape %arg0(%arg1) : (memref<6xi32>, memref<2xindex>) -> memref<?x?xi32>
  memref.store %c3, %arg1[%c0] : memref<2xindex>
  memref.store %c2, %arg1[%c1] : memref<2xindex>
  %reshape_0 = memref.reshape %arg0(%arg1) : (memref<6xi32>, memref<2xindex>) -> memref<?x?xi32>
  %0 = memref.load %reshape[%c1, %c0] : memref<?x?xi32>
  %1 = memref.load %reshape_0[%c1, %c0] : memref<?x?xi32>
  return %0, %1 : i32, i32
}
