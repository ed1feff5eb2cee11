module {
  func.func private @e(memref<1xi32, strided<[?], offset: ?>>) -> i32 attributes {llvm.readnone}
  func.func @f(%arg0: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloca() : memref<1xi32>
    memref.store %arg0, %alloc[%c0] : memref<1xi32>
    %cast = memref.cast %alloc : memref<1xi32> to memref<1xi32, strided<[?], offset: ?>>
    %0 = call @e(%cast) : (memref<1xi32, strided<[?], offset: ?>>) -> i32
    return %0 : i32
  }
}
