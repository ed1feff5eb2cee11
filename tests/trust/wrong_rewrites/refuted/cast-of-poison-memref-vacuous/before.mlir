func.func @f(%x: i32) -> i32 {
  %p = ub.poison : memref<4xf32>
  %s = memref.cast %p : memref<4xf32> to memref<?xf32>
  %c = arith.constant 1 : i32
  return %c : i32
}
