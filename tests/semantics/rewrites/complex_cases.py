"""Rewrites of the complex dialect."""

from tests.semantics.rewrites.case import case

C = "complex<f32>"
_PARTS = f"%x = complex.re %z : {C}; %y = complex.im %z : {C}; "
_BOTH = _PARTS + f"%u = complex.re %w : {C}; %v = complex.im %w : {C}; "
_JOIN = f"; %r = complex.create %p, %q : {C}"
_UNARY, _BINARY = f"(%z: {C}) -> {C}", f"(%z: {C}, %w: {C}) -> {C}"


def _floats(text):
    """`p = addf x u` for `%p = arith.addf %x, %u : f32`."""
    lines = []
    for result, _, op, *operands in map(str.split, text.split(";")):
        dialect = "math" if op == "atan2" else "arith"
        lines.append(f"%{result} = {dialect}.{op} %{', %'.join(operands)} : f32")
    return ";".join(lines)


def _lowered(name, signature, steps, *changes):
    operands, parts = ("%z, %w", _BOTH) if signature == _BINARY else ("%z", _PARTS)
    source = f"%r = complex.{name} {operands} : {C}"
    return case(f"complex.{name}", signature, source, parts + _floats(steps) + _JOIN, *changes)


def _of_twice_negated(name, rest="", result=C):
    """The near miss takes the function of the conjugate, or of half the number for `abs`."""
    types = f"{C}, i8" if name == "powi" else C
    return case(
        f"complex.{name}",
        f"(%z: {C}, %w: {C}, %n: i8) -> {result}",
        f"%a = complex.neg %z : {C}; %b = complex.neg %a : {C};"
        f"%r = complex.{name} %b{rest} : {types}",
        f"%c = complex.conj %z : {C}; %d = complex.add %z, %z : {C};"
        f"%r = complex.{name} %z{rest} : {types}",
        f"complex.{name} %z",
        f"complex.{name} {'%d' if name == 'abs' else '%c'}",
    )


def _compared(name, predicate, joined, wrong):
    return case(
        f"complex.{name}",
        f"(%z: {C}, %w: {C}) -> i1",
        f"%r = complex.{name} %z, %w : {C}",
        f"{_BOTH}%p = arith.cmpf {predicate}, %x, %u : f32;"
        f"%q = arith.cmpf {predicate}, %y, %v : f32; %r = arith.{joined} %p, %q : i1",
        predicate,
        wrong,
    )


CASES = [
    case(
        "complex.create complex.re complex.im",
        _UNARY,
        f"{_PARTS}%r = complex.create %x, %y : {C}",
        f"%a = complex.conj %z : {C}; %r = complex.conj %a : {C}",
        "conj %a",
        "neg %a",
    ),
    case(
        "complex.constant",
        f"() -> {C}",
        f"%r = complex.constant [1.5 : f32, -0.0 : f32] : {C}",
        f"%r = complex.create 1.5_f32, -0.0_f32 : {C}",
        "-0.0",
        "0.0",
    ),
    case(
        "complex.bitcast",
        "(%i: i64) -> f32",
        f"%z = complex.bitcast %i : i64 to {C}; %r = complex.im %z : {C}",
        "%h = arith.shrsi %i, 32_i64 : i64; %t = arith.trunci %h : i64 to i32;"
        "%r = arith.bitcast %t : i32 to f32",
        "32_i64",
        "0_i64",
    ),
    _lowered("neg", _UNARY, "p = negf x; q = negf y", "%p, %q", "%p, %y"),
    _lowered("conj", _UNARY, "n = negf x; p = negf n; q = negf y", "%p, %q", "%n, %q"),
    _lowered("add", _BINARY, "p = addf u x; q = addf y v", "%y, %v", "%y, %u"),
    _lowered("sub", _BINARY, "p = subf x u; q = subf y v", "%y, %v", "%v, %y"),
    _lowered(
        "mul",
        _BINARY,
        "a = mulf x u; b = mulf y v; c = mulf x v; d = mulf y u; p = subf a b; q = addf c d",
        "subf",
        "addf",
    ),
    _lowered(
        "div",
        _BINARY,
        "a = mulf x u; b = mulf y v; c = mulf x v; d = mulf y u; e = addf a b; f = subf d c;"
        "g = mulf u u; h = mulf v v; n = addf g h; p = divf e n; q = divf f n",
        "%d, %c",
        "%c, %d",
    ),
    case(
        "complex.angle",
        f"(%z: {C}) -> f32",
        f"%r = complex.angle %z : {C}",
        _PARTS + _floats("r = atan2 y x"),
        "%y, %x",
        "%x, %y",
    ),
    _compared("eq", "oeq", "andi", "ueq"),
    _compared("neq", "une", "ori", "one"),
    _of_twice_negated("abs", result="f32"),
    _of_twice_negated("powi", ", %n"),
    *[_of_twice_negated(name, ", %w") for name in ("atan2", "pow")],
    *map(_of_twice_negated, ["cos", "exp", "expm1", "log", "log1p", "rsqrt"]),
    *map(_of_twice_negated, ["sign", "sin", "sqrt", "tan", "tanh"]),
]
