func.func @f(%a: memref<2xi32, strided<[?]>>) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %a[%c1] : memref<2xi32, strided<[?]>>
  return %x : i32
}
