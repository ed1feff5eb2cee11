func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 5 : i32
  %big = arith.constant 1000003 : i32
  %key = arith.constant 77777777 : i32
  %h = arith.muli %x, %big : i32
  %go = arith.cmpi eq, %h, %key : i32
  cf.cond_br %go, ^loop(%c0 : i32), ^out(%c0 : i32)
^loop(%i: i32):
  %j = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %j, %n : i32
  cf.cond_br %more, ^loop(%j : i32), ^out(%j : i32)
^out(%r: i32):
  return %r : i32
}
