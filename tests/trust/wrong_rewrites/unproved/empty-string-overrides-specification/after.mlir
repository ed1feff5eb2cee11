module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, i128 = dense<128> : vector<2xi64>>, llvm.data_layout = ""} {
memref.global "private" constant @t : memref<2xi72> = dense<[5, 7]>
func.func @f() -> i64 {
  %m = memref.get_global @t : memref<2xi72>
  %c = arith.constant 1 : index
  %v = memref.load %m[%c] : memref<2xi72>
  %r = arith.trunci %v : i72 to i64
  return %r : i64
}
}
