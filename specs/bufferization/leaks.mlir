// Dropping a dealloc changes no value,
// EXPECT: proved

func.func @src(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  memref.dealloc %t : memref<?xf32>
  return %v : f32
}

func.func @tgt(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  return %v : f32
}

// -----

// but it leaks.
// OPTIONS: --check leaks
// EXPECT: refuted

func.func @src(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  memref.dealloc %t : memref<?xf32>
  return %v : f32
}

func.func @tgt(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  return %v : f32
}

// -----

// Adding one is fine.
// OPTIONS: --check leaks
// EXPECT: proved

func.func @src(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  return %v : f32
}

func.func @tgt(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  memref.dealloc %t : memref<?xf32>
  return %v : f32
}

// -----

// A leak on one path is enough.
// OPTIONS: --check leaks
// EXPECT: refuted

func.func @src(%x: f32, %n: index, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  scf.if %c {
    memref.dealloc %t : memref<?xf32>
  } else {
    memref.dealloc %t : memref<?xf32>
  }
  return %v : f32
}

func.func @tgt(%x: f32, %n: index, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  %v = memref.load %t[%c0] : memref<?xf32>
  scf.if %c {
    memref.dealloc %t : memref<?xf32>
  }
  return %v : f32
}

// -----

// A buffer that is returned is the caller's to free.
// OPTIONS: --check leaks
// EXPECT: proved

func.func @src(%x: f32, %n: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %n: index) -> memref<?xf32> {
  %r = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%r : memref<?xf32>)
  return %r : memref<?xf32>
}
