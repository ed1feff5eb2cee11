"memref.global"() <{sym_name = "putchar", sym_visibility = "private", type = memref<i32>, initial_value = dense<0> : tensor<i32>, llvm.readnone, function_type = (i32) -> i32}> : () -> ()
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
