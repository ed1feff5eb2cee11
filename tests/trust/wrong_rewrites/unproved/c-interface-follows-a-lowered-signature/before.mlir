func.func @f(%m: memref<i64>) -> i64 attributes {llvm.emit_c_interface} {
  %v = memref.load %m[] : memref<i64>
  return %v : i64
}
