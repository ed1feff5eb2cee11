module attributes {llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"} {
func.func @f(%a: memref<i32>) -> i32 {
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}
}
