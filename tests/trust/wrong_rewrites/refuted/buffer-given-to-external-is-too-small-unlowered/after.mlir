func.func private @e(memref<1048576xi32>)
func.func @f() {
%m = memref.alloc() : memref<4xi32>
%r = memref.reinterpret_cast %m to offset: [0], sizes: [1048576], strides: [1] : memref<4xi32> to memref<1048576xi32>
call @e(%r) : (memref<1048576xi32>) -> ()
return
}
