// memref.reshape was not marked as reading its shape buffer, so CSE merges two reshapes although
// the shape is overwritten between them.
// @tgt is mlir-opt 19 output: --cse
// Report: https://github.com/llvm/llvm-project/pull/117130
// The verdict is model-labelled.
// EXPECT: refuted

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
  %0 = memref.load %reshape[%c1, %c0] : memref<?x?xi32>
  return %0, %0 : i32, i32
}
