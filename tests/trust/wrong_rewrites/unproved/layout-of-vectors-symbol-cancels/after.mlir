func.func private @second(%b: memref<2xvector<2xi32>, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %x = memref.load %b[%c1] : memref<2xvector<2xi32>, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>
  return %x : vector<2xi32>
}
func.func @f(%a: memref<2xvector<2xi32>, strided<[?]>>) -> vector<2xi32> {
  %b = memref.cast %a : memref<2xvector<2xi32>, strided<[?]>> to memref<2xvector<2xi32>, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>
  %x = func.call @second(%b) : (memref<2xvector<2xi32>, affine_map<(d0)[s0] -> (d0 * (s0 - s0 + 1))>>) -> vector<2xi32>
  return %x : vector<2xi32>
}
