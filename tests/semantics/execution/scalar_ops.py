"""Makers for arith, math, index and ub."""

from tests.semantics.execution.builder import FLOATS, INTEGERS, listed, makes, shaped, width

# The bound that the checker allows a library function, in units in the last place.
LIBRARY_ULPS = 4

_INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
_FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"


def operands(b, *elements, kinds=("scalar", "scalar", "vector", "tensor")):
    """Values of one shape, and a function that gives the type of another."""
    kind = b.pick(kinds)
    shape = {"scalar": [], "vector": [b.between(1, 6)], "tensor": b.shape(b.between(0, 2))}[kind]
    static = b.blurred(shape) if kind == "tensor" else shape
    values = [
        b.tensor(shape, element, static) if kind == "tensor" else b.of_kind(kind, shape, element)
        for element in elements
    ]
    return values, lambda element: shaped(kind, static, element)


def uniform(b, name, count, element, flags="", ulps=0, **options):
    values, like = operands(b, *[element] * count, **options)
    b.show(b.let(f"{name} {listed(values)} {flags} : $", like(element), values[0].shape), ulps=ulps)


@makes("addi subi muli andi ori xori maxsi maxui minsi minui", "arith.")
def integer_binary(b, name):
    flags = ["", "", "overflow<nsw>", "overflow<nuw>"] if name[6:9] in "add sub mul" else [""]
    uniform(b, name, 2, b.pick([*INTEGERS, "index"]), b.pick(flags))


@makes("divsi divui ceildivsi ceildivui floordivsi remsi remui", "arith.")
def division(b, name):
    # MLIR expands `floordivsi` wrongly above 64 bits.
    element = b.pick([*(INTEGERS[:-1] if name == "arith.floordivsi" else INTEGERS), "index"])
    lhs, rhs = b.literal(element), b.literal(element)
    # This traps on x86, though MLIR defines it.
    if name == "arith.remsi" and (int(lhs), rhs) == (-(2 ** (width(element) - 1)), "-1"):
        lhs = 0
    flag = "exact" if name.startswith("arith.div") and b.chance(0.2) else ""
    b.show(b.let(f"{name} {b.scalar(element, lhs)}, {b.scalar(element, rhs)} {flag} : $", element))


@makes("arith.shli arith.shrsi arith.shrui index.shl index.shrs index.shru")
def shift(b, name):
    element = "index" if name.startswith("index") else b.pick([*INTEGERS, "index"])
    last = width(element) - 1
    amount = b.scalar(element, b.pick([0, last, b.between(0, last), b.between(0, last)]))
    suffix = ": $" if name.startswith("arith") else ""
    b.show(b.let(f"{name} {b.scalar(element)}, {amount} {suffix}", element))


@makes("addui_extended mulsi_extended mului_extended", "arith.")
def extended(b, name):
    element = b.pick(INTEGERS)
    values, like = operands(b, element, element, kinds=("scalar", "vector"))
    types = [like(element), like("i1" if "add" in name else element)]
    text = f"{name} {listed(values)} : {listed(types[: 1 + ('add' in name)])}"
    b.show(*b.let_all(text, types, values[0].shape))


@makes("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", "arith.")
@makes("math.copysign")
def float_binary(b, name):
    flags = ["", "", "", "fastmath<nnan>", "fastmath<ninf>"]
    uniform(b, name, 2, b.pick(FLOATS), b.pick(flags))


@makes("absf ceil floor round roundeven sqrt trunc", "math.")
@makes("arith.negf")
def float_unary(b, name):
    uniform(b, name, 1, b.pick(FLOATS))


@makes("math.fma")
def fma(b, name):
    uniform(b, name, 3, b.pick(["f32", "f64"]))


@makes("acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1", "math.")
@makes("log log10 log1p log2 powf rsqrt sin sinh tan tanh", "math.")
def library(b, name):
    count = 2 if name in ("math.atan2", "math.powf") else 1
    uniform(b, name, count, b.pick(["f32", "f64"]), ulps=LIBRARY_ULPS)


@makes("math.sincos")
def sincos(b, name):
    x = b.scalar(b.pick(["f32", "f64"]))
    b.show(*b.let_all(f"{name} {x.typed}", [x.type] * 2), ulps=LIBRARY_ULPS)


@makes("math.fpowi")
def float_power(b, name):
    base, power = b.scalar(b.pick(["f32", "f64"])), b.scalar("i32", b.between(0, 5))
    b.show(b.let(f"{name} {base}, {power} : $, i32", base.type), ulps=LIBRARY_ULPS)


@makes("math.ipowi")
def integer_power(b, name):
    uniform(b, name, 2, b.pick(INTEGERS[1:]), kinds=["scalar"])


@makes("absi ctlz cttz ctpop", "math.")
def integer_unary(b, name):
    uniform(b, name, 1, b.pick(INTEGERS))


@makes("isnan isfinite", "math.")
def classification(b, name):
    for element in FLOATS:
        b.show(b.let(f"{name} {b.scalar(element).typed}", "i1"))


@makes("arith.cmpi arith.cmpf")
def comparison(b, name):
    is_float = name == "arith.cmpf"
    element = b.pick(FLOATS if is_float else [*INTEGERS, "index"])
    (x, y), like = operands(b, element, element)
    # MLIR folds a dynamic tensor compared with itself to a constant that is invalid.
    others = [y] if "?" in x.type else [x, y, y]
    for predicate in (_FLOAT_PREDICATES if is_float else _INTEGER_PREDICATES).split():
        b.show(b.let(f"{name} {predicate}, {x}, {b.pick(others).typed}", like("i1"), x.shape))


@makes("arith.select")
def select(b, name):
    element = b.pick(FLOATS + INTEGERS)
    (condition, x, y), _ = operands(b, "i1", element, element)
    condition = b.pick([condition, b.scalar("i1")])
    b.show(b.let(f"{name} {condition}, {x}, {y} : {condition.type}, $", x.type, x.shape))


_WIDENINGS = [(a, b) for a in INTEGERS for b in INTEGERS if width(a) < width(b)]
_FLOAT_WIDENINGS = [(a, b) for a in FLOATS for b in FLOATS if width(a) < width(b)]
_TO_FLOAT = [(a, b) for a in INTEGERS for b in FLOATS]
_INDEX_CASTS = [pair for a in INTEGERS for pair in ((a, "index"), ("index", a))]
_SAME_WIDTH = [("f16", "i16"), ("bf16", "i16"), ("f32", "i32"), ("f64", "i64")]
_CASTS = {
    name: pairs
    for names, pairs in {
        "arith.extsi arith.extui": _WIDENINGS,
        "arith.trunci": [pair[::-1] for pair in _WIDENINGS],
        "arith.extf": _FLOAT_WIDENINGS,
        "arith.truncf": [pair[::-1] for pair in _FLOAT_WIDENINGS],
        "arith.sitofp arith.uitofp": _TO_FLOAT,
        "arith.fptosi arith.fptoui": [pair[::-1] for pair in _TO_FLOAT],
        "arith.index_cast arith.index_castui index.casts index.castu": _INDEX_CASTS,
        "arith.bitcast": [*_SAME_WIDTH, *[pair[::-1] for pair in _SAME_WIDTH]],
    }.items()
    for name in names.split()
}


@makes(_CASTS)
def cast(b, name):
    source, target = b.pick(_CASTS[name])
    kinds = ["scalar"] if name.startswith("index") else ["scalar", "vector", "tensor"]
    (x,), like = operands(b, source, kinds=kinds)
    b.show(b.let(f"{name} {x.typed} to $", like(target), x.shape))


@makes("add sub mul and or xor maxs maxu mins minu", "index.")
@makes("divs divu ceildivs ceildivu floordivs rems remu", "index.")
def index_binary(b, name):
    lhs, rhs = b.literal("index"), b.literal("index")
    # MLIR's lowering also divides `1 - lhs` or `-1 - lhs`, which can overflow and trap.
    if name in ("index.floordivs", "index.ceildivs") and rhs == "-1":
        lhs = int(lhs) // 2
    b.show(b.let(f"{name} {b.index(lhs)}, {b.index(rhs)}", "index"))


@makes("index.cmp")
def index_comparison(b, name):
    x, y = b.scalar("index"), b.scalar("index")
    for predicate in _INTEGER_PREDICATES.split():
        b.show(b.let(f"{name} {predicate}({x}, {b.pick([x, y, y])})", "i1"))


@makes("index.constant index.bool.constant index.sizeof arith.constant")
def constants(b, name):
    b.show(
        b.let(f"index.constant {b.literal('index')}", "index"),
        b.let(f"index.bool.constant {b.pick(['true', 'false'])}", "i1"),
        b.let("index.sizeof", "index"),
        *operands(b, b.pick(FLOATS + INTEGERS))[0],
    )


@makes("ub.poison")
def poison_in_the_arm_not_taken(b, name):
    x = b.scalar(b.pick(FLOATS + INTEGERS))
    unused = b.let("ub.poison : $", x.type)
    b.show(b.let(f"arith.select {b.scalar('i1', 1)}, {x}, {unused} : $", x.type))


@makes("builtin.unrealized_conversion_cast")
def identity_cast(b, name):
    x = b.scalar(b.pick(FLOATS + INTEGERS))
    b.show(b.let(f"{name} {x.typed} to $", x.type))
