func.func @f(%m: memref<2xi1>) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.load %m[%c0] : memref<2xi1>
  %b = memref.load %m[%c1] : memref<2xi1>
  %v = vector.from_elements %a, %b : vector<2xi1>
  return %v : vector<2xi1>
}
