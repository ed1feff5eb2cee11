func.func private @e(memref<2xi32>) -> (i32, i32) attributes {llvm.emit_c_interface}
func.func @f(%x: i32) -> i32 { %m = memref.alloca() : memref<2xi32>
%c = arith.constant 0 : index
memref.store %x, %m[%c] : memref<2xi32>
%a, %b = call @e(%m) : (memref<2xi32>) -> (i32, i32)
return %a : i32 }
