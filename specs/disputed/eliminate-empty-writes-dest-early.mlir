// The tensor is computed directly in the destination memref, before a load that should still see
// the old contents.
// @tgt is mlir-opt 22 output: --eliminate-empty-tensors --one-shot-bufferize
// No upstream report is known.
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// EXPECT: refuted

func.func @src(%buf: memref<2xi32>, %v: i32) -> i32 {
  %zero = arith.constant 0 : index
  %blank = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%v : i32) outs(%blank : tensor<2xi32>) -> tensor<2xi32>
  %old = memref.load %buf[%zero] : memref<2xi32>
  bufferization.materialize_in_destination %filled in restrict writable %buf : (tensor<2xi32>, memref<2xi32>) -> ()
  return %old : i32
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  linalg.fill ins(%arg1 : i32) outs(%arg0 : memref<2xi32>)
  %0 = memref.load %arg0[%c0] : memref<2xi32>
  memref.copy %arg0, %arg0 : memref<2xi32> to memref<2xi32>
  return %0 : i32
}
