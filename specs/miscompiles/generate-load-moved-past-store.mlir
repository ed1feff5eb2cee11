// An extract of a tensor.generate inlines the body at the extract, which moves a load in the body
// past a later store.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%buf: memref<3xi32>, %at: index, %v: i32) -> i32 {
  %snap = tensor.generate {
  ^bb0(%i: index):
    %e = memref.load %buf[%i] : memref<3xi32>
    tensor.yield %e : i32
  } : tensor<3xi32>
  memref.store %v, %buf[%at] : memref<3xi32>
  %old = tensor.extract %snap[%at] : tensor<3xi32>
  return %old : i32
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: index, %arg2: i32) -> i32 {
  memref.store %arg2, %arg0[%arg1] : memref<3xi32>
  %0 = memref.load %arg0[%arg1] : memref<3xi32>
  return %0 : i32
}
