// EXPECT: refuted
// TYPES: vector<2xi8>
pdl.pattern @lane : benefit(1) {
  %t = type : i8
  %b = type : i1
  %vt = type : vector<2xi8>
  %x = operand : %t
  %am = attribute = -1 : i8
  %m = operation "arith.constant" {"value" = %am} -> (%t : !pdl.type)
  %m0 = result 0 of %m
  %all = operation "arith.ori"(%x, %m0 : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  %mr = result 0 of %all
  %p = operation "vector.from_elements"(%x, %mr : !pdl.value, !pdl.value) -> (%vt : !pdl.type)
  %pr = result 0 of %p
  %a1 = attribute = dense<1> : vector<2xi8>
  %o = operation "arith.constant" {"value" = %a1} -> (%vt : !pdl.type)
  %or = result 0 of %o
  %s = operation "arith.addi"(%pr, %or : !pdl.value, !pdl.value) -> (%vt : !pdl.type)
  %sr = result 0 of %s
  %at1 = attribute = array<i64: 1>
  %root = operation "vector.extract"(%sr : !pdl.value) {"static_position" = %at1} -> (%t : !pdl.type)
  rewrite %root {
    %at0 = attribute = array<i64: 0>
    %e = operation "vector.extract"(%sr : !pdl.value) {"static_position" = %at0} -> (%t : !pdl.type)
    %er = result 0 of %e
    %sgt = attribute = 4
    %g = operation "arith.cmpi"(%er, %x : !pdl.value, !pdl.value) {"predicate" = %sgt} -> (%b : !pdl.type)
    %gr = result 0 of %g
    %atop = attribute = 127 : i8
    %top = operation "arith.constant" {"value" = %atop} -> (%t : !pdl.type)
    %topr = result 0 of %top
    %eq = attribute = 1
    %q = operation "arith.cmpi"(%x, %topr : !pdl.value, !pdl.value) {"predicate" = %eq} -> (%b : !pdl.type)
    %qr = result 0 of %q
    %n = operation "arith.xori"(%gr, %qr : !pdl.value, !pdl.value) -> (%b : !pdl.type)
    %nr = result 0 of %n
    %z = operation "arith.extui"(%nr : !pdl.value) -> (%t : !pdl.type)
    replace %root with %z
  }
}
