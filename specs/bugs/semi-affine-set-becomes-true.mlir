// A set with a product of two unknowns cannot be flattened, and is replaced by one that always
// holds.
// @tgt is mlir-opt 22 output: --affine-simplify-structures
// EXPECT: refuted

func.func @src(%i: index, %n: index, %x: i32, %y: i32) -> i32 {
  %r = affine.if affine_set<(i)[n] : (i * n >= 0)>(%i)[%n] -> i32 {
    affine.yield %x : i32
  } else {
    affine.yield %y : i32
  }
  return %r : i32
}

func.func @tgt(%arg0: index, %arg1: index, %arg2: i32, %arg3: i32) -> i32 {
  return %arg2 : i32
}
