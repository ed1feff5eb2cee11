func.func @ext(%x: i64) -> i64 attributes {llvm.emit_c_interface} { return %x : i64 }
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.inline_asm has_side_effects "call _mlir_ciface_ext@PLT", "={rax},{rdi},~{memory}" %x : (i64) -> i64
 llvm.return %r : i64 }
