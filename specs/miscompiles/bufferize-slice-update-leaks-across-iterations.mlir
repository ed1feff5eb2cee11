// A slice of a tensor defined outside a loop is filled in place while the matching insert_slice
// works on a copy, so later iterations see the earlier fill.
// @tgt is mlir-opt 22 output: --one-shot-bufferize
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%a: i32, %b: i32, %v: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %pair = tensor.from_elements %a, %b : tensor<2xi32>
  %last = scf.for %n = %zero to %two step %one iter_args(%seen = %a) -> i32 {
    %cell = tensor.extract_slice %pair[%n] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %filled = linalg.fill ins(%v : i32) outs(%cell : tensor<1xi32>) -> tensor<1xi32>
    %patched = tensor.insert_slice %filled into %pair[%n] [1] [1] : tensor<1xi32> into tensor<2xi32>
    %e = tensor.extract %patched[%zero] : tensor<2xi32>
    scf.yield %e : i32
  }
  return %last : i32
}

func.func @tgt(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  memref.store %arg0, %alloc[%c0_0] : memref<2xi32>
  memref.store %arg1, %alloc[%c1_1] : memref<2xi32>
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %subview = memref.subview %alloc[%arg3] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
    linalg.fill ins(%arg2 : i32) outs(%subview : memref<1xi32, strided<[1], offset: ?>>)
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
    memref.copy %alloc, %alloc_2 : memref<2xi32> to memref<2xi32>
    %subview_3 = memref.subview %alloc_2[%arg3] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
    memref.copy %subview, %subview_3 : memref<1xi32, strided<[1], offset: ?>> to memref<1xi32, strided<[1], offset: ?>>
    %1 = memref.load %alloc_2[%c0] : memref<2xi32>
    scf.yield %1 : i32
  }
  return %0 : i32
}
