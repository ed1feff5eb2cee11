func.func private @twice(memref<i64, strided<[], offset: ?>>) attributes {llvm.emit_c_interface, llvm.readnone}
func.func @k(%c: i64) -> i64 {
  %m = memref.alloca() : memref<i64>
  memref.store %c, %m[] : memref<i64>
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = [], library_call = "twice"} outs(%m : memref<i64>) {
  ^bb0(%x: i64):
    %r = arith.addi %x, %x : i64
    linalg.yield %r : i64
  }
  %r = memref.load %m[] : memref<i64>
  return %r : i64
}
