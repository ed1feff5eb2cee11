func.func @f(%w: vector<4xi32>) -> vector<4xi32> {
%c0 = arith.constant 0 : index
%z = arith.constant 0 : i32
%u = ub.poison : tensor<?xi32>
%v = vector.transfer_read %u[%c0], %z : tensor<?xi32>, vector<4xi32>
%m = arith.constant dense<false> : vector<4xi1>
%r = arith.select %m, %v, %w : vector<4xi1>, vector<4xi32>
%k = arith.constant dense<7> : vector<4xi32>
return %r : vector<4xi32>
}
