// reinterpret_cast counts its offset from the base, and discards the operand's own.
// EXPECT: proved

func.func @src(
    %m: memref<?xf32, strided<[?], offset: ?>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n], strides: [%s]
      : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

func.func @tgt(
    %m: memref<?xf32, strided<[?], offset: ?>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %r = memref.reinterpret_cast %base to offset: [%o], sizes: [%n], strides: [%s]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// It does not add the two.
// EXPECT: refuted

func.func @src(
    %m: memref<?xf32, strided<[?], offset: ?>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n], strides: [%s]
      : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

func.func @tgt(
    %m: memref<?xf32, strided<[?], offset: ?>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %sum = affine.apply affine_map<()[x, y] -> (x + y)>()[%offset, %o]
  %r = memref.reinterpret_cast %base to offset: [%sum], sizes: [%n], strides: [%s]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// The two readings agree where the operand's offset is 0.
// EXPECT: proved

func.func @src(
    %m: memref<?xf32, strided<[?]>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n], strides: [%s]
      : memref<?xf32, strided<[?]>> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

func.func @tgt(
    %m: memref<?xf32, strided<[?]>>, %o: index, %n: index, %s: index
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?]>> -> memref<f32>, index, index, index
  %sum = affine.apply affine_map<()[x, y] -> (x + y)>()[%offset, %o]
  %r = memref.reinterpret_cast %base to offset: [%sum], sizes: [%n], strides: [%s]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}
