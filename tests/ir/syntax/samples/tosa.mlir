tosa.variable @count = dense<1> : tensor<2xi32>
tosa.variable @state : tensor<2x3xf32>
tosa.variable @scalar : tensor<f32>

func.func @ops(%f: tensor<2xf32>, %i: tensor<2xi32>, %b: tensor<2xi1>, %z: tensor<1xf32>, %n: tensor<1xi8>,
               %w: tensor<1xi32>, %g: tensor<1x2x2x1xf32>, %c: tensor<1x2x2xf32>, %k: tensor<1x1x1x1xf32>,
               %v: tensor<1x1x1x1x1xf32>, %j: tensor<1x2xi32>, %t: tensor<256xi8>, %x: i32, %y: i8,
               %d: tensor<1x1x32xf32>, %e: tensor<1x1x32xf8E5M2>, %p: tensor<1x1x1xf8E8M0FNU>) {
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %four = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.abs %f : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.ceil %f : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.cos %f : (tensor<2xf32>) -> tensor<2xf32>
  %4 = tosa.erf %f : (tensor<2xf32>) -> tensor<2xf32>
  %5 = tosa.exp %f : (tensor<2xf32>) -> tensor<2xf32>
  %6 = tosa.floor %f : (tensor<2xf32>) -> tensor<2xf32>
  %7 = tosa.identity %f : (tensor<2xf32>) -> tensor<2xf32>
  %8 = tosa.log %f : (tensor<2xf32>) -> tensor<2xf32>
  %9 = tosa.reciprocal %f : (tensor<2xf32>) -> tensor<2xf32>
  %10 = tosa.rsqrt %f : (tensor<2xf32>) -> tensor<2xf32>
  %11 = tosa.sigmoid %f : (tensor<2xf32>) -> tensor<2xf32>
  %12 = tosa.sin %f : (tensor<2xf32>) -> tensor<2xf32>
  %13 = tosa.tanh %f : (tensor<2xf32>) -> tensor<2xf32>
  %14 = tosa.bitwise_not %i : (tensor<2xi32>) -> tensor<2xi32>
  %15 = tosa.clz %i : (tensor<2xi32>) -> tensor<2xi32>
  %16 = tosa.add %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %17 = tosa.sub %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %18 = tosa.intdiv %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %19 = tosa.bitwise_and %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %20 = tosa.bitwise_or %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %21 = tosa.bitwise_xor %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %22 = tosa.logical_left_shift %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %23 = tosa.logical_right_shift %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %24 = tosa.arithmetic_right_shift %i, %i {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %25 = tosa.pow %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %26 = tosa.logical_not %b : (tensor<2xi1>) -> tensor<2xi1>
  %27 = tosa.logical_and %b, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %28 = tosa.logical_or %b, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %29 = tosa.logical_xor %b, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %30 = tosa.equal %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %31 = tosa.greater %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %32 = tosa.greater_equal %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %33 = tosa.maximum %f, %f {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %34 = tosa.minimum %f, %f {nan_mode = #tosa.nan_mode<IGNORE>, note = 1 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %35 = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %36 = tosa.select %b, %f, %f : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %37 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi32>
  %38 = tosa.mul %i, %i, %n : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %39 = tosa.negate %f, %z, %z : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %40 = tosa.table %n, %t : (tensor<1xi8>, tensor<256xi8>) -> tensor<1xi8>
  %41 = tosa.argmax %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
  %42 = tosa.reduce_sum %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %43 = tosa.reduce_product %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %44 = tosa.reduce_max %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %45 = tosa.reduce_min %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %46 = tosa.reduce_all %b {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  %47 = tosa.reduce_any %b {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  %48 = tosa.reverse %f {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  %49 = tosa.concat %z, %z {axis = 0 : i32} : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %50 = tosa.transpose %f {perms = array<i32: 0>} : (tensor<2xf32>) -> tensor<2xf32>
  %51 = tosa.reshape %z, %s : (tensor<1xf32>, !tosa.shape<2>) -> tensor<1x1xf32>
  %52 = tosa.tile %f, %one : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  %53 = tosa.slice %f, %one, %one : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xf32>
  %54 = tosa.pad %f, %s, %z : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  %55 = tosa.gather %c, %j : (tensor<1x2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %56 = tosa.scatter %c, %j, %c : (tensor<1x2x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %57 = tosa.matmul %c, %c, %z, %z : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %58:2 = tosa.fft2d %c, %c {inverse = true, local_bound = false} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %59:2 = tosa.rfft2d %c {local_bound = true} : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %60 = tosa.conv2d %g, %k, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %61 = tosa.depthwise_conv2d %g, %k, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %62 = tosa.transpose_conv2d %g, %k, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %63 = tosa.conv3d %v, %v, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %64 = tosa.avg_pool2d %g, %z, %z {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %65 = tosa.max_pool2d %g {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %66 = tosa.resize %g, %four, %s, %s {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  %67 = tosa.rescale %n, %w, %n, %n, %n {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  %68 = tosa.apply_scale %x, %x, %y {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %69 = tosa.custom %f {domain_name = "acme", implementation_attrs = "", operator_name = "sort"} : (tensor<2xf32>) -> tensor<2xi32>
  %70 = tosa.dim %f {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  %71 = tosa.add_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %72 = tosa.div_ceil_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %73 = tosa.div_floor_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %74 = tosa.max_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %75 = tosa.min_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %76 = tosa.mod_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %77 = tosa.mul_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %78 = tosa.sub_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %79 = tosa.exp2_shape %s : (!tosa.shape<2>) -> !tosa.shape<2>
  %80 = tosa.log2_ceil_shape %s : (!tosa.shape<2>) -> !tosa.shape<2>
  %81 = tosa.log2_floor_shape %s : (!tosa.shape<2>) -> !tosa.shape<2>
  %82 = tosa.concat_shape %one, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %83 = tosa.slice_shape %s, %w, %w : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %84:2 = tosa.cast_to_block_scaled %d {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf32>) -> (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>)
  %85 = tosa.cast_from_block_scaled %e, %p {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x32xf32>
  %86 = tosa.matmul_t_block_scaled %e, %p, %e, %p {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return
}

func.func @control(%c: tensor<i1>, %x: tensor<2xi32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<2xi32> {
    tosa.yield %x : tensor<2xi32>
  } else {
    %old = tosa.variable_read @count : tensor<2xi32>
    tosa.yield %old : tensor<2xi32>
  }
  %1 = tosa.cond_if %c (%a = %0) : tensor<i1> (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%a: tensor<2xi32>):
    tosa.yield %a : tensor<2xi32>
  } else {
  ^bb0(%b: tensor<2xi32>):
    tosa.yield %b : tensor<2xi32>
  } {note}
  %2 = tosa.while_loop (%a = %1) : (tensor<2xi32>) -> tensor<2xi32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<2xi32>):
    tosa.variable_write @count, %a : tensor<2xi32>
    tosa.yield %a : tensor<2xi32>
  } attributes {note}
  return
}
