func.func @f(%o: tensor<4xi32>, %p: index, %q: index) -> tensor<4xi32> {
  %t = arith.constant dense<7> : tensor<1xi32>
  %r = scf.forall (%i) in (1) shared_outs(%s = %o) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %s[%p] [1] [1] : tensor<1xi32> into tensor<4xi32>
      tensor.parallel_insert_slice %t into %s[%q] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  %same = arith.cmpi eq, %p, %q : index
  %w = arith.select %same, %o, %r : tensor<4xi32>
  return %w : tensor<4xi32>
}
