func.func @f(%n: i32, %key: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %square = arith.muli %key, %key : i32
  %hash = arith.addi %square, %key : i32
  %wanted = arith.constant -207636266 : i32
  %hit = arith.cmpi eq, %hash, %wanted : i32
  cf.cond_br %hit, ^first(%c0, %c0 : i32, i32), ^first(%c0, %c0 : i32, i32)
^first(%i: i32, %s: i32):
  %go = arith.cmpi slt, %i, %n : i32
  cf.cond_br %go, ^body, ^second(%c0 : i32)
^body:
  %i1 = arith.addi %i, %c1 : i32
  %bump = arith.select %hit, %i, %c0 : i32
  %s1 = arith.addi %s, %bump : i32
  cf.br ^first(%i1, %s1 : i32, i32)
^second(%j: i32):
  %j1 = arith.addi %j, %c1 : i32
  %more = arith.cmpi slt, %j, %n : i32
  cf.cond_br %more, ^second(%j1 : i32), ^done
^done:
  return %s : i32
}
