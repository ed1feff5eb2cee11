func.func @f(%m: memref<16xf32>, %fast: i1) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %a = memref.assume_alignment %m, 32 : memref<16xf32>
  %s = memref.cast %a : memref<16xf32> to memref<?xf32>
  %r = scf.if %fast -> vector<8xf32> {
    %v = vector.load %s[%c0] {alignment = 32} : memref<?xf32>, vector<8xf32>
    scf.yield %v : vector<8xf32>
  } else {
    %v = vector.load %m[%c0] {alignment = 32} : memref<16xf32>, vector<8xf32>
    scf.yield %v : vector<8xf32>
  }
  return %r : vector<8xf32>
}
