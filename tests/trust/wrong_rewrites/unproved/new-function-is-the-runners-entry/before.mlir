func.func @k(%x: i32) {
  vector.print %x : i32
  return
}
