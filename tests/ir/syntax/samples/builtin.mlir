#swap = affine_map<(i, j)[n] -> (j floordiv 2 - n, -i + (j + 1) mod 4 * 3, i ceildiv n - 7)>
#place = loc("a.py":1:2)
!row = tensor<?x4xf32>
!thunk = () -> ()
module @outer attributes {note.kinds = [unit, 1, 1.5, "é\0A\"\\\FF", @a::@"b c", i32, !row, #swap]} {
  module @inner {}
  module attributes {note.list = {"two words" = true, index, mod = array<i1: true, false>}} {
    func.func nested @declared(i32 {note.a}, !thunk) -> (!thunk {note.b = 0x10 : ui8}, si8)
  }
  func.func private @types(
      tensor<0xf32>, tensor<*xi1>, tensor<4 x ? x index, "enc">, tensor<2xvector<[2]x3xf16>>,
      memref<f64>, memref<*xf32, 1>, memref<4xf32, affine_map<(d) -> (d)>, 0>,
      memref<2x2xbf16, strided<[?, -1], offset: 3>, #gpu.address_space<workgroup>>,
      memref<2x2xf80, #swap>, complex<f32>, tuple<i1, tuple<>>, none, !llvm.ptr,
      !llvm.struct<(i32, ptr<1>)>, !other.box<(a) -> [b, "c>"]>) -> (() -> i32)
  func.func @calls(%x: !row {note.a = array<f32: 1.5, -0.0>} loc("x")) -> !row attributes {no_inline} {
    %callee = constant @calls : (!row) -> !row
    %direct = call @calls(%x) {no_inline} : (!row) -> !row loc(fused[#place, "b"])
    %indirect = func.call_indirect %callee(%direct) : (!row) -> !row
    %cast:2 = builtin.unrealized_conversion_cast %x, %x : !row, !row to i1, i2 {note.a}
    %made = builtin.unrealized_conversion_cast to i1
    "other.op"(%cast#1) ({}, {^empty:}) {note.set = affine_set<(d) : (d - 1 >= 0, d == 0)>} : (i2) -> ()
    return %indirect : !row
  } loc(#later)
  func.func @constants() {
    %0 = arith.constant true
    %1 = arith.constant {note.a} 255 : i8
    %2 = arith.constant -9223372036854775808
    %3 = arith.constant 340282366920938463463374607431768211455 : i128
    %4 = arith.constant 1.e-3 : f32
    %5 = arith.constant 0x7F800001 : f32
    %6 = arith.constant -1.0e+30 : bf16
    %7 = arith.constant 4.9e-324
    %8 = arith.constant 0.3 : f8E4M3FNUZ
    %9 = arith.constant dense<[[1.0, 0xFF800000], [1.0e39, -0.0]]> : tensor<2x2xf32>
    %10 = arith.constant dense<[-1, 7, 15]> : vector<3xi4>
    %11 = arith.constant dense<[true, false, true]> : tensor<3xi1>
    %12 = arith.constant dense<"0x0501"> : tensor<9xi1>
    %13 = arith.constant dense<"0xFF"> : tensor<200xi1>
    %14 = arith.constant dense<"0x0000803F"> : tensor<1000000x1000000xf32>
    %15 = arith.constant dense<[4294967295, 0x10]> : tensor<2xi32>
    %16 = arith.constant dense<> : tensor<2x0xindex>
    %17 = arith.constant dense<[3, 3]> : tensor<2xi17>
    %18 = arith.constant sparse<[[0, 1], [1, 0]], [2.0, 3.0]> : tensor<2x2xf16>
    %19 = arith.constant sparse<[[7], [150]], true> : tensor<201xi1>
    %20 = arith.constant sparse<1, 5> : tensor<2x2xi32>
    %21 = arith.constant sparse<> : tensor<2xi32>
    %22 = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %23 = arith.constant dense_resource<weights> : tensor<2xi32>
    return
  }
}
#later = loc(callsite(#place at unknown))
{-#
  dialect_resources: {builtin: {weights: "0x040000000100000002000000"}}
#-}
