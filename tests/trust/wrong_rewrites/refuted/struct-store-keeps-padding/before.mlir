llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %s = llvm.load %q : !llvm.ptr -> !llvm.struct<(i8, i32)>
 %a = llvm.extractvalue %s[0] : !llvm.struct<(i8, i32)>
 %b = llvm.extractvalue %s[1] : !llvm.struct<(i8, i32)>
 %p4 = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
 llvm.store %a, %p {alignment = 4} : i8, !llvm.ptr
 llvm.store %b, %p4 : i32, !llvm.ptr
 llvm.return }
