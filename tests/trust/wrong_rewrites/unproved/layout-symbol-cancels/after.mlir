func.func private @second(%b: memref<2xi32, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %b[%c1] : memref<2xi32, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>
  return %x : i32
}
func.func @f(%a: memref<2xi32, strided<[?]>>) -> i32 {
  %b = memref.cast %a : memref<2xi32, strided<[?]>> to memref<2xi32, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>
  %x = func.call @second(%b) : (memref<2xi32, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>) -> i32
  return %x : i32
}
