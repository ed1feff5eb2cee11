func.func private @e(memref<1xi64>, memref<1xi8>)
func.func @f() {
  %b = memref.alloca() : memref<1xi8>
  %m = memref.alloca() : memref<1xi64>
  %b2 = memref.alloca() : memref<1xi8>
  %m2 = memref.alloca() : memref<1xi64>
  call @e(%m, %b) : (memref<1xi64>, memref<1xi8>) -> ()
  call @e(%m2, %b2) : (memref<1xi64>, memref<1xi8>) -> ()
  return
}
