// Taking a descriptor apart and constructing it again is a cast.
// EXPECT: proved

func.func @src(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %r = memref.construct_strided_metadata base: %base, offset: [%offset], sizes: [%size0, %size1], strides: [%stride0, %stride1] : memref<f32> -> memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.cast %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// It is not if the strides change places.
// EXPECT: refuted

func.func @src(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.cast %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %r = memref.construct_strided_metadata base: %base, offset: [%offset], sizes: [%size0, %size1], strides: [%stride1, %stride0] : memref<f32> -> memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// The same holds through reinterpret_cast.
// EXPECT: proved

func.func @src(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%size0, %size1], strides: [%stride0, %stride1]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.cast %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// The base is not the first element, so the offset must be kept.
// EXPECT: refuted

func.func @src(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.cast %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, 1], offset: ?>>
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, 1], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base
      to offset: [%c0], sizes: [%size0, %size1], strides: [%stride0, %stride1]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}
