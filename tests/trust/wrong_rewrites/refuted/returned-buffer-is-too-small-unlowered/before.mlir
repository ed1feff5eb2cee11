func.func @f() -> memref<1048576xi32> {
%m = memref.alloc()  : memref<1048576xi32>
return %m : memref<1048576xi32>
}
