func.func @f(%flags: tensor<100xi1>, %x: tensor<100xi8>, %y: i8) -> tensor<100xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %out = tensor.generate {
  ^bb0(%k: index):
    %v = tensor.extract %x[%k] : tensor<100xi8>
    %own = tensor.extract %flags[%k] : tensor<100xi1>
    %first = tensor.extract %flags[%c0] : tensor<100xi1>
    %either = arith.ori %own, %first : i1
    %t = scf.if %either -> i8 {
     %u = scf.if %either -> i8 {
      %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init(%y) -> i8 {
        scf.reduce(%v : i8) {
        ^bb0(%a: i8, %b: i8):
          %s = arith.subi %a, %b : i8
          scf.reduce.return %s : i8
        }
      }
      scf.yield %r : i8
     } else {
      %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %y) -> i8 {
        %s = arith.subi %a, %v : i8
        scf.yield %s : i8
      }
      scf.yield %r : i8
     }
     scf.yield %u : i8
    } else {
      scf.yield %y : i8
    }
    tensor.yield %t : i8
  } : tensor<100xi8>
  return %out : tensor<100xi8>
}
