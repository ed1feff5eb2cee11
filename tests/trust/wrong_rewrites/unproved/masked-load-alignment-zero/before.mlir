func.func @f(%m: memref<8xf32>) -> vector<4xf32> {
%i = arith.constant 1 : index
%r = vector.load %m[%i] : memref<8xf32>, vector<4xf32>
return %r : vector<4xf32>
}
