func.func @f(%v: vector<2xi32>) -> vector<2xi32> {
  %r = "vector.shuffle"(%v, %v) {mask = array<i64: 0, 1>} : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  return %r : vector<2xi32>
}
