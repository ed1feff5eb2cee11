// A materialization becomes a copy into its destination, in any layout.
// OPTIONS: --check destinations
// EXPECT: proved

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = bufferization.materialize_in_destination %a in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: memref<?xf32, strided<[?], offset: ?>>, %d: memref<?xf32, strided<[?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  memref.copy %a, %d
      : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %d : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// Without the copy, the destination keeps its old contents.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = bufferization.materialize_in_destination %a in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: memref<?xf32, strided<[?], offset: ?>>, %d: memref<?xf32, strided<[?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  return %d : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// Returning the source gives the right value in the wrong buffer.
// OPTIONS: --check destinations
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = bufferization.materialize_in_destination %a in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: memref<?xf32, strided<[?], offset: ?>>, %d: memref<?xf32, strided<[?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  return %a : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// Into a memref, the copy is the whole effect.
// EXPECT: proved

func.func @src(%a: tensor<?xf32>, %d: memref<?xf32, strided<[?], offset: ?>>) {
  bufferization.materialize_in_destination %a in writable %d
      : (tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>) -> ()
  return
}

func.func @tgt(
    %a: memref<?xf32, strided<[?], offset: ?>>, %d: memref<?xf32, strided<[?], offset: ?>>
) {
  memref.copy %a, %d
      : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return
}

// -----

// Dropping it leaves the memref as it was.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %d: memref<?xf32, strided<[?], offset: ?>>) {
  bufferization.materialize_in_destination %a in writable %d
      : (tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>) -> ()
  return
}

func.func @tgt(
    %a: memref<?xf32, strided<[?], offset: ?>>, %d: memref<?xf32, strided<[?], offset: ?>>
) {
  return
}
