// EXPECT: unsupported
// TYPES: i8, i32, i64
pdl.pattern @same_truncation : benefit(1) {
  %ts = types
  %wide = type
  %x = operand : %wide
  %a = operation "arith.trunci"(%x : !pdl.value) -> (%ts : !pdl.range<type>)
  %a0 = result 0 of %a
  %ea = operation "arith.extui"(%a0 : !pdl.value) -> (%wide : !pdl.type)
  %ea0 = result 0 of %ea
  %b = operation "arith.trunci"(%x : !pdl.value) -> (%ts : !pdl.range<type>)
  %b0 = result 0 of %b
  %eb = operation "arith.extui"(%b0 : !pdl.value) -> (%wide : !pdl.type)
  %eb0 = result 0 of %eb
  %root = operation "arith.minui"(%ea0, %eb0 : !pdl.value, !pdl.value) -> (%wide : !pdl.type)
  rewrite %root { replace %root with (%ea0 : !pdl.value) }
}
