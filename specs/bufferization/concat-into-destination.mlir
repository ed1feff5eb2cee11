// A concat into a destination is one subview and one copy for each input.
// OPTIONS: --check destinations
// EXPECT: proved

func.func @src(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %c in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: memref<?xf32>, %b: memref<?xf32>, %d: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %na = memref.dim %a, %c0 : memref<?xf32>
  %nb = memref.dim %b, %c0 : memref<?xf32>
  %left = memref.subview %d[0] [%na] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  memref.copy %a, %left : memref<?xf32> to memref<?xf32, strided<[1]>>
  %right = memref.subview %d[%na] [%nb] [1]
      : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  memref.copy %b, %right : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %d : memref<?xf32>
}

// -----

// The second input starts at the length of the first, not at its own.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %c in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: memref<?xf32>, %b: memref<?xf32>, %d: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %na = memref.dim %a, %c0 : memref<?xf32>
  %nb = memref.dim %b, %c0 : memref<?xf32>
  %left = memref.subview %d[0] [%na] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  memref.copy %a, %left : memref<?xf32> to memref<?xf32, strided<[1]>>
  %right = memref.subview %d[%nb] [%nb] [1]
      : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  memref.copy %b, %right : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %d : memref<?xf32>
}
