// EXPECT: unsupported
// TYPES: i8
pdl.pattern @grp : benefit(1) {
  %t = type
  %x = operand
  %y = operand
  %root = operation "arith.muli"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    %a = operation "arith.mulsi_extended"(%x, %y : !pdl.value, !pdl.value) -> (%t, %t : !pdl.type, !pdl.type)
    %low = results 0 of %a -> !pdl.value
    replace %root with (%low : !pdl.value)
  }
}
