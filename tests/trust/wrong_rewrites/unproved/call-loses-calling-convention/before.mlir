func.func private @ext(i64) -> i64 attributes {CConv = #llvm.cconv<win64cc>}
func.func @f(%x: i64) -> i64 {
  %r = call @ext(%x) {CConv = #llvm.cconv<win64cc>} : (i64) -> i64
  return %r : i64
}
