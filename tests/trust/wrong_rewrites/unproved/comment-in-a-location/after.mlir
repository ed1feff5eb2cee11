func.func @f(%a: i32) -> i32 { return %a : i32 }
module @m {
emitc.class @c {
 emitc.func @g(%a: i32, %b: i32) -> i32 {
  %t = emitc.add %a, %b : (i32, i32) -> i32 loc(unknown // (
  )
  %r = emitc.sub %t, %b : (i32, i32) -> i32
  emitc.return %r : i32
}}}
