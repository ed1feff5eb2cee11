// The arguments may overlap. A direct copy then reads what it has just written.
// EXPECT: refuted

func.func @src(
    %a: memref<?xf32, strided<[1], offset: ?>>, %b: memref<?xf32, strided<[1], offset: ?>>
) {
  linalg.copy ins(%a : memref<?xf32, strided<[1], offset: ?>>) outs(%b
      : memref<?xf32, strided<[1], offset: ?>>)
  return
}

func.func @tgt(
    %a: memref<?xf32, strided<[1], offset: ?>>, %b: memref<?xf32, strided<[1], offset: ?>>
) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.copy ins(%a : memref<?xf32, strided<[1], offset: ?>>) outs(%t : memref<?xf32>)
  linalg.copy ins(%t : memref<?xf32>) outs(%b : memref<?xf32, strided<[1], offset: ?>>)
  memref.dealloc %t : memref<?xf32>
  return
}

// -----

// If they do not, the temporary makes no difference.
// OPTIONS: --assume no-alias
// EXPECT: proved

func.func @src(
    %a: memref<?xf32, strided<[1], offset: ?>>, %b: memref<?xf32, strided<[1], offset: ?>>
) {
  linalg.copy ins(%a : memref<?xf32, strided<[1], offset: ?>>) outs(%b
      : memref<?xf32, strided<[1], offset: ?>>)
  return
}

func.func @tgt(
    %a: memref<?xf32, strided<[1], offset: ?>>, %b: memref<?xf32, strided<[1], offset: ?>>
) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.copy ins(%a : memref<?xf32, strided<[1], offset: ?>>) outs(%t : memref<?xf32>)
  linalg.copy ins(%t : memref<?xf32>) outs(%b : memref<?xf32, strided<[1], offset: ?>>)
  memref.dealloc %t : memref<?xf32>
  return
}
