func.func private @g()
func.func @f() {
  return
}
