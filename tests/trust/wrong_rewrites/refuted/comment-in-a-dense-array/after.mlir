func.func @f(%v: vector<2xi32>) -> vector<2xi32> {
  %r = "vector.shuffle"(%v, %v) {note = array<i64: 0 // >, mask = array<i64: 0, 1>, x = array<i64: 0
    >, y = array<i64: 0 // >, z = #my.a<array<i64: 0
    >, mask = array<i64: 1, 0>, w = array<i64: 0 // >>, u = array<i64: 0
    >} : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  return %r : vector<2xi32>
}
