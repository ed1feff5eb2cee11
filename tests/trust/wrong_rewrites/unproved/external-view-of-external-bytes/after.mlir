func.func private @bytes() -> memref<4xi8>
func.func private @words() -> memref<1xi32>
func.func @f(%x: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %b = func.call @bytes() : () -> memref<4xi8>
  %w = func.call @words() : () -> memref<1xi32>
  %r = memref.load %w[%c0] : memref<1xi32>
  memref.store %x, %b[%c0] : memref<4xi8>
  return %r : i32
}
