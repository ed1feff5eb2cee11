func.func @f() -> memref<1048576xi32> {
%m = memref.alloc() : memref<4xi32>
%r = memref.reinterpret_cast %m to offset: [0], sizes: [1048576], strides: [1] : memref<4xi32> to memref<1048576xi32>
return %r : memref<1048576xi32>
}
