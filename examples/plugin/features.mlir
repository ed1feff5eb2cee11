// A float attribute.
// OPTIONS: --plugin acme.py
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
// OPTIONS: --plugin acme.py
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
// OPTIONS: --plugin acme.py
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
// OPTIONS: --plugin acme.py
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

// An array attribute.
// OPTIONS: --plugin acme.py
func.func @src(%t: tensor<3xf32>) -> tensor<3xf32> {
  %r = "acme.weigh"(%t) {weights = array<f32: 0.5, 2.0, 3.0>} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
func.func @tgt(%t: tensor<3xf32>) -> tensor<3xf32> {
  %w = arith.constant dense<[0.5, 2.0, 3.0]> : tensor<3xf32>
  %r = arith.mulf %t, %w : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// The lowering has the weights in another order.
// OPTIONS: --plugin acme.py
// EXPECT: refuted
func.func @src(%t: tensor<3xf32>) -> tensor<3xf32> {
  %r = "acme.weigh"(%t) {weights = array<f32: 0.5, 2.0, 3.0>} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
func.func @tgt(%t: tensor<3xf32>) -> tensor<3xf32> {
  %w = arith.constant dense<[0.5, 3.0, 2.0]> : tensor<3xf32>
  %r = arith.mulf %t, %w : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// One element of a memref.
// OPTIONS: --plugin acme.py
func.func @src(%x: i32, %m: memref<?xi32>, %i: index) -> i32 {
  %old = "acme.exchange"(%x, %m, %i) : (i32, memref<?xi32>, index) -> i32
  return %old : i32
}
func.func @tgt(%x: i32, %m: memref<?xi32>, %i: index) -> i32 {
  %old = memref.load %m[%i] : memref<?xi32>
  memref.store %x, %m[%i] : memref<?xi32>
  return %old : i32
}

// -----

// The lowering stores before it loads.
// OPTIONS: --plugin acme.py
// EXPECT: refuted
func.func @src(%x: i32, %m: memref<?xi32>, %i: index) -> i32 {
  %old = "acme.exchange"(%x, %m, %i) : (i32, memref<?xi32>, index) -> i32
  return %old : i32
}
func.func @tgt(%x: i32, %m: memref<?xi32>, %i: index) -> i32 {
  memref.store %x, %m[%i] : memref<?xi32>
  %old = memref.load %m[%i] : memref<?xi32>
  return %old : i32
}

// -----

// A whole memref: two reversals cancel.
// OPTIONS: --plugin acme.py
func.func @src(%m: memref<?xi32>) {
  "acme.reverse"(%m) : (memref<?xi32>) -> ()
  "acme.reverse"(%m) : (memref<?xi32>) -> ()
  return
}
func.func @tgt(%m: memref<?xi32>) {
  return
}

// -----

// One reversal does not.
// OPTIONS: --plugin acme.py
// EXPECT: refuted
func.func @src(%m: memref<?xi32>) {
  "acme.reverse"(%m) : (memref<?xi32>) -> ()
  return
}
func.func @tgt(%m: memref<?xi32>) {
  return
}

// -----

// An effect may get its operand in another way.
// OPTIONS: --plugin acme.py
func.func @src(%a: i32) {
  %zero = arith.constant 0 : i32
  %b = arith.addi %a, %zero : i32
  "test.use"(%b) : (i32) -> ()
  return
}
func.func @tgt(%a: i32) {
  "test.use"(%a) : (i32) -> ()
  return
}

// -----

// An effect sees its operand.
// OPTIONS: --plugin acme.py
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
