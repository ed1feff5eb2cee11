memref.global "private" constant @g : memref<2xindex> = dense<[5, 7]>
func.func @f() -> index { %g = memref.get_global @g : memref<2xindex>
 %c = arith.constant 1 : index
 %v = memref.load %g[%c] : memref<2xindex>
 return %v : index }
