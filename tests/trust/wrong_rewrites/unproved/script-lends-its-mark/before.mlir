module attributes {transform.with_named_sequence} {
"transform.named_sequence"() <{function_type = (i32) -> i32, sym_name = "putchar", sym_visibility = "private", arg_attrs = [{transform.readonly}]}> ({}) {llvm.readnone} : () -> ()
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
}
