// A transfer's mask is in the order of the memory's axes, but it is unpacked in the order of the
// vector's.
// @tgt is mlir-opt 22 output: --convert-vector-to-scf
// EXPECT: refuted

func.func @src(%m: memref<2x1x2xi32>, %padding: i32, %mask: vector<2x2xi1>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0, %c0], %padding, %mask
    {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (k, i)>}
    : memref<2x1x2xi32>, vector<2x2xi32>
  return %v : vector<2x2xi32>
}

func.func @tgt(%arg0: memref<2x1x2xi32>, %arg1: i32, %arg2: vector<2x2xi1>) -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<vector<2x2xi32>>
  %alloca_0 = memref.alloca() : memref<vector<2x2xi1>>
  memref.store %arg2, %alloca_0[] : memref<vector<2x2xi1>>
  %0 = vector.type_cast %alloca : memref<vector<2x2xi32>> to memref<2xvector<2xi32>>
  %1 = vector.type_cast %alloca_0 : memref<vector<2x2xi1>> to memref<2xvector<2xi1>>
  scf.for %arg3 = %c0 to %c2 step %c1 {
    %3 = memref.load %1[%arg3] : memref<2xvector<2xi1>>
    %4 = vector.broadcast %arg1 : i32 to vector<2xi32>
    %5 = scf.for %arg4 = %c0 to %c2 step %c1 iter_args(%arg5 = %4) -> (vector<2xi32>) {
      %6 = vector.extract %3[%arg4] : i1 from vector<2xi1>
      %7 = scf.if %6 -> (vector<2xi32>) {
        %8 = memref.load %arg0[%arg4, %c0, %arg3] : memref<2x1x2xi32>
        %9 = vector.insert %8, %arg5 [%arg4] : i32 into vector<2xi32>
        scf.yield %9 : vector<2xi32>
      } else {
        scf.yield %arg5 : vector<2xi32>
      }
      scf.yield %7 : vector<2xi32>
    }
    memref.store %5, %0[%arg3] : memref<2xvector<2xi32>>
  }
  %2 = memref.load %alloca[] : memref<vector<2x2xi32>>
  return %2 : vector<2x2xi32>
}
