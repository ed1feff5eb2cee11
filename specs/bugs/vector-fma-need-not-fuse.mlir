// `vector.fma` is documented to become `llvm.fma`. It becomes `fmuladd`, which may round twice.
// @tgt is mlir-opt 22 output: --convert-vector-to-llvm
// EXPECT: refuted

func.func @src(%x: vector<1xf32>, %y: vector<1xf32>, %z: vector<1xf32>) -> vector<1xf32> {
  %r = vector.fma %x, %y, %z : vector<1xf32>
  return %r : vector<1xf32>
}

func.func @tgt(%arg0: vector<1xf32>, %arg1: vector<1xf32>, %arg2: vector<1xf32>) -> vector<1xf32> {
  %0 = llvm.intr.fmuladd(%arg0, %arg1, %arg2) : (vector<1xf32>, vector<1xf32>, vector<1xf32>) -> vector<1xf32>
  return %0 : vector<1xf32>
}
