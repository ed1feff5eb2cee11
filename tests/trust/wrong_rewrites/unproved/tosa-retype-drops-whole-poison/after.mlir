func.func @f(%a: tensor<?x?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d = tensor.dim %a, %c0 : tensor<?x?xi32>
  %odd = arith.ori %d, %c1 : index
  %one = arith.minui %odd, %c1 : index
  %none = tensor.empty(%one, %c0) : tensor<?x?xi32>
  %w = tensor.dim %a, %c1 : tensor<?x?xi32>
  %k = arith.constant 777 : index
  %rare = arith.cmpi eq, %w, %k : index
  %in = arith.select %rare, %a, %none : tensor<?x?xi32>
  %bad = linalg.transpose ins(%in : tensor<?x?xi32>) outs(%none : tensor<?x?xi32>) permutation = [0, 1]
  %t = arith.constant dense<true> : tensor<i1>
  %r = "tosa.cond_if"(%t, %bad) ({
  ^bb0(%x: tensor<1x?xi32>):
    %y = tensor.cast %x : tensor<1x?xi32> to tensor<?x?xi32>
    tosa.yield %y : tensor<?x?xi32>
  }, {
  ^bb0(%x: tensor<1x?xi32>):
    %y = tensor.cast %x : tensor<1x?xi32> to tensor<?x?xi32>
    tosa.yield %y : tensor<?x?xi32>
  }) : (tensor<i1>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %e = tensor.dim %r, %c1 : tensor<?x?xi32>
  return %e : index
}
