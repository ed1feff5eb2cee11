func.func @f() -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4 : index
  %init = arith.constant 16777216.0 : f32
  %x = arith.constant 1.0 : f32
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%init) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %unused = arith.negf %a : f32
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %init : f32
}
