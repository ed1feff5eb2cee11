// A subview moves the offset along the source's strides, and scales those by its steps.
// EXPECT: proved

func.func @src(
    %m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %o0: index, %o1: index, %n0: index, %n1: index,
    %s0: index, %s1: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.subview %m[%o0, %o1] [%n0, %n1] [%s0, %s1]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %o0: index, %o1: index, %n0: index, %n1: index,
    %s0: index, %s1: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, ?], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %new0 = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride0, %s0]
  %new1 = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride1, %s1]
  %start = affine.apply affine_map<()[o, i, x, j, y] -> (o + i * x + j * y)>
      ()[%offset, %o0, %stride0, %o1, %stride1]
  %r = memref.reinterpret_cast %base
      to offset: [%start], sizes: [%n0, %n1], strides: [%new0, %new1]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// The offset does not move along the scaled strides.
// EXPECT: refuted

func.func @src(
    %m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %o0: index, %o1: index, %n0: index, %n1: index,
    %s0: index, %s1: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.subview %m[%o0, %o1] [%n0, %n1] [%s0, %s1]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %o0: index, %o1: index, %n0: index, %n1: index,
    %s0: index, %s1: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x?xf32, strided<[?, ?], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %new0 = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride0, %s0]
  %new1 = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride1, %s1]
  %start = affine.apply affine_map<()[o, i, x, j, y] -> (o + i * x + j * y)>
      ()[%offset, %o0, %new0, %o1, %new1]
  %r = memref.reinterpret_cast %base
      to offset: [%start], sizes: [%n0, %n1], strides: [%new0, %new1]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// In an expanded group, the outer stride is the inner stride times the inner size.
// EXPECT: proved

func.func @src(
    %m: memref<?xf32, strided<[?], offset: ?>>, %rows: index, %columns: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns]
      : memref<?xf32, strided<[?], offset: ?>> into memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?xf32, strided<[?], offset: ?>>, %rows: index, %columns: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %outer = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride, %columns]
  %r = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%rows, %columns], strides: [%outer, %stride]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// It is not the inner stride times the outer size.
// EXPECT: refuted

func.func @src(
    %m: memref<?xf32, strided<[?], offset: ?>>, %rows: index, %columns: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %r = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns]
      : memref<?xf32, strided<[?], offset: ?>> into memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @tgt(
    %m: memref<?xf32, strided<[?], offset: ?>>, %rows: index, %columns: index
) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %outer = affine.apply affine_map<()[x, y] -> (x * y)>()[%stride, %rows]
  %r = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%rows, %columns], strides: [%outer, %stride]
      : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// A collapsed group has the product of the sizes, and the innermost stride.
// EXPECT: proved

func.func @src(
    %m: memref<?x4xf32, strided<[?, ?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.collapse_shape %m [[0, 1]]
      : memref<?x4xf32, strided<[?, ?], offset: ?>> into memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x4xf32, strided<[?, ?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x4xf32, strided<[?, ?], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %size = affine.apply affine_map<()[x, y] -> (x * y)>()[%size0, %size1]
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride1]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// It does not have the outermost stride.
// EXPECT: refuted

func.func @src(
    %m: memref<?x4xf32, strided<[?, ?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.collapse_shape %m [[0, 1]]
      : memref<?x4xf32, strided<[?, ?], offset: ?>> into memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}

func.func @tgt(
    %m: memref<?x4xf32, strided<[?, ?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : memref<?x4xf32, strided<[?, ?], offset: ?>>
      -> memref<f32>, index, index, index, index, index
  %size = affine.apply affine_map<()[x, y] -> (x * y)>()[%size0, %size1]
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride0]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}
