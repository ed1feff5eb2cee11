func.func @f(%s: tensor<?x?x?x?x?xi8>, %t: tensor<?x?x?x?x?xi8>) -> (tensor<i8>, i1) {
  %ku = arith.constant dense<0> : tensor<i8>
  %u = linalg.generic {indexing_maps = [affine_map<(a,b,c,d,e)->(a,b,c,d,e)>, affine_map<(a,b,c,d,e)->()>], iterator_types = ["reduction","reduction","reduction","reduction","reduction"]} ins(%s : tensor<?x?x?x?x?xi8>) outs(%ku : tensor<i8>) {
    ^bb0(%x: i8, %acc: i8):
      %y = arith.maxsi %acc, %x : i8
      linalg.yield %y : i8
  } -> tensor<i8>
  %km = arith.constant dense<0> : tensor<i8>
  %m = linalg.generic {indexing_maps = [affine_map<(a,b,c,d,e)->(a,b,c,d,e)>, affine_map<(a,b,c,d,e)->()>], iterator_types = ["reduction","reduction","reduction","reduction","reduction"]} ins(%t : tensor<?x?x?x?x?xi8>) outs(%km : tensor<i8>) {
    ^bb0(%x: i8, %acc: i8):
      %y = arith.maxsi %acc, %x : i8
      linalg.yield %y : i8
  } -> tensor<i8>
  %e = tensor.extract %m[] : tensor<i8>
  %d = arith.addi %e, %e : i8
  %l = arith.cmpi slt, %d, %e : i8
  return %u, %l : tensor<i8>, i1
}
