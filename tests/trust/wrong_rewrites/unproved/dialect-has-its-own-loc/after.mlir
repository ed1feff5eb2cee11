func.func @f(%a: i32) -> i32 {
  %s = "my.op"(%a) {k = #my.k<loc(4)>} : (i32) -> i32
  return %s : i32
}
