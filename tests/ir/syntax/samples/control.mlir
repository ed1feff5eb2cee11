func.func @scf(%i: index, %n: i32, %f: f32, %c: i1, %t: tensor<?xf32>) {
  scf.for %k = %i to %i step %i {}
  %carried:2 = scf.for unsigned %k = %n to %n step %n iter_args(%a = %f, %b = %c) -> (f32, i1) : i32 {
    scf.yield %a, %b : f32, i1
  } {note}
  scf.if %c {}
  scf.if %c {} else {} {note}
  %either = scf.if %c -> f32 { scf.yield %f : f32 } else { scf.yield %carried#0 : f32 }
  %last = scf.while (%a = %f) : (f32) -> i32 {
    scf.condition(%c) %n : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %f : f32
  } attributes {note}
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  %inner = scf.execute_region -> f32 no_inline {
    cf.br ^end
  ^end:
    scf.yield %f : f32
  }
  %picked:2 = scf.index_switch %i {note} -> f32, i1
  case -2 { scf.yield %f, %c : f32, i1 }
  default { scf.yield %inner, %c : f32, i1 }
  scf.index_switch %i case 1 { scf.yield } default {}
  scf.forall (%x, %y) in (%i, 4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  %tiled = scf.forall (%x) = (1) to (%i) step (%i) shared_outs(%out = %t) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[%x] [%i] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  scf.parallel (%x, %y) = (%i, %i) to (%i, %i) step (%i, %i) {}
  %reduced:2 = scf.parallel (%x) = (%i) to (%i) step (%i) init (%f, %n) -> (f32, i32) {
    scf.reduce(%f, %n : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  return
}

func.func @cf(%i: index, %n: i8, %c: i1) -> index {
  cf.assert %c, "größer als // null"
  cf.br ^defines
^uses(%a: index):
  cf.cond_br %c weights([1, 2]), ^uses(%later : index), ^default
^default:
  cf.switch %n : i8, [default: ^end(%i : index)]
^end(%b: index):
  return %b : index
^defines:
  %later = index.add %i, %i
  cf.switch %n : i8, [default: ^default, -1: ^uses(%later : index), 7: ^default]
}

func.func @affine(%m: memref<?x8xf32>, %i: index, %j: index, %f: f32) {
  %applied = affine.apply affine_map<(d)[s] -> (d * 2 + s)>(%i)[%j] {note}
  %least = affine.min affine_map<()[s] -> (s, 4)>()[%j]
  %most = affine.max affine_map<(d) -> (d, 4)>(%j)
  affine.for %k = -1 to %i {}
  %sum = affine.for %k = max affine_map<(d) -> (d, 0)>(%i) to min affine_map<()[s] -> (s, 9)>()[%j] step 2 iter_args(%a = %f) -> f32 {
    %loaded = affine.load %m[%k + symbol(%i), %k mod 8] : memref<?x8xf32>
    affine.store %loaded, %m[0, %j - 1] {note} : memref<?x8xf32>
    %lanes = affine.vector_load %m[%k, 0] : memref<?x8xf32>, vector<4xf32>
    affine.vector_store %lanes, %m[%k, 4] : memref<?x8xf32>, vector<4xf32>
    affine.prefetch %m[%k, 0], read, locality<0>, data : memref<?x8xf32>
    affine.yield %loaded : f32
  }
  affine.if affine_set<(d) : ()>(%i) {}
  %either = affine.if affine_set<(d)[s] : (d >= s, 5 <= d, d == 2)>(%i)[%j] -> f32 {
    affine.yield %f : f32
  } else {
    affine.yield %sum : f32
  }
  affine.parallel (%x) = (0) to (4) {}
  %total = affine.parallel (%x, %y) = (max(0, %i), 0) to (min(symbol(%j), 10), %i) step (2, 1) reduce ("mulf") -> f32 {
    affine.yield %f : f32
  }
  %parts:3 = affine.delinearize_index %i into (4, %j) : index, index, index
  %apart = affine.linearize_index disjoint [%i, %j] by (4) : index
  %joined = affine.linearize_index [%i, %j] by (%j, 4) : index
  return
}
