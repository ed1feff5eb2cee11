func.func @f(%v: vector<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%v : vector<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: vector<4xf32>, %s: f32):
    %t = vector.extract %x[0] : f32 from vector<4xf32>
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
