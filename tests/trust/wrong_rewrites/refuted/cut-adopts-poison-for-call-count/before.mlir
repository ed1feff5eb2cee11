func.func @f(%n: index, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index {
   %r1 = scf.for %i1 = %c0 to %n step %c1 iter_args(%a1 = %a) -> index {
    %r2 = scf.for %i2 = %c0 to %n step %c1 iter_args(%a2 = %a1) -> index {
     %r3 = scf.for %i3 = %c0 to %n step %c1 iter_args(%a3 = %a2) -> index {
      %r4 = scf.for %i4 = %c0 to %n step %c1 iter_args(%a4 = %a3) -> index {
        %t = arith.xori %a4, %i4 : index
        scf.yield %t : index
      }
      %yr4 = arith.xori %r4, %i3 : index
      scf.yield %yr4 : index
     }
     %yr3 = arith.xori %r3, %i2 : index
      scf.yield %yr3 : index
    }
    %yr2 = arith.xori %r2, %i1 : index
      scf.yield %yr2 : index
   }
   %yr1 = arith.xori %r1, %i : index
      scf.yield %yr1 : index
  }
  %g = arith.cmpi sgt, %r, %c5 : index
  %l = arith.cmpi slt, %r, %c3 : index
  %never = arith.andi %g, %l : i1
  %z = arith.constant 0 : i256
  %o = arith.constant 2 : i256
  %one = arith.select %never, %z, %o : i256
  %p = ub.poison : i256
  %bad = arith.addi %one, %p : i256
  %dead = tensor.from_elements %bad : tensor<i256>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index {
    %t = arith.ori %a, %i : index
    scf.yield %t : index
  }
  %dead2 = tensor.from_elements %s : tensor<index>
  %kk = arith.cmpi eq, %k, %c0 : index
  scf.if %kk {
  }
  vector.print %k : index
  return
}
