func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>, %z: f32) -> (vector<2xf32>, f32) {
  %o = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %b, %b, %z : vector<2xf32>, vector<2xf32> into f32
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r, %o : vector<2xf32>, f32
}
