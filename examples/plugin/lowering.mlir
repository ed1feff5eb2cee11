// A rotation is the tail of a tensor, followed by its head.
// OPTIONS: --plugin acme.py
// EXPECT: proved

func.func @src(%t: tensor<?xi32>, %k: index) -> tensor<?xi32> {
  %r = "acme.rotate"(%t, %k) : (tensor<?xi32>, index) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %k: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %cut = arith.subi %n, %k : index
  %head = tensor.extract_slice %t[0] [%cut] [1] : tensor<?xi32> to tensor<?xi32>
  %tail = tensor.extract_slice %t[%cut] [%k] [1] : tensor<?xi32> to tensor<?xi32>
  %r = tensor.concat dim(0) %tail, %head : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// Cutting after %k elements rotates the other way.
// OPTIONS: --plugin acme.py
// EXPECT: refuted

func.func @src(%t: tensor<?xi32>, %k: index) -> tensor<?xi32> {
  %r = "acme.rotate"(%t, %k) : (tensor<?xi32>, index) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %k: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %rest = arith.subi %n, %k : index
  %head = tensor.extract_slice %t[0] [%k] [1] : tensor<?xi32> to tensor<?xi32>
  %tail = tensor.extract_slice %t[%k] [%rest] [1] : tensor<?xi32> to tensor<?xi32>
  %r = tensor.concat dim(0) %tail, %head : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// A ReLU is a signed maximum with zero.
// OPTIONS: --plugin acme.py
// EXPECT: proved

func.func @src(%t: tensor<4xi32>) -> tensor<4xi32> {
  %r = "acme.relu"(%t) : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @tgt(%t: tensor<4xi32>) -> tensor<4xi32> {
  %zero = arith.constant dense<0> : tensor<4xi32>
  %r = arith.maxsi %t, %zero : tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// An unsigned maximum keeps the negative numbers.
// OPTIONS: --plugin acme.py
// EXPECT: refuted

func.func @src(%t: tensor<4xi32>) -> tensor<4xi32> {
  %r = "acme.relu"(%t) : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @tgt(%t: tensor<4xi32>) -> tensor<4xi32> {
  %zero = arith.constant dense<0> : tensor<4xi32>
  %r = arith.maxui %t, %zero : tensor<4xi32>
  return %r : tensor<4xi32>
}
