module attributes {transform.with_named_sequence} {
func.func @ok(%x: i64) -> i64 {
 return %x : i64
}
"transform.named_sequence"() <{sym_name = "s", sym_visibility = "private", function_type = () -> ()}> ({
  %t = gpu.thread_id x
  "transform.yield"() : () -> ()
}) : () -> () llvm.func @k(%x: i64) -> i64 {
  %r = llvm.add %x, %x : i64
  llvm.return %r : i64
}
}
