func.func private @h(%x: vector<2xi32>) -> vector<2xi32> { %c = arith.constant dense<[7, 0]> : vector<2xi32>
 return %c : vector<2xi32> }
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.inline_asm has_side_effects "call h@PLT", "={rax},{rdi},~{memory}" %x : (i64) -> i64
 llvm.return %r : i64 }
