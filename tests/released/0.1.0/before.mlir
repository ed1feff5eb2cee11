func.func @right(%a: i8, %b: i8) -> i8 {
  %r = arith.addi %a, %b : i8
  return %r : i8
}
func.func @wrong(%m: memref<?xi32, strided<[?], offset: ?>>, %t: tensor<?xf32>, %i: index) -> (i32, f32) {
  %x = memref.load %m[%i] : memref<?xi32, strided<[?], offset: ?>>
  %y = tensor.extract %t[%i] : tensor<?xf32>
  return %x, %y : i32, f32
}
module @inner {
  func.func @foreign(%a: i8) -> i8 {
    %r = "acme.op"(%a) : (i8) -> i8
    return %r : i8
  }
}
