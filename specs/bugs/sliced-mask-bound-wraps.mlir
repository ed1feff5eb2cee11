// The slice's offset is subtracted from the mask's bound, which wraps for the lowest bounds and
// turns every lane on.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%n: index) -> vector<1xi1> {
  %mask = vector.create_mask %n : vector<2xi1>
  %r = vector.extract_strided_slice %mask {offsets = [1], sizes = [1], strides = [1]} : vector<2xi1> to vector<1xi1>
  return %r : vector<1xi1>
}

func.func @tgt(%arg0: index) -> vector<1xi1> {
  %c1 = arith.constant 1 : index
  %0 = arith.subi %arg0, %c1 : index
  %1 = vector.create_mask %0 : vector<1xi1>
  return %1 : vector<1xi1>
}
