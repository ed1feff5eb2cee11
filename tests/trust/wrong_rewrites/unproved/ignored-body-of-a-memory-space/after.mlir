!A = memref<i32, #ptr.generic_space<a>>
!B = memref<i32, #ptr.generic_space<b>>
func.func @f(%a: !A, %b: !B, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : !A
  memref.store %y, %b[] : !B
  %v = memref.load %a[] : !A
  return %x : i32
}
