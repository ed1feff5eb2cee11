func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>, %z: f32) -> (vector<2xf32>, f32) {
  %o = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %b, %b, %z : vector<2xf32>, vector<2xf32> into f32
  %w = vector.broadcast %b : vector<2xf32> to vector<2x2xf32>
  %m = arith.mulf %a, %w : vector<2x2xf32>
  %r = vector.multi_reduction <add>, %m, %c [1] : vector<2x2xf32> to vector<2xf32>
  return %r, %o : vector<2xf32>, f32
}
