func.func @f(%m: memref<64xi32>, %i: index, %q: index) -> i32 {
  %v = affine.load %m[%i + (%i floordiv symbol(%q)) * symbol(%q) - 1] : memref<64xi32>
  return %v : i32
}
