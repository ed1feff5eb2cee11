func.func @f(%flags: tensor<100xi1>, %x: tensor<100xf32>, %y: f32) -> tensor<100xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %out = tensor.generate {
  ^bb0(%k: index):
    %v = tensor.extract %x[%k] : tensor<100xf32>
    %own = tensor.extract %flags[%k] : tensor<100xi1>
    %first = tensor.extract %flags[%c0] : tensor<100xi1>
    %either = arith.ori %own, %first : i1
    %t = scf.if %either -> f32 {
     %u = scf.if %own -> f32 {
      %r = scf.parallel (%i) = (%c0) to (%c32) step (%c1) init(%y) -> f32 {
        scf.reduce(%v : f32) {
        ^bb0(%a: f32, %b: f32):
          %s = arith.addf %a, %b : f32
          scf.reduce.return %s : f32
        }
      }
      scf.yield %r : f32
     } else {
      %r = scf.for %i = %c0 to %c32 step %c1 iter_args(%a = %y) -> f32 {
        %s = arith.addf %a, %v : f32
        scf.yield %s : f32
      }
      scf.yield %r : f32
     }
     scf.yield %u : f32
    } else {
      scf.yield %y : f32
    }
    tensor.yield %t : f32
  } : tensor<100xf32>
  return %out : tensor<100xf32>
}
