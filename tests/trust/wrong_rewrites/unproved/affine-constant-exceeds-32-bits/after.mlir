llvm.func @f(%a: i32) -> i32 {
  %x = builtin.unrealized_conversion_cast %a : i32 to index
  %r = affine.min affine_map<(d0) -> (d0, 4294967296)>(%x)
  %b = builtin.unrealized_conversion_cast %r : index to i32
  llvm.return %b : i32
}
