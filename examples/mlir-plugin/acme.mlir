// Meanings for ops of an out-of-tree dialect. Load them with `--plugin`.

func.func @leaky_relu(%t: tensor<?xf32>, %alpha: f32 {mlir_prove.attribute = "alpha"})
    -> tensor<?xf32> attributes {mlir_prove.op = "acme.leaky_relu"} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %r = tensor.generate %n {
  ^bb0(%i: index):
    %x = tensor.extract %t[%i] : tensor<?xf32>
    %positive = arith.cmpf ogt, %x, %zero : f32
    %scaled = arith.mulf %x, %alpha : f32
    %y = arith.select %positive, %x, %scaled : f32
    tensor.yield %y : f32
  } : tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @row_sum(%t: tensor<?x?xf32>) -> tensor<?xf32>
    attributes {mlir_prove.op = "acme.row_sum"} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %zeros = tensor.splat %zero[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>)
      dimensions = [1]
  return %r : tensor<?xf32>
}

// A function with no body makes the op an effect: a call of that function.
func.func private @use(i32) attributes {mlir_prove.op = "test.use"}
