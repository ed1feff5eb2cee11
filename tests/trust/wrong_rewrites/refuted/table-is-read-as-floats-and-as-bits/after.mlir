func.func @f(%x: i32) -> i32 {
  %t = arith.constant dense<[2.0, 0x7FC00000, 3.0, 4.0]> : tensor<4xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %qnan = arith.constant 0x7FC00000 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %v = tensor.extract %t[%i] : tensor<4xf32>
    %nan = arith.cmpf uno, %v, %v : f32
    %s = arith.select %nan, %v, %one : f32
    %b = arith.bitcast %s : f32 to i32
    %ok = arith.cmpi ne, %b, %qnan : i32
    cf.assert %ok, "the table holds the usual NaN"
  }
  return %x : i32
}
