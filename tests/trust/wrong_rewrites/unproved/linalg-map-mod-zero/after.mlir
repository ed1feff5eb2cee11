func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %o: tensor<i32>) -> tensor<i32> {

  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 mod 0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %s: i32):
    %t = arith.addi %s, %x : i32
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
