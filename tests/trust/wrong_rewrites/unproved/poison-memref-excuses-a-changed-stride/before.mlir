func.func @f(%n: index, %m: index) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%u = ub.poison : memref<?xi8, strided<[?]>>
%w = memref.cast %u : memref<?xi8, strided<[?]>> to memref<?xi8, strided<[7]>>
%b, %o, %z, %t = memref.extract_strided_metadata %w : memref<?xi8, strided<[7]>> -> memref<i8>, index, index, index
return %c1 : index
}
