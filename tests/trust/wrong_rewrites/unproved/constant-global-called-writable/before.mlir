memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]>
func.func @f(%x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<2xi32>
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %u[%i] : tensor<2xi32>
  return %r : i32
}
