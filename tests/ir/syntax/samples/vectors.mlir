!v = vector<4xf32>
!w = vector<4x2xf32>
!k = vector<4xi1>
!m = memref<?x?xf32>
#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"]
}

func.func @values(%v: !v, %w: !w, %s: vector<[4]xf32>, %f: f32, %i: index, %k: !k) {
  %bits = vector.bitcast %v : !v to vector<8xi16>
  %spread = vector.broadcast %f : f32 to vector<f32>
  %flat = vector.shape_cast %w : !w to vector<8xf32>
  %pair = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : !v to vector<2xf32>
  %put = vector.insert_strided_slice %pair, %v {offsets = [2], strides = [1]} : vector<2xf32> into !v
  %element = vector.extract %w[%i, 1] : f32 from !w
  %only = vector.extract %spread[] : f32 from vector<f32>
  %changed = vector.insert %pair, %w[3] : vector<2xf32> into !w
  %listed = vector.from_elements %f, %element : vector<2xf32>
  %each:2 = vector.to_elements %pair : vector<2xf32>
  %shuffled = vector.shuffle %v, %pair [5, -1, 0] : !v, vector<2xf32>
  %steps = vector.step : vector<4xindex>
  %scale = vector.vscale
  %turned = vector.transpose %w, [1, 0] : !w to vector<2x4xf32>
  %woven = vector.interleave %v, %v : !v -> vector<8xf32>
  %even, %odd = vector.deinterleave %woven : vector<8xf32> -> !v
  %part = vector.scalable.extract %s[0] : !v from vector<[4]xf32>
  %whole = vector.scalable.insert %v, %s[0] : !v into vector<[4]xf32>
  %fma = vector.fma %v, %even, %odd : !v
  %outer = vector.outerproduct %v, %s : !v, vector<[4]xf32>
  %axpy = vector.outerproduct %v, %f, %v {kind = #vector.kind<maxnumf>} : !v, f32
  %dot = vector.contract #dot %v, %v, %f : !v, !v into f32
  %sum = vector.reduction <add>, %v : !v into f32
  %product = vector.reduction <mul>, %v, %f fastmath<reassoc> : !v into f32
  %sums = vector.multi_reduction <minimumf>, %w, %v [1] : !w to !v
  %scan:2 = vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 1} : !w, !v
  %dynamic = vector.create_mask %i : !k
  %static = vector.constant_mask [3, 1] : vector<4x2xi1>
  %masked = vector.mask %k { vector.reduction <add>, %v : !v into f32 } : !k -> f32
  %kept = vector.mask %k, %v { vector.yield %fma : !v } : !k -> !v
  vector.print %v : !v punctuation <comma>
  vector.print str "done"
  vector.print
  return
}

func.func @memory(%m: !m, %t: tensor<?x?xf32>, %v: !v, %k: !k, %k2: vector<2x4xi1>, %f: f32, %i: index,
                  %lanes: vector<4xi32>, %cell: memref<f32>, %row: memref<4xf32>, %nested: memref<?xvector<4xf32>>) {
  %loaded = vector.load %m[%i, %i] : !m, !v
  vector.store %v, %m[%i, %i] {nontemporal = true} : !m, !v
  %some = vector.maskedload %m[%i, %i], %k, %v : !m, !k, !v into !v
  vector.maskedstore %m[%i, %i], %k, %v : !m, !k, !v
  %expanded = vector.expandload %m[%i, %i], %k, %v : !m, !k, !v into !v
  vector.compressstore %m[%i, %i], %k, %v : !m, !k, !v
  %gathered = vector.gather %m[%i, %i] [%lanes], %k, %v : !m, vector<4xi32>, !k, !v into !v
  vector.scatter %m[%i, %i] [%lanes], %k, %v : !m, vector<4xi32>, !k, !v
  %scattered = vector.scatter %t[%i, %i] [%lanes], %k, %v : tensor<?x?xf32>, vector<4xi32>, !k, !v -> tensor<?x?xf32>
  %cast = vector.type_cast %row : memref<4xf32> to memref<vector<4xf32>>
  %read = vector.transfer_read %t[%i, %i], %f : tensor<?x?xf32>, !v
  %turned = vector.transfer_read %m[%i, %i], %f, %k2 {permutation_map = affine_map<(a, b) -> (b, a)>} : !m, !w
  %spread = vector.transfer_read %m[%i, %i], %f, %k {in_bounds = [false, true], permutation_map = affine_map<(a, b) -> (a, 0)>} : !m, !w
  %scalar = vector.transfer_read %cell[], %f : memref<f32>, vector<f32>
  %rows = vector.transfer_read %nested[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %written = vector.transfer_write %v, %t[%i, %i], %k : !v, tensor<?x?xf32>
  vector.mask %k { vector.transfer_write %v, %m[%i, %i] {in_bounds = [true]} : !v, !m } : !k
  return
}
