"""Rewrites of arith, math and index."""

import re
from itertools import pairwise

from mlir_prove.semantics.interpreter.registry import all_meanings
from tests.semantics.notation import formula
from tests.semantics.rewrites.case import Case, case

# The type, the source (whose outermost op the line is about), the rewrite and the near miss.
_FORMULAS = """
i8 | addi(x, y) | subi(x, subi(0, y)) | addi(x, y, nsw)
i8 | addi(x, y, nsw) | addi(y, x) | addi(y, x, nuw)
i8 | subi(x, y) | addi(addi(x, xori(y, -1)), 1) | addi(x, xori(y, -1))
i8 | muli(x, 4) | shli(x, 2) | shli(x, 2, nuw)
i8 | andi(x, y) | subi(ori(x, y), xori(x, y)) | subi(xori(x, y), ori(x, y))
i8 | ori(x, y) | addi(andi(x, y), xori(x, y)) | addi(x, y)
i8 | xori(x, y) | subi(ori(x, y), andi(x, y)) | ori(x, y)
i8 | divsi(x, 4, exact) | shrsi(x, 2) | shrui(x, 2)
i8 | divsi(x, 2) | shrsi(addi(x, shrui(x, 7)), 1) | shrsi(x, 1)
i8 | divui(x, 4) | shrui(x, 2) | shrui(x, 2, exact)
i8 | floordivsi(x, 4) | shrsi(x, 2) | divsi(x, 4)
i8 | ceildivsi(x, 2) | subi(x, shrsi(x, 1)) | divsi(addi(x, 1), 2)
i8 | ceildivui(x, 2) | subi(x, shrui(x, 1)) | divui(addi(x, 1), 2)
i8 | remsi(x, 3) | subi(x, muli(divsi(x, 3), 3)) | subi(x, muli(floordivsi(x, 3), 3))
i8 | remui(x, 8) | andi(x, 7) | remsi(x, 8)
i8 | shli(x, 1) | addi(x, x) | addi(x, x, nsw)
i8 | shrsi(x, 7) | extsi(cmpi(slt, x, 0), i8) | extui(cmpi(slt, x, 0), i8)
i8 | shrui(x, 7) | extui(cmpi(slt, x, 0), i8) | extui(cmpi(sle, x, 0), i8)
i8 | maxsi(x, y) | select(cmpi(sgt, x, y), x, y) | select(cmpi(ugt, x, y), x, y)
i8 | maxui(x, y) | select(cmpi(ugt, x, y), x, y) | select(cmpi(sgt, x, y), x, y)
i8 | minsi(x, y) | select(cmpi(slt, x, y), x, y) | select(cmpi(ult, x, y), x, y)
i8 | minui(x, y) | select(cmpi(ult, x, y), x, y) | select(cmpi(slt, x, y), x, y)
i8 | cmpi(ult, x, y) | cmpi(sgt, xori(y, -128), xori(x, -128)) | cmpi(sgt, y, x)
i1 | select(x, y, 0) | select(xori(x, 1), 0, y) | andi(x, y)
i8 | addui_extended(x, y)[1] | cmpi(ult, addi(x, y), x) | cmpi(ule, addi(x, y), x)
i8 | mulsi_extended(x, 2)[1] | shrsi(x, 7) | shrui(x, 7)
i8 | mului_extended(x, 2)[1] | shrui(x, 7) | shrsi(x, 7)
i8 | extsi(x, i32) | extsi(extsi(x, i16), i32) | extui(extsi(x, i16), i32)
i8 | extui(x, i32) | extsi(extui(x, i16), i32) | extui(extsi(x, i16), i32)
i32 | trunci(x, i8) | trunci(andi(x, 255), i8) | trunci(andi(x, 255), i8, nsw)
i8 | index_cast(index_cast(x, index), i32) | extsi(x, i32) | extui(x, i32)
i8 | index_castui(x, index) | index_cast(extui(x, i32), index) | index_cast(x, index)
i8 | index.casts(x, index) | index_cast(x, index) | index_castui(x, index)
i8 | index.castu(x, index) | index_castui(x, index) | index_cast(x, index)
index | index.cmp(ult, x, y) | cmpi(ugt, y, x) | cmpi(sgt, y, x)
i8 | absi(x) | maxsi(x, subi(0, x)) | maxsi(x, subi(0, x, nsw))
i8 | ctlz(ori(x, 64)) | subi(1, shrui(x, 7)) | shrui(x, 7)
i8 | cttz(x) | ctpop(andi(subi(x, 1), xori(x, -1))) | ctpop(xori(subi(x, 1), x))
i4 | ctpop(xori(x, -1)) | subi(4, ctpop(x)) | subi(3, ctpop(x))
i8 | ipowi(x, 3) | muli(x, muli(x, x)) | muli(x, x)
f32 | addf(x, -0.0) | x | addf(x, 0.0)
f16 | subf(x, y) | addf(negf(y), x) | negf(subf(y, x))
f16 | mulf(x, 2.0) | addf(x, x) | addf(x, x, ninf)
f16 | divf(x, 2.0) | mulf(x, 0.5) | mulf(x, 0.5005)
f32 | remf(x, y) | remf(mulf(x, 1.0), y) | remf(x, absf(x))
f32 | negf(x) | subf(-0.0, x) | subf(0.0, x)
f32 | maximumf(x, y) | negf(minimumf(negf(x), negf(y))) | maxnumf(x, y)
f32 | minimumf(x, y) | negf(maximumf(negf(x), negf(y))) | select(cmpf(ult, x, y), x, y)
f32 | maxnumf(x, 1.0) | select(cmpf(ogt, x, 1.0), x, 1.0) | select(cmpf(ugt, x, 1.0), x, 1.0)
f32 | minnumf(x, y) | minnumf(y, x) | minimumf(y, x)
f32 | cmpf(olt, x, y) | xori(cmpf(uge, x, y), 1) | xori(cmpf(oge, x, y), 1)
f16 | extf(x, f64) | extf(extf(x, f32), f64) | extf(truncf(extf(x, f32), bf16), f64)
f16 | truncf(extf(x, f32), f16) | x | truncf(extf(truncf(x, f8E5M2), f32), f16)
i8 | sitofp(x, f32) | sitofp(extsi(x, i32), f32) | sitofp(extui(x, i32), f32)
i8 | uitofp(x, f32) | sitofp(extui(x, i32), f32) | sitofp(x, f32)
f16 | fptosi(x, i8) | trunci(fptosi(x, i32), i8) | fptosi(floor(x), i8)
f16 | fptoui(x, i8) | trunci(fptosi(x, i32), i8) | fptosi(x, i8)
f32 | bitcast(xori(bitcast(x, i32), -2147483648), f32) | negf(x) | absf(x)
f32 | absf(x) | copysign(x, 1.0) | select(cmpf(olt, x, 0.0), negf(x), x)
f32 | copysign(x, -1.0) | negf(absf(x)) | negf(x)
f16 | ceil(x) | negf(floor(negf(x))) | subf(0.0, floor(negf(x)))
f16 | floor(x) | negf(ceil(negf(x))) | trunc(x)
f16 | trunc(x) | copysign(floor(absf(x)), x) | floor(x)
f16 | round(x) | negf(round(negf(x))) | roundeven(x)
f16 | roundeven(x) | roundeven(roundeven(x)) | round(x)
f8E4M3 | fma(x, 2.0, -0.0) | addf(x, x) | addf(addf(x, x), 0.0)
f32 | sqrt(absf(x)) | sqrt(absf(negf(x))) | sqrt(x)
f16 | rsqrt(x) | divf(1.0, sqrt(x)) | sqrt(divf(1.0, x))
f32 | clampf(x, y, z) | maximumf(minimumf(x, z), y) | maximumf(minimumf(x, y), z)
f32 | isnan(x) | cmpf(uno, x, x) | cmpf(ord, x, x)
f16 | isinf(x) | cmpf(ogt, absf(x), 65504.0) | cmpf(ugt, absf(x), 65504.0)
f16 | isfinite(x) | cmpf(ole, absf(x), 65504.0) | cmpf(olt, absf(x), 65504.0)
f32 | isnormal(x) | andi(isnormal(negf(x)), isfinite(x)) | isfinite(x)
f32 | sincos(x)[1] | cos(x) | sin(x)
f32 | powf(x, y) | powf(x, negf(negf(y))) | powf(y, x)
f32 | atan2(x, y) | atan2(mulf(x, 1.0), y) | atan2(y, x)
"""

# Each op of the index dialect, its namesake in arith, and an op that is easily taken for it.
_INDEX = """add addi subi, sub subi addi, mul muli addi, and_ andi ori, or_ ori xori, xor xori ori,
    maxs maxsi maxui, maxu maxui maxsi, mins minsi minui, minu minui minsi, divs divsi floordivsi,
    divu divui divsi, ceildivs ceildivsi divsi, ceildivu ceildivui divui, rems remsi remui,
    floordivs floordivsi divsi, remu remui remsi, shl shli shrui, shrs shrsi shrui,
    shru shrui shrsi"""

# A proof knows nothing of these but that each is a function.
_LIBRARY = """acos asin acosh asinh atan atanh tanh erf erfc cos cosh sinh sin tan cbrt exp exp2
    expm1 log1p log log2 log10 acos"""


def _rows():
    yield from (line.split(" | ") for line in _FORMULAS.strip().splitlines())
    for own, same, other in map(str.split, _INDEX.split(",")):
        yield "index", f"index.{own}(x, y)", f"{same}(x, y)", f"{other}(x, y)"
    for own, other in pairwise(_LIBRARY.split()):
        yield "f32", f"{own}(x)", f"{own}(mulf(x, 1.0))", f"{other}(x)"


def _case(type, *versions):
    word = re.match(r"[\w.]+", versions[0])[0].rstrip("_")
    ops = [name for name in (word, f"arith.{word}", f"math.{word}") if name in all_meanings()]
    return Case(ops, *[formula(type, version) for version in versions])


CASES = [
    *[_case(*row) for row in _rows()],
    case(
        "arith.constant index.constant index.sizeof",
        "() -> index",
        "%a = index.sizeof; %b = index.constant 3; %c = index.add %a, %b;"
        " %r = index.add %c, 1_index",
        "%r = arith.constant 68 : index",
        *("68", "36"),
    ),
    case(
        "index.bool.constant",
        "() -> i1",
        "%r = index.bool.constant true",
        "%r = arith.constant true",
        *("true", "false"),
    ),
    case(
        "math.fpowi",
        "(%x: f32, %n: i8) -> f32",
        "%r = math.fpowi %x, %n : f32, i8",
        "%m = arith.extsi %n : i8 to i32; %r = math.fpowi %x, %m : f32, i32",
        *("extsi", "extui"),
    ),
    case(
        "ub.poison",
        "(%c: i1, %x: i8, %y: i8) -> i8",
        "%p = ub.poison : i8; %r = arith.select %c, %x, %p : i8",
        "%x",
        *("%x", "%y"),
    ),
    case(
        "builtin.unrealized_conversion_cast",
        "(%x: i8, %y: i8) -> i8",
        "%r = builtin.unrealized_conversion_cast %x : i8 to i8",
        "%x",
        *("%x", "%y"),
    ),
]
