module {
func.func @f(%a: memref<i32>) -> i32 {
  %b = memref.memory_space_cast %a : memref<i32> to memref<i32, 270>
  %v = memref.load %b[] : memref<i32, 270>
  return %v : i32
}
}
