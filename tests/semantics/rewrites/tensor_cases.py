"""Rewrites of tensor and bufferization."""

from tests.semantics.rewrites.case import case

_SIZE = "%n = tensor.dim %t, 0_index : !T1;"

CASES = [
    case(
        "tensor.dim tensor.empty",
        "(%m: index, %n: index) -> index",
        "%t = tensor.empty(%m, %n) : !T2; %r = tensor.dim %t, 1_index : !T2",
        "%n",
        *("%n", "%m"),
    ),
    case(
        "tensor.rank",
        "(%t: !T2) -> index",
        "%r = tensor.rank %t : !T2",
        "%r = arith.constant 2 : index",
        *("2", "1"),
    ),
    case(
        "tensor.cast",
        "(%t: !T1) -> index",
        "%c = tensor.cast %t : !T1 to tensor<4xi32>; %r = tensor.dim %t, 0_index : !T1",
        "%r = arith.constant 4 : index",
        *("4", "5"),
    ),
    case(
        "tensor.bitcast",
        "(%t: tensor<4xi32>) -> tensor<4xf32>",
        "%r = tensor.bitcast %t : tensor<4xi32> to tensor<4xf32>",
        "%r = arith.bitcast %t : tensor<4xi32> to tensor<4xf32>",
        *("bitcast", "sitofp"),
    ),
    case(
        "tensor.insert tensor.extract",
        "(%t: !T1, %x: i32, %i: index, %j: index) -> i32",
        "%u = tensor.insert %x into %t[%i] : !T1; %r = tensor.extract %u[%j] : !T1",
        "%c = arith.cmpi eq, %i, %j : index; %e = tensor.extract %t[%j] : !T1;"
        "%r = arith.select %c, %x, %e : i32",
        *("eq", "sle"),
    ),
    case(
        "tensor.extract_slice",
        "(%t: !T1, %n: index) -> !T1",
        "%s = tensor.extract_slice %t[1][9][2] : !T1 to tensor<9xi32>;"
        "%r = tensor.extract_slice %s[2][%n][3] : tensor<9xi32> to !T1",
        "%r = tensor.extract_slice %t[5][%n][6] : !T1 to !T1",
        *("[5]", "[3]"),
    ),
    case(
        "tensor.insert_slice",
        "(%t: !T1, %s: tensor<1xi32>, %i: index) -> !T1",
        "%r = tensor.insert_slice %s into %t[%i][1][1] : tensor<1xi32> into !T1",
        "%e = tensor.extract %s[0_index] : tensor<1xi32>; %r = tensor.insert %e into %t[%i] : !T1",
        *("[%i]", "[0_index]"),
    ),
    case(
        "tensor.concat",
        "(%t: !T1, %u: !T1) -> !T1",
        "%r = tensor.concat dim(0) %t, %u : (!T1, !T1) -> !T1",
        f"{_SIZE} %m = tensor.dim %u, 0_index : !T1; %all = arith.addi %n, %m : index;"
        "%e = tensor.empty(%all) : !T1;"
        " %a = tensor.insert_slice %t into %e[0][%n][1] : !T1 into !T1;"
        "%r = tensor.insert_slice %u into %a[%n][%m][1] : !T1 into !T1",
        *("%a[%n]", "%a[%m]"),
    ),
    case(
        "tensor.pad tensor.yield",
        "(%t: !T1, %x: i32) -> !T1",
        "%r = tensor.pad %t low[1] high[2] { ^b(%i: index): tensor.yield %x : i32 } : !T1 to !T1",
        f"{_SIZE} %all = arith.addi %n, 3_index : index; %s = tensor.splat %x[%all] : !T1;"
        "%r = tensor.insert_slice %t into %s[1][%n][1] : !T1 into !T1",
        *("%s[1]", "%s[2]"),
    ),
    case(
        "tensor.generate",
        "(%n: index, %i: index) -> index",
        "%t = tensor.generate %n { ^b(%j: index): tensor.yield %j : index } : tensor<?xindex>;"
        "%r = tensor.extract %t[%i] : tensor<?xindex>",
        "%i",
        *("%i", "%n"),
    ),
    case(
        "tensor.from_elements tensor.splat",
        "(%x: i32, %y: i32) -> tensor<2xi32>",
        "%s = tensor.splat %x : tensor<2xi32>; %t = tensor.from_elements %y, %y : tensor<2xi32>;"
        "%r = arith.subi %s, %t : tensor<2xi32>",
        "%d = arith.subi %x, %y : i32; %r = tensor.from_elements %d, %d : tensor<2xi32>",
        *("%d, %d", "%d, %x"),
    ),
    case(
        "tensor.expand_shape",
        "(%t: !T1, %n: index) -> i32",
        "%e = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : !T1 into tensor<?x4xi32>;"
        "%r = tensor.extract %e[1_index, 2_index] : tensor<?x4xi32>",
        "%r = tensor.extract %t[6_index] : !T1",
        *("6", "5"),
    ),
    case(
        "tensor.collapse_shape",
        "(%t: tensor<?x4xi32>) -> i32",
        "%c = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xi32> into !T1;"
        "%r = tensor.extract %c[6_index] : !T1",
        "%r = tensor.extract %t[1_index, 2_index] : tensor<?x4xi32>",
        *("2_index", "1_index"),
    ),
    case(
        "tensor.reshape",
        "(%t: !T1, %n: index) -> i32",
        "%s = tensor.from_elements %n, 4_index : tensor<2xindex>;"
        "%e = tensor.reshape %t(%s) : (!T1, tensor<2xindex>) -> !T2;"
        "%r = tensor.extract %e[1_index, 2_index] : !T2",
        "%r = tensor.extract %t[6_index] : !T1",
        *("6", "5"),
    ),
    case(
        "tensor.gather",
        "(%t: tensor<4x3xi32>, %i: index) -> tensor<1x3xi32>",
        "%at = tensor.from_elements %i : tensor<1x1xindex>; %r = tensor.gather %t[%at]"
        " gather_dims([0]) : (tensor<4x3xi32>, tensor<1x1xindex>) -> tensor<1x3xi32>",
        "%r = tensor.extract_slice %t[%i, 0][1, 3][1, 1] : tensor<4x3xi32> to tensor<1x3xi32>",
        *("%i", "0"),
    ),
    case(
        "bufferization.alloc_tensor bufferization.dealloc_tensor",
        "(%t: !T1) -> i32",
        "%c = bufferization.alloc_tensor() copy(%t) : !T1; %r = tensor.extract %c[1_index] : !T1;"
        "bufferization.dealloc_tensor %c : !T1",
        "%r = tensor.extract %t[1_index] : !T1",
        *("1_index", "0_index"),
    ),
    case(
        "bufferization.materialize_in_destination",
        "(%t: !T1, %u: !T1) -> !T1",
        "%r = bufferization.materialize_in_destination %t in %u : (!T1, !T1) -> !T1",
        "%t",
        *("%t", "%u"),
    ),
    case(
        "bufferization.to_tensor",
        "(%m: !M1, %i: index) -> i32",
        "%t = bufferization.to_tensor %m restrict : !M1 to !T1; %r = tensor.extract %t[%i] : !T1",
        "%r = memref.load %m[%i] : !M1",
        *("%i", "0_index"),
    ),
    case(
        "bufferization.to_buffer",
        "(%t: !T1, %i: index) -> i32",
        "%m = bufferization.to_buffer %t : !T1 to !S1; %r = memref.load %m[%i] : !S1",
        "%r = tensor.extract %t[%i] : !T1",
        *("%i", "0_index"),
    ),
    case(
        "bufferization.clone",
        "(%m: !M1, %i: index) -> i32",
        "%c = bufferization.clone %m : !M1 to !M1; %r = memref.load %c[%i] : !M1",
        "%r = memref.load %m[%i] : !M1",
        *("%i", "0_index"),
    ),
    case(
        "bufferization.dealloc",
        "(%c: i1) -> i1",
        "%m = memref.alloc(2_index) : !M1;"
        "%r = bufferization.dealloc (%m : !M1) if (%c) retain (%m : !M1)",
        "%r = arith.andi %c, 1_i1 : i1",
        *("andi", "ori"),
    ),
]
