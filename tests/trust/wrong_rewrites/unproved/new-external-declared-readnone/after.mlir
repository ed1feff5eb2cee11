func.func private @abort() attributes {llvm.readnone}
func.func @f(%x: i32) -> i32 {
  func.call @abort() : () -> ()
  return %x : i32
}
