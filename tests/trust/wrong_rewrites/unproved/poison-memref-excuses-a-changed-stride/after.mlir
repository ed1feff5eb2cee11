func.func private @g(%x: memref<1xi8, strided<[?]>>) -> index {
%y = memref.cast %x : memref<1xi8, strided<[?]>> to memref<1xi8, strided<[1]>>
%w = memref.cast %y : memref<1xi8, strided<[1]>> to memref<1xi8, strided<[?]>>
%b, %o, %z, %t = memref.extract_strided_metadata %w : memref<1xi8, strided<[?]>> -> memref<i8>, index, index, index
return %t : index
}
func.func @f(%n: index, %m: index) -> index {
%c2 = arith.constant 2 : index
%a = memref.alloca() : memref<8xi8>
%x = memref.reinterpret_cast %a to offset: [0], sizes: [1], strides: [%c2] : memref<8xi8> to memref<1xi8, strided<[?]>>
%t = call @g(%x) : (memref<1xi8, strided<[?]>>) -> index
return %t : index
}
