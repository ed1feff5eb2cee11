memref.global "private" constant @t : memref<4xi32> = dense<[10, 20, 30, 40]>
llvm.func @f(%x: i32) -> i32 {
  %g = memref.get_global @t : memref<4xi32>
  %o = memref.alloca() : memref<4xi32>
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 floordiv 4294967298)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%g : memref<4xi32>) outs(%o : memref<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  }
  %c = arith.constant 3 : index
  %r = memref.load %o[%c] : memref<4xi32>
  llvm.return %r : i32
}
