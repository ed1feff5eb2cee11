func.func private @e(memref<1048576xi32>)
func.func @f() {
%m = memref.alloc()  : memref<1048576xi32>
call @e(%m) : (memref<1048576xi32>) -> ()
return
}
