func.func @functions(%z: complex<f32>, %n: i32) -> (complex<f32>, f32, i1, i64) {
  %c = complex.constant [1.5 : f32, 0x7FC00001 : f32] : complex<f32>
  %d = complex.constant [0.1, -1.0] : complex<f64>
  %x = complex.re %z : complex<f32>
  %y = complex.im %z fastmath<nnan> : complex<f32>
  %0 = complex.create %x, %y : complex<f32>
  %1 = complex.add %0, %c fastmath<fast> : complex<f32>
  %2 = complex.sub %1, %z : complex<f32>
  %3 = complex.mul %2, %z : complex<f32>
  %4 = complex.div %3, %z : complex<f32>
  %5 = complex.atan2 %4, %z : complex<f32>
  %6 = complex.pow %5, %z : complex<f32>
  %7 = complex.powi %6, %n fastmath<afn> : complex<f32>, i32
  %8 = complex.powi %7, %n : complex<f32>, i32
  %9 = complex.conj %8 : complex<f32>
  %10 = complex.neg %9 : complex<f32>
  %11 = complex.cos %10 : complex<f32>
  %12 = complex.sin %11 : complex<f32>
  %13 = complex.tan %12 : complex<f32>
  %14 = complex.tanh %13 : complex<f32>
  %15 = complex.exp %14 : complex<f32>
  %16 = complex.expm1 %15 : complex<f32>
  %17 = complex.log %16 : complex<f32>
  %18 = complex.log1p %17 : complex<f32>
  %19 = complex.sqrt %18 : complex<f32>
  %20 = complex.rsqrt %19 : complex<f32>
  %21 = complex.sign %20 : complex<f32>
  %r = complex.abs %21 : complex<f32>
  %t = complex.angle %21 : complex<f32>
  %e = complex.eq %21, %z : complex<f32>
  %f = complex.neq %21, %z : complex<f32>
  %b = complex.bitcast %z : complex<f32> to i64
  return %21, %r, %e, %b : complex<f32>, f32, i1, i64
}

func.func @constants() {
  %0 = arith.constant dense<(1.0, -2.0)> : tensor<3xcomplex<f32>>
  %1 = arith.constant dense<[[(1.0, 2.0), (3.0, 0x7C00)], [(-0.0, 6.0), (7.0, -8.0)]]> : tensor<2x2xcomplex<f16>>
  %2 = arith.constant dense<"0x0000803F000000400000404000008040"> : tensor<2xcomplex<f32>>
  %3 = arith.constant sparse<[[1], [3]], [(1.0, 2.0), (3.0, 4.0)]> : tensor<4xcomplex<f64>>
  %4 = arith.constant sparse<[[1], [3]], (1.0, 2.0)> : tensor<4xcomplex<bf16>>
  %5 = arith.constant dense<> : tensor<0xcomplex<f32>>
  %6 = arith.constant dense<[(1,2), (3,4)]> : tensor<2xcomplex<i32>>
  return
}
