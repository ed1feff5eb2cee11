func.func @f(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca()[%c0] : memref<2x2xi32, affine_map<(d0, d1)[s0] -> (d1, d0)>>
  affine.store %a, %m[0, 0] : memref<2x2xi32, affine_map<(d0, d1)[s0] -> (d1, d0)>>
  affine.store %b, %m[1, 0] : memref<2x2xi32, affine_map<(d0, d1)[s0] -> (d1, d0)>>
  %r = affine.load %m[0, 0] : memref<2x2xi32, affine_map<(d0, d1)[s0] -> (d1, d0)>>
  return %r : i32
}
