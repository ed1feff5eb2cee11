// A vector store is taken to touch only its first element, so a load is forwarded past it.
// @tgt is mlir-opt 22 output: --affine-scalrep
// EXPECT: refuted

func.func @src(%m: memref<2xi32>, %x: i32, %v: vector<2xi32>) -> i32 {
  affine.store %x, %m[1] : memref<2xi32>
  affine.vector_store %v, %m[0] : memref<2xi32>, vector<2xi32>
  %r = affine.load %m[1] : memref<2xi32>
  return %r : i32
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: i32, %arg2: vector<2xi32>) -> i32 {
  affine.store %arg1, %arg0[1] : memref<2xi32>
  affine.vector_store %arg2, %arg0[0] : memref<2xi32>, vector<2xi32>
  return %arg1 : i32
}
