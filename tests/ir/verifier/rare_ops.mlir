// Ops that the corpus has few of, all of them valid.

module {
  func.func @regions_and_branches(%arg0: memref<8x8xf32>, %arg1: index, %arg2: tensor<8xf32>, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: f32, %arg6: i1, %arg7: vector<4x4xf32>, %arg8: i32) {
    %0 = affine.for %arg9 = 0 to %arg1 step 2 iter_args(%arg10 = %arg5) -> (f32) {
      affine.store %arg10, %arg0[%arg9, %arg9] : memref<8x8xf32>
      affine.yield %arg10 : f32
    }
    %1 = affine.parallel (%arg9, %arg10) = (0, 0) to (min(%arg1, 4), 8) reduce ("addf") -> (f32) {
      affine.yield %arg5 : f32
    }
    affine.if affine_set<(d0) : (d0 >= 0)>(%arg1) {
    }
    %2:2 = affine.delinearize_index %arg1 into (4) : index, index
    %3 = affine.linearize_index disjoint [%arg1, %arg1] by (%arg1, 4) : index
    %4 = vector.mask %arg4 { vector.transfer_read %arg2[%arg1], %arg5 : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %5 = vector.extract %arg7[%arg1, 1] : f32 from vector<4x4xf32>
    %6 = vector.outerproduct %arg3, %arg3 : vector<4xf32>, vector<4xf32>
    %7 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg3, %arg3, %arg5 : vector<4xf32>, vector<4xf32> into f32
    %8 = vector.multi_reduction <add>, %arg7, %arg3 [0] : vector<4x4xf32> to vector<4xf32>
    %9 = vector.constant_mask [2] : vector<4xi1>
    %10 = vector.extract_strided_slice %arg7 {offsets = [1], sizes = [2], strides = [1]} : vector<4x4xf32> to vector<2x4xf32>
    %11 = scf.forall (%arg9) in (%arg1) shared_outs(%arg10 = %arg2) -> (tensor<8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg10[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
      }
    }
    scf.index_switch %arg1 
    case 1 {
      scf.yield
    }
    default {
    }
    %12 = memref.atomic_rmw addf %arg5, %arg0[%arg1, %arg1] : (f32, memref<8x8xf32>) -> f32
    %13 = arith.truncf %arg5 to_nearest_even : f32 to f16
    %14 = index.cmp slt(%arg1, %arg1)
    cf.switch %arg8 : i32, [
      default: ^bb1(%arg1 : index),
      1: ^bb1(%arg1 : index),
      2: ^bb2
    ]
  ^bb1(%15: index):  // 3 preds: ^bb0, ^bb0, ^bb1
    cf.cond_br %arg6, ^bb1(%arg1 : index), ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  }
  memref.global "private" constant @g : memref<2xf32> = dense<1.000000e+00> {alignment = 64 : i64}
  func.func @single_ops(%arg0: memref<8x8xf32>, %arg1: index, %arg2: tensor<8xf32>, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: f32, %arg6: i1, %arg7: vector<4x4xf32>, %arg8: i32, %arg9: memref<8xf32>, %arg10: tensor<1x1xf32>, %arg11: memref<1x1xf32>) {
    %0 = vector.insert %arg3, %arg7 [1] : vector<4xf32> into vector<4x4xf32>
    %1 = vector.insert_strided_slice %arg3, %arg7 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<4x4xf32>
    %2 = vector.shuffle %arg3, %arg3 [0, 7] : vector<4xf32>, vector<4xf32>
    %3 = vector.bitcast %arg3 : vector<4xf32> to vector<8xi16>
    %4 = vector.step : vector<4xindex>
    %5 = vector.from_elements %arg5, %arg5 : vector<2xf32>
    %6:4 = vector.to_elements %arg3 : vector<4xf32>
    %7 = vector.expandload %arg9[%arg1], %arg4, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %8 = vector.transfer_read %arg0[%arg1, %arg1], %arg5, %arg4 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : memref<8x8xf32>, vector<2x4xf32>
    %9 = memref.realloc %arg9(%arg1) : memref<8xf32> to memref<?xf32>
    %assume_align = memref.assume_alignment %arg9, 8 : memref<8xf32>
    %collapsed = tensor.collapse_shape %arg10 [] : tensor<1x1xf32> into tensor<f32>
    %collapse_shape = memref.collapse_shape %arg11 [] : memref<1x1xf32> into memref<f32>
    %10 = tensor.bitcast %arg2 : tensor<8xf32> to tensor<8xi32>
    %sum, %overflow = arith.addui_extended %arg8, %arg8 : i32, i1
    %11 = index.casts %arg8 : i32 to index
    %12 = bufferization.dealloc (%arg9 : memref<8xf32>) if (%arg6) retain (%arg0 : memref<8x8xf32>)
    bufferization.materialize_in_destination %arg2 in writable %arg9 : (tensor<8xf32>, memref<8xf32>) -> ()
    %13 = arith.select %arg4, %arg3, %arg3 : vector<4xi1>, vector<4xf32>
    %14 = arith.addf %arg2, %arg2 : tensor<8xf32>
    %15 = arith.extf %arg2 : tensor<8xf32> to tensor<8xf64>
    %16 = arith.cmpf olt, %arg2, %arg2 : tensor<8xf32>
    %17 = scf.execute_region -> f32 {
      scf.yield %arg5 : f32
    }
    %18 = vector.outerproduct %arg3, %arg5, %arg3 {kind = #vector.kind<add>} : vector<4xf32>, f32
    return
  }
}
