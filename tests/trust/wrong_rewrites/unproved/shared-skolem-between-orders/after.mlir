func.func @f(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 20000 : index
  %z = arith.constant 0 : i64
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> i64 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> i64 {
      %m = arith.minsi %i, %j : index
      %far = arith.cmpi sge, %m, %k : index
      %v = arith.select %far, %i, %c0 : index
      %w = arith.index_cast %v : index to i64
      %t = arith.addi %b, %w : i64
      scf.yield %t : i64
    }
    scf.yield %s : i64
  }
  return %r : i64
}
