func.func private @e(memref<?xi32>)
func.func @f(%n: index) {
%m = memref.alloc(%n) : memref<?xi32>
call @e(%m) : (memref<?xi32>) -> ()
return
}
