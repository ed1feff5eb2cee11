"""Rewrites of the LLVM dialect's ops on numbers and on vectors of them."""

import re
from itertools import pairwise

from mlir_prove.ir.counterparts import counterpart
from tests.semantics.notation import formula
from tests.semantics.rewrites.case import Case, case

# The type, the source (whose outermost op the line is about), the rewrite and the near miss.
_FORMULAS = """
i8 | llvm.add(x, y, nsw) | addi(x, y, nsw) | llvm.add(x, y, nuw)
i8 | llvm.sub(x, y, nuw) | subi(x, y, nuw) | llvm.sub(x, y, nsw)
i8 | llvm.mul(x, 4) | shli(x, 2) | llvm.mul(x, 4, nsw)
i8 | llvm.shl(x, y, nuw) | shli(x, y, nuw) | llvm.shl(x, y, nsw)
i8 | llvm.sdiv(x, 4, exact) | shrsi(x, 2) | shrui(x, 2)
i8 | llvm.udiv(x, 4) | shrui(x, 2) | llvm.udiv(x, 4, exact)
i8 | llvm.srem(x, y) | remsi(x, y) | remui(x, y)
i8 | llvm.urem(x, y) | remui(x, y) | remsi(x, y)
i8 | llvm.ashr(x, 2, exact) | divsi(x, 4) | divui(x, 4)
i8 | llvm.lshr(x, y) | shrui(x, y) | llvm.lshr(x, y, exact)
i8 | llvm.and_(x, y) | andi(x, y) | ori(x, y)
i8 | llvm.or_(x, y, disjoint) | addi(x, y, nuw) | subi(x, y)
i8 | llvm.xor(x, y) | xori(x, y) | llvm.or_(x, y, disjoint)
i8 | llvm.icmp(ult, x, y) | cmpi(ugt, y, x) | cmpi(sgt, y, x)
i8 | intr.smax(x, y) | maxsi(x, y) | maxui(x, y)
i8 | intr.umax(x, y) | maxui(x, y) | maxsi(x, y)
i8 | intr.smin(x, y) | minsi(x, y) | minui(x, y)
i8 | intr.umin(x, y) | minui(x, y) | minsi(x, y)
i8 | intr.abs(x) | absi(x) | intr.abs(x, poison)
i8 | intr.ctlz(x) | ctlz(x) | intr.ctlz(x, poison)
i8 | intr.cttz(x, poison) | cttz(ori(x, -128)) | cttz(ori(x, 64))
i8 | intr.ctpop(x) | ctpop(x) | ctlz(x)
i8 | llvm.sext(x, i32) | extsi(x, i32) | extui(x, i32)
i8 | llvm.zext(x, i32) | extui(x, i32) | llvm.zext(x, i32, nneg)
i8 | llvm.trunc(x, i4, nsw) | trunci(x, i4, nsw) | llvm.trunc(x, i4, nuw)
i8 | llvm.sitofp(x, f32) | sitofp(x, f32) | uitofp(x, f32)
i8 | llvm.uitofp(x, f32) | uitofp(x, f32) | llvm.uitofp(x, f32, nneg)
f16 | llvm.fptosi(x, i8) | fptosi(x, i8) | fptoui(x, i8)
f16 | llvm.fptoui(x, i8) | fptoui(x, i8) | fptosi(x, i8)
f16 | llvm.fpext(x, f32) | extf(x, f32) | extf(floor(x), f32)
f64 | llvm.fptrunc(x, f32) | truncf(x, f32) | extf(truncf(x, f16), f32)
f32 | llvm.bitcast(x, i32) | bitcast(x, i32) | bitcast(absf(x), i32)
f32 | llvm.fadd(x, y) | addf(y, x) | llvm.fadd(x, y, ninf)
f32 | llvm.fsub(x, y) | subf(x, y) | subf(y, x)
f32 | llvm.fmul(x, y, fast) | mulf(y, x, fast) | llvm.fadd(x, y, fast)
f32 | llvm.fdiv(x, y, nsz) | divf(x, y, nsz) | divf(y, x)
f32 | llvm.frem(x, y) | remf(x, y) | remf(y, x)
f32 | llvm.fneg(x) | negf(x) | subf(0.0, x)
f32 | llvm.fcmp(olt, x, y) | cmpf(ogt, y, x) | cmpf(ugt, y, x)
f32 | intr.maximum(x, y) | maximumf(x, y) | maxnumf(x, y)
f32 | intr.minimum(x, y) | minimumf(x, y) | minnumf(x, y)
f32 | intr.maxnum(x, y) | maxnumf(x, y) | maximumf(x, y)
f32 | intr.minnum(x, y) | minnumf(x, y) | minimumf(x, y)
f32 | intr.fabs(x) | absf(x) | negf(x)
f32 | intr.copysign(mulf(x, y), addf(x, z)) | copysign(mulf(x, y), addf(x, z)) | mulf(x, y)
f32 | intr.pow(x, y, afn) | powf(x, y, afn) | powf(y, x)
f32 | intr.atan2(x, y) | atan2(x, y) | atan2(y, x)
f16 | intr.fma(x, y, z) | fma(x, y, z) | intr.fmuladd(x, y, z)
f32 | intr.fmuladd(x, y, z) | fma(x, y, z) | fma(x, z, y)
f32 | intr.fmuladd(x, y, z) | addf(mulf(x, y), z) | subf(mulf(x, y), z)
"""

# Each is the op of `math` that has its name, and not the next one.
_UNARY = """acos asin atan cos cosh exp exp2 log log10 log2 sin sinh tan tanh sqrt ceil floor trunc
    round roundeven ceil"""

# An intrinsic's name for a reduction, and that of `vector.reduction`. The next is its near miss.
_INTEGER_KINDS = "add:add mul:mul and:and or:or xor:xor smax:maxsi umax:maxui smin:minsi umin:minui"
_FLOAT_KINDS = "fadd:add fmul:mul fmax:maxnumf fmin:minnumf fmaximum:maximumf fminimum:minimumf"


def _rows():
    yield from (line.split(" | ") for line in _FORMULAS.strip().splitlines())
    for own, other in pairwise(_UNARY.split()):
        yield "f32", f"intr.{own}(x)", f"{counterpart(f'llvm.intr.{own}')}(x)", f"{other}(x)"


def _case(type, *versions):
    word = re.match(r"[\w.]+", versions[0])[0].rstrip("_").removeprefix("llvm.")
    return Case([f"llvm.{word}"], *[formula(type, version) for version in versions])


def _reductions(element, kinds):
    vector, pairs = f"vector<2x{element}>", [pair.split(":") for pair in kinds.split()]
    signature = f"(%v: {vector}, %a: {element}, %m: vector<2xi1>) -> {element}"
    for (own, kind), (_, other) in pairwise([*pairs, pairs[0]]):
        name, change = f"llvm.intr.vector.reduce.{own}", (f"<{kind}>", f"<{other}>")
        plain, started = [
            f"vector.reduction <{kind}>, %v{start} : {vector} into {element}"
            for start in ("", ", %a")
        ]
        if own in ("fadd", "fmul"):
            source, right = f'"{name}"(%a, %v) : ({element}, {vector})', started
        else:
            source, right = f'"{name}"(%v) : ({vector})', plain
        yield case(name, signature, f"%r = {source} -> {element}", f"%r = {right}", *change)
        if "imum" not in own:
            name, types = f"llvm.intr.vp.reduce.{own}", f"{element}, {vector}, vector<2xi1>, i32"
            source = f'%r = "{name}"(%a, %v, %m, 2_i32) : ({types}) -> {element}'
            right = f"%r = vector.mask %m {{ {started} }} : vector<2xi1> -> {element}"
            yield case(name, signature, source, right, *change)


def _with_overflow(sign, operation):
    """The flag says whether the result is another at twice the width."""
    name, pair = f"llvm.intr.{sign}{operation}.with.overflow", "!llvm.struct<(i4, i1)>"
    extend, other = ("extsi", "extui") if sign == "s" else ("extui", "extsi")
    return case(
        name,
        "(%x: i4, %y: i4) -> i1",
        f'%p = "{name}"(%x, %y) : (i4, i4) -> {pair}; %r = llvm.extractvalue %p[1] : {pair}',
        f"%a = arith.{extend} %x : i4 to i8; %b = arith.{extend} %y : i4 to i8;"
        f" %n = arith.{operation}i %x, %y : i4; %w = arith.{operation}i %a, %b : i8;"
        f" %e = arith.{extend} %n : i4 to i8; %r = arith.cmpi ne, %e, %w : i8",
        *(extend, other),
    )


CASES = [
    *[_case(*row) for row in _rows()],
    *_reductions("i8", _INTEGER_KINDS),
    *_reductions("f32", _FLOAT_KINDS),
    *[_with_overflow(sign, operation) for sign in "su" for operation in ("add", "sub", "mul")],
    case(
        "llvm.intr.sincos",
        "(%x: f32) -> f32",
        '%p = "llvm.intr.sincos"(%x) : (f32) -> !llvm.struct<(f32, f32)>;'
        " %r = llvm.extractvalue %p[1] : !llvm.struct<(f32, f32)>",
        "%r = math.cos %x : f32",
        *("cos", "sin"),
    ),
    case(
        "llvm.intr.powi",
        "(%x: f32, %n: i32, %m: i32) -> f32",
        "%r = llvm.intr.powi(%x, %n) : (f32, i32) -> f32",
        "%r = math.fpowi %x, %n : f32, i32",
        *("%n", "%m"),
    ),
    case(
        "llvm.intr.is.fpclass",
        "(%x: f16) -> i1",
        '%r = "llvm.intr.is.fpclass"(%x) <{bit = 31 : i32}> : (f16) -> i1',
        "%r = arith.cmpf ult, %x, 0.0_f16 : f16",
        *("ult", "ule"),
    ),
    case(
        "llvm.intr.experimental.constrained.fptrunc",
        "(%x: f32, %y: f32) -> f16",
        "%r = llvm.intr.experimental.constrained.fptrunc %x tonearest ignore : f32 to f16",
        "%r = arith.truncf %x : f32 to f16",
        *("%x", "%y"),
    ),
    case(
        "llvm.bitcast",
        "(%v: !V1) -> i32",
        "%w = llvm.bitcast %v : !V1 to i128; %r = arith.trunci %w : i128 to i32",
        "%r = vector.extract %v[0] : i32 from !V1",
        *("[0]", "[3]"),
    ),
    case(
        "llvm.extractelement",
        "(%v: vector<200xi8>, %i: i8) -> i8",
        "%r = llvm.extractelement %v[%i : i8] : vector<200xi8>",
        "%j = arith.index_castui %i : i8 to index;"
        " %r = vector.extract %v[%j] : i8 from vector<200xi8>",
        *("index_castui", "index_cast"),
    ),
    case(
        "llvm.insertelement",
        "(%v: !V1, %x: i32, %i: i64) -> !V1",
        "%r = llvm.insertelement %x, %v[%i : i64] : !V1",
        "%k = arith.andi %i, 3_i64 : i64; %j = arith.index_cast %k : i64 to index;"
        " %r = vector.insert %x, %v[%j] : i32 into !V1",
        *("3_i64", "1_i64"),
    ),
    case(
        "llvm.shufflevector",
        "(%a: !V1, %b: !V1) -> !V1",
        "%r = llvm.shufflevector %a, %b [7, -1, 0, 4] : !V1",
        "%r = vector.shuffle %b, %a [3, 1, 4, 0] : !V1, !V1",
        *("[3,", "[-1,"),
    ),
    case(
        "llvm.shufflevector",
        "(%a: vector<[2]xi8>) -> vector<[2]xi8>",
        "%r = llvm.shufflevector %a, %a [0, 0] : vector<[2]xi8>",
        "%x = vector.extract %a[0] : i8 from vector<[2]xi8>;"
        " %r = vector.broadcast %x : i8 to vector<[2]xi8>",
        *("%a[0]", "%a[1]"),
    ),
    case(
        "llvm.intr.vector.extract",
        "(%v: !V1) -> vector<2xi32>",
        "%r = llvm.intr.vector.extract %v[2] : vector<2xi32> from !V1",
        "%r = vector.shuffle %v, %v [2, 3] : !V1, !V1",
        *("[2, 3]", "[1, 2]"),
    ),
    case(
        "llvm.intr.vector.insert",
        "(%v: !V1, %p: vector<2xi32>) -> !V1",
        "%r = llvm.intr.vector.insert %p, %v[2] : vector<2xi32> into !V1",
        "%r = vector.shuffle %v, %p [0, 1, 4, 5] : !V1, vector<2xi32>",
        *("[0, 1, 4, 5]", "[4, 5, 2, 3]"),
    ),
    case(
        "llvm.intr.vscale",
        "() -> i32",
        '%r = "llvm.intr.vscale"() : () -> i32',
        "%s = vector.vscale; %r = arith.index_cast %s : index to i32",
        *("vector.vscale", "arith.constant 1 : index"),
    ),
    case(
        "llvm.intr.stepvector",
        "() -> !V1",
        "%r = llvm.intr.stepvector : !V1",
        "%r = arith.constant dense<[0, 1, 2, 3]> : !V1",
        *("[0, 1, 2, 3]", "[1, 2, 3, 4]"),
    ),
    case(
        "llvm.intr.get.active.lane.mask",
        "(%b: i8, %n: i8) -> !VB",
        "%r = llvm.intr.get.active.lane.mask %b, %n : i8, i8 to !VB",
        "%i = arith.index_castui %b : i8 to index; %j = arith.index_castui %n : i8 to index;"
        " %d = arith.subi %j, %i : index; %r = vector.create_mask %d : !VB",
        *("index_castui", "index_cast"),
    ),
]
