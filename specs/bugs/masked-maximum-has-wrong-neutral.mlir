// Masked lanes become the negative number nearest zero, which beats every other negative number.
// @tgt is mlir-opt 22 output: --convert-vector-to-llvm
// EXPECT: refuted

func.func @src(%v: vector<2xf32>, %mask: vector<2xi1>) -> f32 {
  %r = vector.mask %mask { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %r : f32
}

func.func @tgt(%arg0: vector<2xf32>, %arg1: vector<2xi1>) -> f32 {
  %0 = llvm.mlir.constant(dense<-1.401300e-45> : vector<2xf32>) : vector<2xf32>
  %1 = llvm.select %arg1, %arg0, %0 : vector<2xi1>, vector<2xf32>
  %2 = llvm.intr.vector.reduce.fmaximum(%1) : (vector<2xf32>) -> f32
  return %2 : f32
}
