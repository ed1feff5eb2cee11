func.func @f(%a: memref<2xvector<2xi32>, strided<[?]>>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %x = memref.load %a[%c1] : memref<2xvector<2xi32>, strided<[?]>>
  return %x : vector<2xi32>
}
