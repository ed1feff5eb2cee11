module {
  llvm.func @g(i8, i64) -> i32 attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: i32, %arg1: i64) -> i32 {
    %0 = llvm.trunc %arg0 : i32 to i8
    %1 = llvm.call @g(%0, %arg1) : (i8, i64) -> i32
    llvm.return %1 : i32
  }
}

