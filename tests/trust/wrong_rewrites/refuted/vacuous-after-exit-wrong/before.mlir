func.func private @exit(i32)
func.func @f(%x: i32) {
  %no = arith.constant false
  %y = arith.andi %x, %x : i32
  func.call @exit(%y) : (i32) -> ()
  cf.assert %no, "not reached"
  return
}
