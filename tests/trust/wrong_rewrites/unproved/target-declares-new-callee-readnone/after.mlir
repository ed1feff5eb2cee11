func.func private @exit(i32) attributes {llvm.readnone}
func.func @f(%a: i32) -> i32 {
  func.call @exit(%a) : (i32) -> ()
  return %a : i32
}
