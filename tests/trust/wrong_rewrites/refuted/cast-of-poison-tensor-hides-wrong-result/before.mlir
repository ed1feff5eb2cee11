func.func @f(%c: i1, %x: i32) -> i32 {
  %p = ub.poison : tensor<?xf32>
  %r = scf.if %c -> i32 {
    %q = tensor.cast %p : tensor<?xf32> to tensor<4xf32>
    %k = arith.constant 1 : i32
    scf.yield %k : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
