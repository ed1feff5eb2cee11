func.func @f(%m: memref<8xi1>, %i: index) -> i1 {
  %c0 = arith.constant 0 : index
  %p = arith.constant false
  %n = vector.vscale
  %c8 = arith.constant 8 : index
  %k = arith.minui %n, %c8 : index
  %ok = arith.cmpi ult, %i, %k : index
  cf.assert %ok, "lane"
  %r = memref.load %m[%i] : memref<8xi1>
  return %r : i1
}
