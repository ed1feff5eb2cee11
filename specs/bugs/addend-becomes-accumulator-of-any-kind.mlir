// An addend replaces the zero accumulator of a contraction, though that takes a maximum and not a
// sum.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: vector<1x1xi8>, %y: vector<1xi8>, %addend: vector<1xi8>) -> vector<1xi8> {
  %zero = arith.constant dense<0> : vector<1xi8>
  %most = vector.contract {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>}
      %x, %y, %zero : vector<1x1xi8>, vector<1xi8> into vector<1xi8>
  %r = arith.addi %most, %addend : vector<1xi8>
  return %r : vector<1xi8>
}

func.func @tgt(%arg0: vector<1x1xi8>, %arg1: vector<1xi8>, %arg2: vector<1xi8>) -> vector<1xi8> {
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>} %arg0, %arg1, %arg2 : vector<1x1xi8>, vector<1xi8> into vector<1xi8>
  return %0 : vector<1xi8>
}
