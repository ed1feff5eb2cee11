// A concat is an empty tensor and one insertion for each input.
// EXPECT: proved

func.func @src(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(1) %a, %b, %c
      : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %na = tensor.dim %a, %c1 : tensor<?x?xf32>
  %nb = tensor.dim %b, %c1 : tensor<?x?xf32>
  %nc = tensor.dim %c, %c1 : tensor<?x?xf32>
  %nab = affine.apply affine_map<()[x, y] -> (x + y)>()[%na, %nb]
  %all = affine.apply affine_map<()[x, y] -> (x + y)>()[%nab, %nc]
  %e = tensor.empty(%rows, %all) : tensor<?x?xf32>
  %0 = tensor.insert_slice %a into %e[0, 0] [%rows, %na] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  %1 = tensor.insert_slice %b into %0[0, %na] [%rows, %nb] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  %2 = tensor.insert_slice %c into %1[0, %nab] [%rows, %nc] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// -----

// The offsets must add up: here the third input starts at the length of the second.
// EXPECT: refuted

func.func @src(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(1) %a, %b, %c
      : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %na = tensor.dim %a, %c1 : tensor<?x?xf32>
  %nb = tensor.dim %b, %c1 : tensor<?x?xf32>
  %nc = tensor.dim %c, %c1 : tensor<?x?xf32>
  %nab = affine.apply affine_map<()[x, y] -> (x + y)>()[%na, %nb]
  %all = affine.apply affine_map<()[x, y] -> (x + y)>()[%nab, %nc]
  %e = tensor.empty(%rows, %all) : tensor<?x?xf32>
  %0 = tensor.insert_slice %a into %e[0, 0] [%rows, %na] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  %1 = tensor.insert_slice %b into %0[0, %na] [%rows, %nb] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  %2 = tensor.insert_slice %c into %1[0, %nb] [%rows, %nc] [1, 1]
      : tensor<?x?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}
