func.func private @g(i8 {llvm.signext}, index) -> i32
func.func @f(%a: i32, %i: index) -> i32 {
  %t = arith.trunci %a : i32 to i8
  %r = call @g(%t, %i) : (i8, index) -> i32
  return %r : i32
}
