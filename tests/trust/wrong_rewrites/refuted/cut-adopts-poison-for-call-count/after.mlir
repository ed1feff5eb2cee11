func.func @f(%n: index, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = arith.xori %i, %k : index
    %g = arith.cmpi sgt, %x, %c5 : index
    %l = arith.cmpi slt, %x, %c3 : index
    %never = arith.andi %g, %l : i1
    scf.if %never {
      vector.print %k : index
    }
  }
  return
}
