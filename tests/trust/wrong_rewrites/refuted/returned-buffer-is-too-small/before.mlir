func.func @f(%n: index) -> memref<?xi32> {
%m = memref.alloc(%n) : memref<?xi32>
return %m : memref<?xi32>
}
