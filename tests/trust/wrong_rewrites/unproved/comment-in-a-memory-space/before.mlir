!A = memref<i32, #gpu.address_space<global>>
!B = memref<i32, #gpu.address_space<global // the same
>>
func.func @f(%a: !A, %b: !B, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : !A
  memref.store %y, %b[] : !B
  %v = memref.load %a[] : !A
  return %v : i32
}
