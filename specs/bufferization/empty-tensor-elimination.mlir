// A value that is inserted can be computed in that slice of the destination.
// EXPECT: proved

func.func @src(%d: tensor<?xf32>, %x: f32, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %x: f32, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The slice must have the sizes of the insertion, not those of the destination.
// EXPECT: refuted

func.func @src(%d: tensor<?xf32>, %x: f32, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %x: f32, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %f = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// A value that is materialized can be computed in the destination itself.
// OPTIONS: --check destinations
// EXPECT: proved

func.func @src(%d: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %f in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %f = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %f in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// Only an empty tensor may be replaced: these zeros are read.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty(%n) : tensor<?xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %f = linalg.add ins(%a, %z : tensor<?xf32>, tensor<?xf32>) outs(%z
      : tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %f in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %f = linalg.add ins(%a, %d : tensor<?xf32>, tensor<?xf32>) outs(%d
      : tensor<?xf32>) -> tensor<?xf32>
  %r = bufferization.materialize_in_destination %f in %d
      : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The slice needs an offset that is computed later, so that computation moves up.
// EXPECT: proved

func.func @src(%d: tensor<?xf32>, %x: f32, %i: index, %n: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %o = arith.muli %i, %n : index
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %x: f32, %i: index, %n: index) -> tensor<?xf32> {
  %o = arith.muli %i, %n : index
  %e = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// If it stays where it was, the slice uses it before it is defined.
// EXPECT: invalid

func.func @src(%d: tensor<?xf32>, %x: f32, %i: index, %n: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %o = arith.muli %i, %n : index
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %x: f32, %i: index, %n: index) -> tensor<?xf32> {
  %e = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %o = arith.muli %i, %n : index
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The offset is a load. It may move up together with the store that it reads.
// EXPECT: proved

func.func @src(
    %d: tensor<?xf32>, %cursor: memref<index>, %x: f32, %next: index, %n: index
) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  memref.store %next, %cursor[] : memref<index>
  %o = memref.load %cursor[] : memref<index>
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %d: tensor<?xf32>, %cursor: memref<index>, %x: f32, %next: index, %n: index
) -> tensor<?xf32> {
  memref.store %next, %cursor[] : memref<index>
  %o = memref.load %cursor[] : memref<index>
  %e = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// It may not move across that store.
// EXPECT: refuted

func.func @src(
    %d: tensor<?xf32>, %cursor: memref<index>, %x: f32, %next: index, %n: index
) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  memref.store %next, %cursor[] : memref<index>
  %o = memref.load %cursor[] : memref<index>
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %d: tensor<?xf32>, %cursor: memref<index>, %x: f32, %next: index, %n: index
) -> tensor<?xf32> {
  %o = memref.load %cursor[] : memref<index>
  %e = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  memref.store %next, %cursor[] : memref<index>
  %r = tensor.insert_slice %f into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
