// A float attribute.
// OPTIONS: --plugin acme.mlir
func.func @src(%t: tensor<?xf32>) -> tensor<?xf32> {
  %r = "acme.leaky_relu"(%t) {alpha = 0.25 : f32} : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt(%t: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32):
    %z = arith.constant 0.0 : f32
    %a = arith.constant 0.25 : f32
    %c = arith.cmpf ogt, %x, %z : f32
    %m = arith.mulf %x, %a : f32
    %s = arith.select %c, %x, %m : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The lowering has another slope.
// OPTIONS: --plugin acme.mlir
// EXPECT: refuted
func.func @src(%t: tensor<?xf32>) -> tensor<?xf32> {
  %r = "acme.leaky_relu"(%t) {alpha = 0.25 : f32} : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt(%t: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32):
    %z = arith.constant 0.0 : f32
    %a = arith.constant 0.5 : f32
    %c = arith.cmpf ogt, %x, %z : f32
    %m = arith.mulf %x, %a : f32
    %s = arith.select %c, %x, %m : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// A reduction.
// OPTIONS: --plugin acme.mlir
func.func @src(%t: tensor<?x?xf32>) -> tensor<?xf32> {
  %r = "acme.row_sum"(%t) : (tensor<?x?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt(%t: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?x?xf32>) outs(%f : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}

// -----

// The lowering starts the sum from 1.
// OPTIONS: --plugin acme.mlir
// EXPECT: refuted
func.func @src(%t: tensor<?x?xf32>) -> tensor<?xf32> {
  %r = "acme.row_sum"(%t) : (tensor<?x?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt(%t: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 1.0 : f32
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?x?xf32>) outs(%f : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}

// -----

// The op is a call of the plugin's external function.
// OPTIONS: --plugin acme.mlir
func.func private @use(i32)
func.func @src(%a: i32) {
  "test.use"(%a) : (i32) -> ()
  return
}
func.func @tgt(%a: i32) {
  call @use(%a) : (i32) -> ()
  return
}

// -----

// An effect sees its operand.
// OPTIONS: --plugin acme.mlir
// EXPECT: refuted
func.func @src(%a: i32) {
  "test.use"(%a) : (i32) -> ()
  return
}
func.func @tgt(%a: i32) {
  %z = arith.constant 0 : i32
  "test.use"(%z) : (i32) -> ()
  return
}
