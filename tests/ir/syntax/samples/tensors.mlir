func.func @tensor(%t: tensor<?x8xf32>, %i: index, %f: f32, %at: tensor<3x1xindex>, %shape: tensor<1xindex>) {
  %cast = tensor.cast %t : tensor<?x8xf32> to tensor<*xf32>
  %bits = tensor.bitcast %t : tensor<?x8xf32> to tensor<?x8xi32>
  %dim = tensor.dim {note} %t, %i : tensor<?x8xf32>
  %rank = tensor.rank %cast : tensor<*xf32>
  %flat = tensor.reshape %t(%shape) : (tensor<?x8xf32>, tensor<1xindex>) -> tensor<?xf32>
  %merged = tensor.collapse_shape %t [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<?x2xf32>
  %joined = tensor.concat dim(1) %t, %t : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x16xf32>
  %empty = tensor.empty(%i) : tensor<?xf32>
  %element = tensor.extract %t[%i, %dim] : tensor<?x8xf32>
  %changed = tensor.insert %f into %t[%i, %dim] : tensor<?x8xf32>
  %slice = tensor.extract_slice %t[%i, 7] [1, %dim] [1, -1] : tensor<?x8xf32> to tensor<?xf32>
  %back = tensor.insert_slice %slice into %t[0, %i] [%dim, 1] [%rank, 1] : tensor<?xf32> into tensor<?x8xf32>
  %listed = tensor.from_elements %f, %element : tensor<2xf32>
  %nothing = tensor.from_elements : tensor<0xf32>
  %scalar = tensor.splat %f : tensor<f32>
  %same = tensor.extract_slice %scalar[] [] [] : tensor<f32> to tensor<f32>
  %spread = tensor.splat %f[%i] : tensor<?xf32>
  %made = tensor.generate %i {
  ^bb0(%n: index):
    tensor.yield %n : index
  } : tensor<?xindex>
  %padded = tensor.pad %t nofold low[%i, 1] high[0, 2] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } {note} : tensor<?x8xf32> to tensor<?x11xf32>
  %rows = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<?x8xf32>, tensor<3x1xindex>) -> tensor<3x8xf32>
  %put = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique : (tensor<3x8xf32>, tensor<?x8xf32>, tensor<3x1xindex>) -> tensor<?x8xf32>
  return
}

func.func @bufferization(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %c: i1) {
  %fresh = bufferization.alloc_tensor(%i) size_hint=%i {memory_space = 1} : tensor<?xf32>
  %copied = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %placed = bufferization.materialize_in_destination %t in %fresh : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %value = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %buffer = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?]>>
  %owned:2 = bufferization.dealloc (%m : memref<?xf32>) if (%c) retain (%clone, %m : memref<?xf32>, memref<?xf32>)
  bufferization.dealloc (%m, %clone : memref<?xf32>, memref<?xf32>) if (%c, %owned#1)
  bufferization.dealloc_tensor %fresh : tensor<?xf32>
  bufferization.dealloc
  return
}
