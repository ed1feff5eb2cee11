func.func private @ext(memref<1xi8, strided<[1], offset: 1>>)
func.func @f() -> i8 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%big = arith.constant 1152921504606846976 : index
%v = arith.constant 1 : i8
%w = arith.constant 2 : i8
%a = memref.alloc() {alignment = 16} : memref<2xi8>
%s = memref.subview %a[1][1][1] : memref<2xi8> to memref<1xi8, strided<[1], offset: 1>>
%al = memref.assume_alignment %a, 1 : memref<2xi8>
memref.store %w, %a[%c1] : memref<2xi8>
%p = memref.assume_alignment %s, 2 : memref<1xi8, strided<[1], offset: 1>>
func.call @ext(%s) : (memref<1xi8, strided<[1], offset: 1>>) -> ()
%r = memref.load %a[%c1] : memref<2xi8>
return %r : i8
}
