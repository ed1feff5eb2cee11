func.func @f() {
%m = memref.alloc() : memref<4xi64>
memref.dealloc %m : memref<4xi64>
return
}
