// The position -1/2 is rounded toward zero, so the first row is blended with a negative weight.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(tosa-to-linalg,canonicalize))"
// EXPECT: refuted

func.func @src(%arg0: tensor<1x2x2x1xi8>) -> tensor<1x4x2x1xi32> {
  %0 = tosa.const_shape  {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape  {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x2x1xi32>
  return %3 : tensor<1x4x2x1xi32>
}

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
func.func @tgt(%arg0: tensor<1x2x2x1xi8>) -> tensor<1x4x2x1xi32> {
  %c0 = arith.constant 0 : index
  %c-1_i32 = arith.constant -1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %0 = tensor.empty() : tensor<1x4x2x1xi32>
  %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%0 : tensor<1x4x2x1xi32>) {
  ^bb0(%out: i32):
    %2 = linalg.index 1 : index
    %3 = linalg.index 2 : index
    %4 = arith.index_cast %2 : index to i32
    %5 = arith.index_cast %3 : index to i32
    %6 = arith.addi %4, %c-1_i32 : i32
    %7 = arith.divsi %6, %c2_i32 : i32
    %8 = arith.muli %7, %c2_i32 : i32
    %9 = arith.subi %6, %8 : i32
    %10 = arith.addi %7, %c1_i32 : i32
    %11 = arith.maxsi %7, %c0_i32 : i32
    %12 = arith.minsi %11, %c1_i32 : i32
    %13 = arith.maxsi %10, %c0_i32 : i32
    %14 = arith.minsi %13, %c1_i32 : i32
    %15 = arith.index_cast %12 : i32 to index
    %16 = arith.index_cast %14 : i32 to index
    %17 = arith.maxsi %5, %c0_i32 : i32
    %18 = arith.minsi %17, %c1_i32 : i32
    %19 = arith.index_cast %18 : i32 to index
    %extracted = tensor.extract %arg0[%c0, %15, %19, %c0] : tensor<1x2x2x1xi8>
    %extracted_0 = tensor.extract %arg0[%c0, %16, %19, %c0] : tensor<1x2x2x1xi8>
    %20 = arith.extsi %extracted : i8 to i32
    %21 = arith.extsi %extracted_0 : i8 to i32
    %22 = arith.subi %c2_i32, %9 : i32
    %23 = arith.muli %20, %22 : i32
    %24 = arith.muli %21, %9 : i32
    %25 = arith.addi %23, %24 : i32
    linalg.yield %25 : i32
  } -> tensor<1x4x2x1xi32>
  return %1 : tensor<1x4x2x1xi32>
}
