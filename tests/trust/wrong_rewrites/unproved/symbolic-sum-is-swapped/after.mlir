func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = affine.if affine_set<(d0)[s0] : (((s0 floordiv 4) * 4 - 1) + d0 >= 0)>(%a)[%a] -> index {
    affine.yield %c1 : index
  } else {
    affine.yield %c0 : index
  }
  return %r : index
}
