func.func private @h(%x: i64) -> i64 { %c = arith.constant 7 : i64
 return %c : i64 }
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.inline_asm has_side_effects "call h@PLT", "={rax},{rdi},~{memory}" %x : (i64) -> i64
 llvm.return %r : i64 }
