func.func private @loosen(%p: memref<1xi32>) -> memref<1xi32, strided<[?]>> {
  %q = memref.cast %p : memref<1xi32> to memref<1xi32, strided<[?]>>
  return %q : memref<1xi32, strided<[?]>>
}
func.func @f(%a: memref<1xi32, strided<[?]>>) -> index {
  %p = memref.cast %a : memref<1xi32, strided<[?]>> to memref<1xi32>
  %q = func.call @loosen(%p) : (memref<1xi32>) -> memref<1xi32, strided<[?]>>
  %b, %o, %n, %s = memref.extract_strided_metadata %q : memref<1xi32, strided<[?]>> -> memref<i32>, index, index, index
  return %s : index
}
