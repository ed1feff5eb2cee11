"""Rewrites of the tosa dialect."""

from tests.semantics.rewrites.case import Case
from tests.semantics.tosa_notation import rescaling, tosa, window


def case(ops, arguments, source, right, old, new, symbols=""):
    """The near miss is the right rewrite with `old` replaced by `new`."""
    assert old in right, (ops, old)
    texts = [tosa(arguments, steps, symbols) for steps in (source, right, right.replace(old, new))]
    return Case([f"tosa.{name}" for name in ops.split()], *texts)


def like(name, type, other, near, *, result=None, arity=1, attributes=""):
    """The op on tensors of `type` is the upstream op `other`, and not `near`."""
    names, result = "xy"[:arity], result or type
    operands = ", ".join(f"%{name}" for name in names)
    return case(
        name,
        ", ".join(f"{name}: 3x{type}" for name in names),
        f"r = {name} {' '.join(names)} {attributes} -> 3x{result}",
        f"%r = {other} {operands} : tensor<3x{type}> | 3x{result}",
        *(other, near),
    )


_I, _F = "x: ?xi32, y: ?xi32", "x: ?xf32"
_ZI, _ZF, _NO_SHIFT = "0:1xi8", "0.0:1xf32", "0:1xi8"
_AXIS = "{axis = 0 : i32}"
_STEPS = {"stride": [1, 1], "dilation": [1, 1], "acc_type": "i32"}
_PLAIN = window(pad=[0] * 4, **_STEPS)
_IMAGE = "x: ?x4x4x2xi8, w: 3x2x2x2xi8, b: 3xi32"
_POOL = {"kernel": [2, 1], "stride": [1, 1], "pad": [0] * 4}
_ROWS = "u = slice x <0,0,0,0> <1,2,3,1> -> 1x2x3x1xT; v = slice x <0,1,0,0> <1,2,3,1> -> 1x2x3x1xT"
_IF = """%r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
    %n = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %n : tensor<2xf32>
  } else { tosa.yield %a : tensor<2xf32> } | 2xf32"""
_WHILE = """%r = tosa.while_loop (%a = %x) : (tensor<i32>) -> tensor<i32> {
    %c = tosa.greater %y, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %c : tensor<i1>
  } do { ^bb0(%a: tensor<i32>):
    %n = tosa.add %a, %z : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %n : tensor<i32> } | i32"""
_SCALE = "%r = tosa.apply_scale %x, %m, %s {rounding_mode = MODE} : (T32, T32, T8) -> T32 | 2xi32"
_SCALE = _SCALE.replace("T32", "tensor<2xi32>").replace("T8", "tensor<2xi8>")
_FACTORS = "%m = arith.constant dense<1073741824> : tensor<2xi32>;"
_FACTORS += "%s = arith.constant dense<32> : tensor<2xi8>"

CASES = [
    like("abs", "f32", "math.absf", "arith.negf"),
    like("ceil", "f32", "math.ceil", "math.floor"),
    like("floor", "f16", "math.floor", "math.trunc"),
    like("clz", "i32", "math.ctlz", "math.cttz"),
    like("cos", "f32", "math.cos", "math.sin"),
    like("sin", "f32", "math.sin", "math.tan"),
    like("erf", "f32", "math.erf", "math.tanh"),
    like("tanh", "f32", "math.tanh", "math.erf"),
    like("exp", "f32", "math.exp", "math.exp2"),
    like("log", "f32", "math.log", "math.log2"),
    like("rsqrt", "f32", "math.rsqrt", "math.sqrt"),
    like("pow", "f32", "math.powf", "arith.mulf", arity=2),
    like("intdiv", "i32", "arith.divsi", "arith.floordivsi", arity=2),
    like("maximum", "f32", "arith.maximumf", "arith.maxnumf", arity=2),
    like("minimum", "i32", "arith.minsi", "arith.minui", arity=2),
    like("bitwise_and", "i8", "arith.andi", "arith.ori", arity=2),
    like("bitwise_or", "i16", "arith.ori", "arith.xori", arity=2),
    like("bitwise_xor", "i32", "arith.xori", "arith.ori", arity=2),
    like("logical_and", "i1", "arith.andi", "arith.ori", arity=2),
    like("logical_or", "i1", "arith.ori", "arith.xori", arity=2),
    like("logical_xor", "i1", "arith.xori", "arith.ori", arity=2),
    like("logical_left_shift", "i8", "arith.shli", "arith.muli", arity=2),
    like("logical_right_shift", "i8", "arith.shrui", "arith.shrsi", arity=2),
    like("equal", "f32", "arith.cmpf oeq,", "arith.cmpf ueq,", result="i1", arity=2),
    like("greater", "i32", "arith.cmpi sgt,", "arith.cmpi ugt,", result="i1", arity=2),
    like("greater_equal", "f32", "arith.cmpf oge,", "arith.cmpf uge,", result="i1", arity=2),
    case(
        "add sub",
        _I,
        "s = add x y -> ?xi32; t = sub s y -> ?xi32; r = sub t x -> ?xi32",
        "s = bitwise_or x y -> ?xi32; r = bitwise_xor s s -> ?xi32",
        *("bitwise_or x y", "bitwise_or x x"),
    ),
    case(
        "mul const",
        "x: ?xi32",
        "r = mul x 1:1xi32 1:1xi8 -> ?xi32",
        "r = arithmetic_right_shift x 1:1xi32 {round = true} -> ?xi32",
        *("true", "false"),
    ),
    case(
        "arithmetic_right_shift",
        "x: ?xi8",
        "r = arithmetic_right_shift x 0:1xi8 {round = true} -> ?xi8",
        "r = arithmetic_right_shift x 0:1xi8 {round = false} -> ?xi8",
        *("0:", "1:"),
    ),
    case(
        "negate",
        "x: ?xi8",
        "r = negate x 0:1xi8 -1:1xi8 -> ?xi8",
        "r = bitwise_not x -> ?xi8",
        *("bitwise_not x", "negate x 0:1xi8 0:1xi8"),
    ),
    case(
        "bitwise_not",
        "x: ?xi16",
        "r = bitwise_not x -> ?xi16",
        "r = bitwise_xor x -1:1xi16 -> ?xi16",
        *("-1:", "32767:"),
    ),
    case(
        "logical_not select",
        "c: ?xi1, x: ?xf32, y: ?xf32",
        "n = logical_not c -> ?xi1; r = select n x y -> ?xf32",
        "r = select c y x -> ?xf32",
        *("y x", "x y"),
    ),
    case(
        "reciprocal sigmoid",
        _F,
        "s = sigmoid x -> ?xf32; r = reciprocal s -> ?xf32",
        f"n = negate x {_ZF} {_ZF} -> ?xf32; e = exp n -> ?xf32; a = add e 1.0:1xf32 -> ?xf32;"
        "s = reciprocal a -> ?xf32; r = reciprocal s -> ?xf32",
        *("exp n", "exp x"),
    ),
    case(
        "clamp",
        _F,
        "r = clamp x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} -> ?xf32",
        "a = maximum x 0.0:1xf32 {nan_mode = IGNORE} -> ?xf32; r = minimum a 6.0:1xf32 -> ?xf32",
        *("IGNORE", "PROPAGATE"),
    ),
    case(
        "cast",
        "x: ?xf32",
        "r = cast x -> ?xi8",
        "c = clamp x {min_val = -128.0 : f32, max_val = 127.0 : f32} -> ?xf32; r = cast c -> ?xi8",
        *("127.0", "126.0"),
    ),
    case(
        "rescale",
        "x: ?xi8",
        f"r = rescale x 1073741824:1xi32 30:1xi8 3:1xi8 0:1xi32 {rescaling()} -> ?xi32",
        "w = cast x -> ?xi32; r = sub w 3:1xi32 -> ?xi32",
        *("sub", "add"),
    ),
    case(
        "apply_scale",
        "x: 2xi32",
        f"{_FACTORS}; {_SCALE.replace('MODE', 'SINGLE_ROUND')}",
        "r = arithmetic_right_shift x 2:1xi32 {round = true} -> 2xi32",
        *("true", "false"),
    ),
    case(
        "table",
        "x: ?xi8",
        f"r = table x [{','.join(str(127 - n) for n in range(256))}]:256xi8 -> ?xi8",
        "r = bitwise_not x -> ?xi8",
        *("bitwise_not x", "negate x 0:1xi8 0:1xi8"),
    ),
    case(
        "identity reverse",
        "x: ?x?xi8",
        f"a = reverse x {_AXIS} -> ?x?xi8; b = identity a -> ?x?xi8; r = reverse b {_AXIS}"
        f" -> ?x?xi8",
        "x",
        *("x", f"r = reverse x {_AXIS} -> ?x?xi8"),
    ),
    case(
        "reshape transpose const_shape",
        "x: ?x1x3xf32",
        "t = transpose x {perms = array<i32: 1, 0, 2>} -> 1x?x3xf32; r = reshape t <-1> -> ?xf32",
        "t = identity x -> ?x1x3xf32; r = reshape t <-1> -> ?xf32",
        *("identity x -> ?x1x3", "transpose x {perms = array<i32: 2, 1, 0>} -> 3x1x?"),
    ),
    case(
        "tile concat",
        "x: ?xi8",
        f"t = tile x <2> -> ?xi8; r = concat t x {_AXIS} -> ?xi8",
        "r = tile x <3> -> ?xi8",
        *("<3>", "<2>"),
    ),
    case(
        "pad slice",
        "x: ?xi8",
        "p = pad x <2,1> 7:1xi8 -> ?xi8; r = slice p <1> <2> -> 2xi8",
        f"s = slice x <0> <1> -> 1xi8; r = concat 7:1xi8 s {_AXIS} -> 2xi8",
        *("7:1xi8 s", "s 7:1xi8"),
    ),
    case(
        "gather scatter",
        "x: 1x?x2xf32, i: 1x1xi32, y: 1x1x2xf32",
        "s = scatter x i y -> 1x?x2xf32; r = gather s i -> 1x1x2xf32",
        "y",
        *("y", "r = gather x i -> 1x1x2xf32"),
    ),
    case(
        "reduce_sum",
        "x: ?x?xf32",
        f"t = transpose x {{perms = array<i32: 1, 0>}} -> ?x?xf32; s = reduce_sum t {_AXIS}"
        f" -> 1x?xf32;"
        "r = reshape s <-1> -> ?xf32",
        "s = reduce_sum x {axis = 1 : i32} -> ?x1xf32; r = reshape s <-1> -> ?xf32",
        *("reduce_sum", "reduce_max"),
    ),
    case(
        "reduce_product",
        "x: 2xf32",
        f"r = reduce_product x {_AXIS} -> 1xf32",
        f"a = slice x <0> <1> -> 1xf32; b = slice x <1> <1> -> 1xf32; r = mul a b {_NO_SHIFT}"
        f" -> 1xf32",
        *("mul a b", "mul a a"),
    ),
    case(
        "reduce_all reduce_any",
        "x: 5xi1",
        f"n = logical_not x -> 5xi1; a = reduce_any n {_AXIS} -> 1xi1; b = reduce_all x {_AXIS}"
        f" -> 1xi1;"
        "r = logical_xor a b -> 1xi1",
        "true:1xi1",
        *("true", "false"),
    ),
    case(
        "reduce_max reduce_min",
        "x: 3xi8",
        f"a = reduce_max x {_AXIS} -> 1xi8; b = reduce_min x {_AXIS} -> 1xi8; r = minimum a b"
        f" -> 1xi8",
        f"r = reduce_min x {_AXIS} -> 1xi8",
        *("reduce_min", "reduce_max"),
    ),
    case(
        "argmax",
        "x: 2xi8",
        f"r = argmax x {_AXIS} -> i32",
        "a = slice x <0> <1> -> 1xi8; b = slice x <1> <1> -> 1xi8; g = greater b a -> 1xi1;"
        "c = cast g -> 1xi32; %r = tensor.collapse_shape %c []"
        " : tensor<1xi32> into tensor<i32> | i32",
        *("greater", "greater_equal"),
    ),
    case(
        "matmul",
        "x: 1x?x8xi8, y: 1x8x?xi8",
        "r = matmul x y 3:1xi8 -1:1xi8 -> 1x?x?xi32",
        "u = transpose x {perms = array<i32: 0, 2, 1>} -> 1x8x?xi8;"
        "v = transpose y {perms = array<i32: 0, 2, 1>} -> 1x?x8xi8;"
        "p = matmul v u -1:1xi8 3:1xi8 -> 1x?x?xi32;"
        "r = transpose p {perms = array<i32: 0, 2, 1>} -> 1x?x?xi32",
        *("-1:1xi8 3:1xi8", "3:1xi8 -1:1xi8"),
    ),
    case(
        "conv2d",
        _IMAGE,
        f"r = conv2d x w b 5:1xi8 {_ZI} {window(pad=[1, 0, 0, 0], **_STEPS)} -> ?x4x3x3xi32",
        "p = pad x <0,0,1,0,0,0,0,0> 5:1xi8 -> ?x5x4x2xi8;"
        f"r = conv2d p w b 5:1xi8 {_ZI} {_PLAIN} -> ?x4x3x3xi32",
        *("0> 5:", "0> 0:"),
    ),
    case(
        "conv3d",
        _IMAGE.replace("?", "1"),
        "u = reshape x <1,1,4,4,2> -> 1x1x4x4x2xi8; v = reshape w <3,1,2,2,2> -> 3x1x2x2x2xi8;"
        f"c = conv3d u v 9:1xi32 {_ZI} 2:1xi8"
        f" {window(pad=[0] * 6, stride=[1] * 3, dilation=[1] * 3, acc_type='i32')}"
        f" -> 1x1x3x3x3xi32;"
        "r = reshape c <1,3,3,3> -> 1x3x3x3xi32",
        f"r = conv2d x w 9:1xi32 {_ZI} 2:1xi8 {_PLAIN} -> 1x3x3x3xi32",
        *("2:1xi8", "1:1xi8"),
    ),
    case(
        "depthwise_conv2d",
        "x: ?x2x2x3xi8, w: 1x1x3x1xi8",
        f"r = depthwise_conv2d x w 1:1xi32 {_ZI} {_ZI} {_PLAIN} -> ?x2x2x3xi32",
        f"v = reshape w <1,1,1,3> -> 1x1x1x3xi8; m = mul x v {_NO_SHIFT} -> ?x2x2x3xi32;"
        "r = add m 1:1x1x1x1xi32 -> ?x2x2x3xi32",
        *("add", "sub"),
    ),
    case(
        "transpose_conv2d",
        _IMAGE,
        f"r = transpose_conv2d x w b 4:1xi8 {_ZI}"
        f" {window(out_pad=[0] * 4, stride=[1, 1], acc_type='i32')} -> ?x5x5x3xi32",
        "u = reverse w {axis = 1 : i32} -> 3x2x2x2xi8; v = reverse u {axis = 2 : i32}"
        " -> 3x2x2x2xi8;"
        f"r = conv2d x v b 4:1xi8 {_ZI} {window(pad=[1] * 4, **_STEPS)} -> ?x5x5x3xi32",
        *("conv2d x v", "conv2d x u"),
    ),
    case(
        "max_pool2d",
        "x: 1x3x3x1xf32",
        f"r = max_pool2d x {window(**_POOL, nan_mode='IGNORE')} -> 1x2x3x1xf32",
        _ROWS.replace("T", "f32") + "; r = maximum u v {nan_mode = IGNORE} -> 1x2x3x1xf32",
        *("IGNORE", "PROPAGATE"),
    ),
    case(
        "avg_pool2d",
        "x: 1x3x3x1xf32",
        f"r = avg_pool2d x {_ZF} {_ZF} {window(**_POOL | {'kernel': [1, 1]}, acc_type='f32')}"
        f" -> 1x3x3x1xf32",
        "r = add x 0.0:1x1x1x1xf32 -> 1x3x3x1xf32",
        *("0.0:", "0.5:"),
    ),
    case(
        "resize",
        "x: ?x1x2x1xi8",
        "r = resize x <1,1,4,2> <0,-1> <0,1> {mode = NEAREST_NEIGHBOR} -> ?x1x4x1xi8",
        "t = tile x <1,1,1,2> -> ?x1x2x2xi8; r = reshape t <-1,1,4,1> -> ?x1x4x1xi8",
        *("<1,1,1,2> -> ?x1x2x2", "<1,1,2,1> -> ?x1x4x1"),
    ),
    case(
        "fft2d",
        "x: 2x2x4xf32, y: 2x2x4xf32",
        "a,b = fft2d x y {inverse = true} -> 2x2x4xf32; r = slice b <1,0,0> <1,2,4> -> 1x2x4xf32",
        "u = slice x <1,0,0> <1,2,4> -> 1x2x4xf32; v = slice y <1,0,0> <1,2,4> -> 1x2x4xf32;"
        "a,b = fft2d u v {inverse = true} -> 1x2x4xf32",
        *("true", "false"),
    ),
    case(
        "rfft2d",
        "x: ?x2x4xf32",
        f"u = reverse x {_AXIS} -> ?x2x4xf32; a,b = rfft2d u -> ?x2x3xf32; a",
        f"a,b = rfft2d x -> ?x2x3xf32; r = reverse a {_AXIS} -> ?x2x3xf32",
        *("reverse a", "reverse b"),
    ),
    case(
        "cond_if yield",
        "c: i1, x: 2xf32",
        _IF,
        "d = reshape c <1> -> 1xi1; n = abs x -> 2xf32; r = select d n x -> 2xf32",
        *("n x", "x n"),
    ),
    case(
        "while_loop",
        "x: i32, y: i32, z: i32",
        _WHILE,
        _WHILE.replace("add %a, %z", "add %z, %a"),
        *("greater", "greater_equal"),
    ),
    case(
        "variable variable_read variable_write",
        "x: 2xi8",
        "tosa.variable_write @v, %x : tensor<2xi8>; %r = tosa.variable_read @v"
        " : tensor<2xi8> | 2xi8",
        "tosa.variable_write @v, %x : tensor<2xi8>; x",
        *("tosa.variable_write @v, %x : tensor<2xi8>; ", ""),
        symbols="tosa.variable @v : tensor<2xi8>",
    ),
]
