// An insertion over the whole destination is its source.
// EXPECT: proved

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %d, %c0 : tensor<?xf32>
  %r = tensor.insert_slice %a into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}

// -----

// Offset 0 and stride 1 are not enough: the destination may be longer.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %r = tensor.insert_slice %a into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}

// -----

// Putting a slice back where it came from changes nothing.
// EXPECT: proved

func.func @src(%d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %e into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %d : tensor<?xf32>
}

// -----

// It does if the strides differ.
// EXPECT: refuted

func.func @src(%d: tensor<?xf32>, %o: index, %n: index, %s: index, %t: index) -> tensor<?xf32> {
  %e = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %e into %d[%o] [%n] [%t] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %o: index, %n: index, %s: index, %t: index) -> tensor<?xf32> {
  return %d : tensor<?xf32>
}

// -----

// Taking out what was just put in gives the source.
// EXPECT: proved

func.func @src(
    %a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index
) -> tensor<?xf32> {
  %i = tensor.insert_slice %a into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.extract_slice %i[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index
) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}

// -----

// It does not at another offset.
// EXPECT: refuted

func.func @src(
    %a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index, %p: index
) -> tensor<?xf32> {
  %i = tensor.insert_slice %a into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.extract_slice %i[%p] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index, %p: index
) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}

// -----

// A second insertion into the same window hides the first.
// EXPECT: proved

func.func @src(
    %a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index
) -> tensor<?xf32> {
  %i = tensor.insert_slice %a into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %i[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index
) -> tensor<?xf32> {
  %r = tensor.insert_slice %b into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// A shorter one does not.
// EXPECT: refuted

func.func @src(
    %a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index,
    %m: index
) -> tensor<?xf32> {
  %i = tensor.insert_slice %a into %d[%o] [%m] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %i[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(
    %a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index,
    %m: index
) -> tensor<?xf32> {
  %r = tensor.insert_slice %b into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
