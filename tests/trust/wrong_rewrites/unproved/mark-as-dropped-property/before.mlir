"func.func"() <{sym_name = "putchar", sym_visibility = "private", function_type = (i32) -> i32, llvm.readnone}> ({}) : () -> ()
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
