func.func @f(%v: i32) -> memref<4xi32, strided<[?], offset: ?>> {
%z = arith.constant 0 : index
%m = memref.alloc() : memref<1xi32>
memref.store %v, %m[%z] : memref<1xi32>
%r = memref.reinterpret_cast %m to offset: [%z], sizes: [4], strides: [%z] : memref<1xi32> to memref<4xi32, strided<[?], offset: ?>>
return %r : memref<4xi32, strided<[?], offset: ?>>
}
