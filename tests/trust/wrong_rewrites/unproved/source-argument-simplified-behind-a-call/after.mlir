func.func private @e(index)
func.func @f(%n: index, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ok = arith.cmpi sge, %n, %c0 : index
  %o = memref.alloc() : memref<2xindex>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%o : memref<2xindex>) {
  ^bb0(%u: index):
    %i = linalg.index 0 : index
    %d = arith.floordivsi %n, %c2 : index
    %x = arith.muli %i, %d : index
    func.call @e(%x) : (index) -> ()
    linalg.yield %i : index
  }
  %s = arith.muli %y, %y : i32
  %r = arith.muli %s, %s : i32
  return %r : i32
}
