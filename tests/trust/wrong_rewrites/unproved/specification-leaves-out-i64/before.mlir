module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
llvm.func @k(%a: i64) -> i64 {
 %one = llvm.mlir.constant(1:i64) : i64
 %m = llvm.alloca %one x !llvm.array<32 x i64> {alignment = 64} : (i64) -> !llvm.ptr
 %p = llvm.getelementptr %m[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i64)>
 %x = llvm.ptrtoint %p : !llvm.ptr to i64
 %y = llvm.ptrtoint %m : !llvm.ptr to i64
 %r = llvm.sub %x, %y : i64
 llvm.return %r : i64
}}
