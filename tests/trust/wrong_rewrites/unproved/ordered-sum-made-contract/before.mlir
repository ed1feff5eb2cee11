func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %bb = vector.broadcast %b : vector<2xf32> to vector<2x2xf32>
  %p = arith.mulf %a, %bb : vector<2x2xf32>
  %t = vector.transpose %p, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %p0 = vector.extract %t[0] : vector<2xf32> from vector<2x2xf32>
  %p1 = vector.extract %t[1] : vector<2xf32> from vector<2x2xf32>
  %s = arith.addf %c, %p0 : vector<2xf32>
  %r = arith.addf %s, %p1 : vector<2xf32>
  return %r : vector<2xf32>
}
