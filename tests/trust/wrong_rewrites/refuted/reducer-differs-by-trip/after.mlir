func.func @f(%m: memref<?xi32>, %n: index, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%z) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %first = arith.cmpi eq, %i, %c0 : index
      %p = arith.maxsi %a, %b : i32
      %s = arith.minsi %a, %b : i32
      %v = arith.select %first, %p, %s : i32
      scf.reduce.return %v : i32
    }
  }
  return %r : i32
}
