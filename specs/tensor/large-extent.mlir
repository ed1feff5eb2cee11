// Extents have no cap: this copy is cut short only beyond 5,000 elements.
// EXPECT: refuted

func.func @src(%a: tensor<?xf32>) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 5000)>()[%n]
  %r = tensor.extract_slice %a[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// Up to that extent it is right.
// EXPECT: proved

func.func @src(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %limit = arith.constant 5000 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %fits = arith.cmpi sle, %n, %limit : index
  cf.assert %fits, "at most 5,000 elements"
  return %a : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = affine.min affine_map<()[n] -> (n, 5000)>()[%n]
  %r = tensor.extract_slice %a[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
