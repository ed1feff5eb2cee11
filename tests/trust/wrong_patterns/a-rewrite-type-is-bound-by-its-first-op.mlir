// EXPECT: unsupported
// TYPES: i8, i32
pdl.pattern @ty : benefit(1) {
  %w = type : i32
  %n = type : i8
  %x = operand : %w
  %y = operand : %w
  %s = operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) -> (%w : !pdl.type)
  %r = result 0 of %s
  %root = operation "arith.trunci"(%r : !pdl.value) -> (%n : !pdl.type)
  rewrite %root {
    %t = type
    %a = operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %ar = result 0 of %a
    %b = operation "arith.trunci"(%ar : !pdl.value) -> (%t : !pdl.type)
    replace %root with %b
  }
}
