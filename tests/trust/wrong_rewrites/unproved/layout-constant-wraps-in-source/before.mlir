func.func @f(%a: memref<8xi32>, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %r = scf.if %c -> i32 {
    %s = memref.subview %a[0][2][4] : memref<8xi32> to memref<2xi32, strided<[4]>>
    %d = memref.cast %s : memref<2xi32, strided<[4]>> to memref<2xi32, strided<[?], offset: ?>>
    %b = memref.cast %d : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32, affine_map<(d0) -> ((d0 + 4611686018427387904) * 4)>>
    %c1 = arith.constant 1 : index
    %x = memref.load %b[%c1] : memref<2xi32, affine_map<(d0) -> ((d0 + 4611686018427387904) * 4)>>
    scf.yield %x : i32
  } else {
    scf.yield %zero : i32
  }
  return %r : i32
}
