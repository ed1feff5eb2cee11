func.func @f(%m: memref<?xi32>, %n: index, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> i32 {
      %b = memref.load %m[%i] : memref<?xi32>
      %first = arith.cmpi eq, %i, %c0 : index
      %p = arith.maxsi %a, %b : i32
      %s = arith.minsi %a, %b : i32
      %v = arith.select %first, %p, %s : i32
      scf.yield %v : i32
  }
  return %r : i32
}
