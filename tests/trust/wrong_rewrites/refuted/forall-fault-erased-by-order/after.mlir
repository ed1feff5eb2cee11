func.func @f() -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %work = arith.constant 100000001 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %e = tensor.empty() : tensor<2x2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%o = %e) -> tensor<2x2xi32> {
    // Iteration 0 inserts at [0, 2], out of bounds. Iteration 1 writes all of the output.
    %first = arith.cmpi eq, %i, %c0 : index
    %column = arith.select %first, %c2, %c0 : index
    %size = arith.select %first, %c1, %c2 : index
    // Iteration 0 is the slower one.
    %trips = arith.select %first, %work, %c0 : index
    %v = scf.for %k = %c0 to %trips step %c1 iter_args(%x = %one) -> i32 {
      %y = arith.muli %x, %seven : i32
      scf.yield %y : i32
    }
    %w = arith.select %first, %v, %one : i32
    %s = tensor.splat %w[%size, %size] : tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[0, %column][%size, %size][1, 1] : tensor<?x?xi32> into tensor<2x2xi32>
    }
  }
  return %r : tensor<2x2xi32>
}
