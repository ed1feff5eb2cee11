func.func private @note(i32)
func.func @f(%debug: i1, %n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %x = memref.alloc(%n) : memref<?xi32>
  %sum = memref.alloc() : memref<i32>
  memref.store %zero, %sum[] : memref<i32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : memref<?xi32>) {
  ^bb0(%e: i32):
    scf.if %debug { func.call @note(%one) : (i32) -> () }
    linalg.yield %one : i32
  }
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} ins(%x : memref<?xi32>) outs(%sum : memref<i32>) {
  ^bb0(%e: i32, %s: i32):
    %t = arith.addi %s, %e : i32
    linalg.yield %t : i32
  }
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}
