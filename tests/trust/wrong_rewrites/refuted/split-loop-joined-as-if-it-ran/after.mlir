func.func @f(%n8: i8, %k8: i8, %flag: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %no = arith.constant false
  %yes = arith.constant true
  %n = arith.index_castui %n8 : i8 to index
  %k = arith.index_castui %k8 : i8 to index
  %kk = arith.cmpi eq, %k, %c0 : index
  scf.if %kk {
  }
  %k3 = arith.addi %k, %c3 : index
  %tiles = arith.divui %k3, %c4 : index
  %m = arith.select %flag, %tiles, %tiles : index
  %count = arith.muli %n, %m : index
  %r = scf.for %c = %c0 to %count step %c1 iter_args(%a = %no) -> i1 {
    %t = arith.remui %c, %m : index
    %base = arith.muli %t, %c4 : index
    %left = arith.subi %k, %base : index
    %len = arith.minsi %left, %c4 : index
    %s = scf.for %u = %c0 to %len step %c1 iter_args(%b = %a) -> i1 {
      %p = arith.addi %base, %u : index
      %x = arith.xori %p, %c5 : index
      %hit = arith.cmpi eq, %x, %c2 : index
      %v = arith.select %hit, %yes, %b : i1
      scf.yield %v : i1
    }
    scf.yield %s : i1
  }
  return %r : i1
}
