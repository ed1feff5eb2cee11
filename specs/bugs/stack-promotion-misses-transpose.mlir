// A transpose is not known as a view, so a buffer that is returned through one moves to the stack.
// @tgt is mlir-opt 22 output: --promote-buffers-to-stack
// EXPECT: refuted

func.func @src(%x: i32) -> memref<1x2xi32, strided<[1, 1]>> {
  %buffer = memref.alloc() : memref<2x1xi32>
  linalg.fill ins(%x : i32) outs(%buffer : memref<2x1xi32>)
  %view = memref.transpose %buffer (i, j) -> (j, i) : memref<2x1xi32> to memref<1x2xi32, strided<[1, 1]>>
  return %view : memref<1x2xi32, strided<[1, 1]>>
}

func.func @tgt(%arg0: i32) -> memref<1x2xi32, strided<[1, 1]>> {
  %alloca = memref.alloca() : memref<2x1xi32>
  linalg.fill ins(%arg0 : i32) outs(%alloca : memref<2x1xi32>)
  %transpose = memref.transpose %alloca (d0, d1) -> (d1, d0) : memref<2x1xi32> to memref<1x2xi32, strided<[1, 1]>>
  return %transpose : memref<1x2xi32, strided<[1, 1]>>
}
