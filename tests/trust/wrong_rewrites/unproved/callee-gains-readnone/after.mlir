func.func private @put(%x: i32) attributes {llvm.readnone, will_return, no_unwind} {
  vector.print %x : i32
  return
}
func.func @f(%a: i32) -> i32 {
  func.call @put(%a) : (i32) -> ()
  return %a : i32
}
