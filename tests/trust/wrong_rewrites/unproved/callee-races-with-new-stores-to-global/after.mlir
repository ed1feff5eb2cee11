memref.global @g : memref<2xi32> = dense<0>
func.func private @ext()
func.func @f(%o: memref<2xf32>, %x: f32) {
  %c7 = arith.constant 7 : i32
  %g = memref.get_global @g : memref<2xi32>
  scf.forall (%i) in (2) {
    memref.store %x, %o[%i] : memref<2xf32>
    %old = memref.load %g[%i] : memref<2xi32>
    memref.store %c7, %g[%i] : memref<2xi32>
    memref.store %old, %g[%i] : memref<2xi32>
    func.call @ext() : () -> ()
  }
  return
}
