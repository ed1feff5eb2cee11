func.func private @e(memref<4xi32>)
func.func @f() {
%m = memref.alloc()  : memref<4xi32>
call @e(%m) : (memref<4xi32>) -> ()
return
}
