memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 64}
memref.global @scratch : memref<2xf32> = uninitialized
memref.global "private" @"left out" : memref<2xf32> = dense_resource<__elided__>
memref.global @external : memref<i8>

func.func @memref(%m: memref<?x8xf32>, %i: index, %f: f32, %bytes: memref<64xi8>, %shape: memref<1xindex>) {
  %heap = memref.alloc(%i) {alignment = 16} : memref<?xf32>
  %stack = memref.alloca()[%i] : memref<4xf32, strided<[?]>>
  %grown = memref.realloc %heap(%i) : memref<?xf32> to memref<?xf32>
  %fixed = memref.realloc %grown {alignment = 8} : memref<?xf32> to memref<4xf32>
  memref.copy %heap, %fixed : memref<?xf32> to memref<4xf32>
  memref.dealloc %fixed : memref<4xf32>
  %loaded = memref.load %m[%i, %i] {nontemporal = false} : memref<?x8xf32>
  memref.store %f, %m[%i, %i] {nontemporal = true} : memref<?x8xf32>
  %cast = memref.cast %m : memref<?x8xf32> to memref<*xf32>
  %moved = memref.memory_space_cast %m : memref<?x8xf32> to memref<?x8xf32, 3>
  %dim = memref.dim %m, %i : memref<?x8xf32>
  %rank = memref.rank %cast : memref<*xf32>
  %flat = memref.reshape %m(%shape) : (memref<?x8xf32>, memref<1xindex>) -> memref<?xf32>
  %merged = memref.collapse_shape %m [[0, 1]] : memref<?x8xf32> into memref<?xf32>
  %split = memref.expand_shape %flat [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %window = memref.subview %m[%i, 0] [1, %dim] [1, 2] : memref<?x8xf32> to memref<?xf32, strided<[2], offset: ?>>
  %typed = memref.view %bytes[%i][%dim] : memref<64xi8> to memref<?xf32>
  %turned = memref.transpose %m (i, j) -> (j, i) {note} : memref<?x8xf32> to memref<8x?xf32, strided<[1, 8]>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x8xf32> -> memref<f32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#1], strides: [1] : memref<f32> to memref<?xf32, strided<[1], offset: ?>>
  %address = memref.extract_aligned_pointer_as_index %m : memref<?x8xf32> -> index
  %global = memref.get_global @table : memref<2xf32>
  %aligned = memref.assume_alignment %m, 16 : memref<?x8xf32>
  %apart:2 = memref.distinct_objects %m, %heap : memref<?x8xf32>, memref<?xf32>
  %old = memref.atomic_rmw maxnumf %f, %heap[%i] : (f32, memref<?xf32>) -> f32
  %older = memref.generic_atomic_rmw %heap[%i] : memref<?xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %current : f32
  }
  memref.prefetch %m[%i, %i], write, locality<3>, instr : memref<?x8xf32>
  memref.alloca_scope {}
  %scoped = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %f : f32
  }
  return
}

func.func @wait(%tag: memref<1xi32>, %i: index) {
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @dma(%slow: memref<8x8xf32>, %fast: memref<16xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  memref.dma_start %slow[%i, %i], %fast[%i], %n, %tag[%i] : memref<8x8xf32>, memref<16xf32, 1>, memref<1xi32>
  memref.dma_start %fast[%i], %slow[%i, %n], %n, %tag[%i], %i, %n : memref<16xf32, 1>, memref<8x8xf32>, memref<1xi32>
  affine.dma_start %slow[%i + 1, symbol(%n)], %fast[0], %tag[%i], %n, %i, %n : memref<8x8xf32>, memref<16xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[%i], %n : memref<1xi32>
  return
}
