func.func @f(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = arith.constant 30 : index
  %n = arith.constant 2 : index
  %h = scf.for %i = %c0 to %m step %c1 iter_args(%a = %y) -> f32 {
    %s = arith.addf %a, %x : f32
    scf.yield %s : f32
  }
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%h) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}
