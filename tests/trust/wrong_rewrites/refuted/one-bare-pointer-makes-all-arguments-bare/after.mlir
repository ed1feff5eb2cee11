llvm.func @f(%al: !llvm.ptr, %p: !llvm.ptr, %o: i64, %n: i64, %s: i64) -> i32 {
 %a = memref.alloca() : memref<4xi32>
 %u = builtin.unrealized_conversion_cast %a : memref<4xi32> to !llvm.ptr
 %d = llvm.load %al : !llvm.ptr -> i32
 llvm.return %d : i32 }
