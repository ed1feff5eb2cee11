func.func @f(%v: vector<4xf32>) -> f32 {
  %z = arith.constant -0.0 : f32
  %s = vector.reduction <add>, %v, %z : vector<4xf32> into f32
  %w = vector.broadcast %s : f32 to vector<1xf32>
  %r = vector.reduction <add>, %w, %z fastmath<reassoc> : vector<1xf32> into f32
  return %r : f32
}
