"""Rewrites of the LLVM dialect's pointers, memory, aggregates, calls and branches."""

from tests.semantics.rewrites.case import case

PAIR = "!llvm.struct<(i8, i32)>"
NUMBERS = "(%x: i32, %y: i32) -> i32"
HEAP = "llvm.func @malloc(i64) -> !P0; llvm.func @free(!P0)"


def at(name, index, base="%p", type="i32", flags=""):
    types = "!P0" if isinstance(index, int) else "!P0, i64"
    return f"{name} = llvm.getelementptr {flags} {base}[{index}] : ({types}) -> !P0, {type}"


def load(pointer="%p", name="%r", type="i32"):
    return f"{name} = llvm.load {pointer} : !P0 -> {type}"


def store(value, pointer="%p", type="i32"):
    return f"llvm.store {value}, {pointer} : {type}, !P0"


def alloca(name="%p", count=1, type="i32"):
    return f"{name} = llvm.alloca {count}_i64 x {type} : (i64) -> !P0"


def memcpy(size, target="%p", source="%q"):
    flag = "<{isVolatile = false}>"
    return f'"llvm.intr.memcpy"({target}, {source}, {size}) {flag} : (!P0, !P0, i64) -> ()'


def malloc(size):
    return f"%p = llvm.call @malloc({size}) : (i64) -> !P0"


def free(pointer="%p"):
    return f"llvm.call @free({pointer}) : (!P0) -> ()"


def _masked(name, operands, types, result="()"):
    aligned = "" if name in ("expandload", "compressstore") else "{alignment = 4 : i32}"
    text = f'"llvm.intr.masked.{name}"({operands}) {aligned} : ({types}) -> {result}'
    return text if result == "()" else f"%r = {text}"


_ONLY_LANE_2 = "%m = arith.constant dense<[false, false, true, false]> : !VB"
_POINTERS = "vector<4x!P0>"
_SPREAD = (
    f"{_ONLY_LANE_2}; %k = arith.constant dense<[9, 9, 3, 9]> : !V1;"
    f" %q = llvm.getelementptr %p[%k] : (!P0, !V1) -> {_POINTERS}, i32"
)
_ROW = f"{alloca(type='!V1')}; {store('%w', type='!V1')}"
# How an access starts, its pointer and the type of that, and the element that lane 2 takes.
_PLACES = [
    (_ONLY_LANE_2, "%p", "!P0", 2),
    (_ONLY_LANE_2, "%p", "!P0", 0),
    (_SPREAD, "%q", _POINTERS, 3),
]
_SAVE, _RESTORE = "%s = llvm.intr.stacksave : !P0", "llvm.intr.stackrestore %s : !P0"
_HINTS = "cache = 1 : i32, hint = 3 : i32, rw = 0 : i32"
_PICK = "%r = arith.select %c, %x, %y : i32", "%x, %y", "%y, %x"

CASES = [
    case(
        "llvm.mlir.constant",
        "() -> i8",
        "%r = llvm.mlir.constant(255 : index) : i8",
        "%r = arith.constant -1 : i8",
        *("-1", "1"),
    ),
    case(
        "llvm.mlir.zero",
        "() -> f32",
        "%r = llvm.mlir.zero : f32",
        "%r = arith.constant 0.0 : f32",
        *("0.0", "-0.0"),
    ),
    *[
        case(
            f"llvm.mlir.{blank} llvm.insertvalue llvm.extractvalue",
            NUMBERS,
            f"%s = llvm.mlir.{blank} : {PAIR}; %t = llvm.insertvalue %x, %s[1] : {PAIR};"
            f" %r = llvm.extractvalue %t[1] : {PAIR}",
            f"%s = llvm.mlir.{blank} : {PAIR}; %z = llvm.mlir.zero : {PAIR};"
            f" %t = llvm.insertvalue %x, %z[1] : {PAIR}; %r = llvm.extractvalue %t[1] : {PAIR}",
            *("%t[1]", "%s[1]"),
        )
        for blank in ("poison", "undef")
    ],
    case(
        "llvm.select",
        "(%c: i1, %x: i32, %y: i32) -> i32",
        "%r = llvm.select %c, %x, %y : i1, i32",
        *_PICK,
    ),
    case(
        "llvm.alloca llvm.load llvm.store",
        NUMBERS,
        f"{alloca()}; {store('%y')}; {store('%x')}; {load()}",
        f"{alloca(count=2)}; {at('%q', 1)}; {store('%x', '%q')}; {load('%q')}",
        *("2_i64", "1_i64"),
    ),
    case(
        "llvm.getelementptr",
        "(%p: !P0, %i: i64) -> i32",
        f"%q = llvm.getelementptr %p[%i, 1] : (!P0, i64) -> !P0, {PAIR}; {load('%q')}",
        f"{at('%s', '%i', type='i64')}; {at('%q', 4, '%s', 'i8')}; {load('%q')}",
        *("[4]", "[0]"),
    ),
    case(
        "llvm.ptrtoint",
        "(%p: !P0) -> i64",
        f"{at('%q', 3)}; %a = llvm.ptrtoint %p : !P0 to i64; %b = llvm.ptrtoint %q : !P0 to i64;"
        " %r = llvm.sub %b, %a : i64",
        "%r = arith.constant 12 : i64",
        *("12", "3"),
    ),
    case(
        "llvm.inttoptr",
        NUMBERS,
        f"{alloca(count=3)}; {store('%y')}; {at('%s', 2)}; {store('%x', '%s')};"
        " %a = llvm.ptrtoint %p : !P0 to i64; %b = llvm.add %a, 8_i64 : i64;"
        f" %q = llvm.inttoptr %b : i64 to !P0; {load('%q')}",
        "%x",
        *("%x", "%y"),
    ),
    case(
        "llvm.addrspacecast",
        "(%p: !P0, %q: !P0) -> i32",
        "%s = llvm.addrspacecast %p : !P0 to !llvm.ptr<1>; %r = llvm.load %s : !llvm.ptr<1> -> i32",
        load(),
        *("%p", "%q"),
    ),
    case(
        "llvm.intr.memcpy",
        NUMBERS,
        f"{alloca()}; {alloca('%q')}; {store('%y')}; {store('%x', '%q')}; {memcpy('4_i64')};"
        f" {load()}",
        "%x",
        *("%x", "%y"),
    ),
    case(
        "llvm.intr.stacksave llvm.intr.stackrestore",
        NUMBERS,
        f"{_SAVE}; {alloca()}; {store('%x')}; {load()}; {_RESTORE}",
        f"{alloca()}; {_SAVE}; {store('%x')}; {_RESTORE}; {load()}",
        *(f"{alloca()}; {_SAVE}", f"{_SAVE}; {alloca()}"),
    ),
    case(
        "llvm.atomicrmw",
        NUMBERS,
        f"{alloca()}; {store('%x')}; %o = llvm.atomicrmw sub %p, %y acq_rel : !P0, i32;"
        f" {load(name='%n')}; %r = arith.xori %o, %n : i32",
        "%n = arith.subi %x, %y : i32; %r = arith.xori %x, %n : i32",
        *("subi", "addi"),
    ),
    case(
        "llvm.cmpxchg",
        "(%x: i32, %y: i32, %z: i32) -> i32",
        f"{alloca()}; {store('%x')}; %o = llvm.cmpxchg %p, %y, %z acq_rel monotonic : !P0, i32;"
        f" {load()}",
        "%c = arith.cmpi eq, %x, %y : i32; %r = arith.select %c, %z, %x : i32",
        *("eq", "ne"),
    ),
    case(
        "llvm.intr.assume",
        NUMBERS,
        "%c = arith.cmpi sle, %x, %y : i32; llvm.intr.assume %c : i1;"
        " %r = arith.maxsi %x, %y : i32",
        "%y",
        *("%y", "%x"),
    ),
    case(
        "llvm.intr.prefetch",
        "(%p: !P0) -> i32",
        f'{at("%q", 9)}; "llvm.intr.prefetch"(%q) <{{{_HINTS}}}> : (!P0) -> (); {load()}',
        f"{at('%q', 9)}; {load()}",
        *("%r =", f"{load('%q', '%unused')}; %r ="),
    ),
    *[
        case(
            f"llvm.intr.masked.{name}",
            "(%w: !V1, %v: !V1) -> !V1",
            f"{_ROW}; {start}; {_masked(name, f'{pointer}, %m, %v', f'{type}, !VB, !V1', '!V1')}",
            f"%r = vector.shuffle %v, %w [0, 1, {4 + index}, 3] : !V1, !V1",
            *(f"{4 + index},", "5,"),
        )
        for name, (start, pointer, type, index) in zip(
            ("load", "expandload", "gather"), _PLACES, strict=True
        )
    ],
    *[
        case(
            f"llvm.intr.masked.{name}",
            "(%w: !V1, %v: !V1) -> !V1",
            f"{_ROW}; {start}; {_masked(name, f'%v, {pointer}, %m', f'!V1, {type}, !VB')};"
            f" {load(type='!V1')}",
            f"%x = vector.extract %v[2] : i32 from !V1;"
            f" %r = vector.insert %x, %w[{index}] : i32 into !V1",
            *(f"%w[{index}]", "%w[1]"),
        )
        for name, (start, pointer, type, index) in zip(
            ("store", "compressstore", "scatter"), _PLACES, strict=True
        )
    ],
    case(
        "llvm.call",
        NUMBERS,
        "%q = llvm.call @malloc(8_i64) : (i64) -> !P0;"
        f" {store('%x', '%q')}; {load('%q')}; {free('%q')}",
        f"{malloc('4_i64')}; {store('%x')}; {load()}; {free()}",
        *("4_i64", "0_i64"),
        symbols=HEAP,
    ),
    case(
        "llvm.mlir.global llvm.mlir.addressof",
        "() -> i32",
        f"%p = llvm.mlir.addressof @g : !P0; {at('%q', 1)}; {load('%q')}",
        "%r = arith.constant 7 : i32",
        *("7", "5"),
        symbols="llvm.mlir.global constant @g(dense<[5, 7]> : tensor<2xi32>)"
        " : !llvm.array<2 x i32>",
    ),
    case(
        "llvm.func llvm.return llvm.br llvm.cond_br",
        "(%c: i1, %x: i32, %y: i32) -> i32",
        "%r = llvm.call @pick(%c, %x, %y) : (i1, i32, i32) -> i32",
        *_PICK,
        symbols="llvm.func internal @pick(%c: i1, %x: i32, %y: i32) -> i32 {;"
        " llvm.cond_br %c, ^end(%x : i32), ^other; ^other:; llvm.br ^end(%y : i32);"
        " ^end(%r: i32):; llvm.return %r : i32; }",
    ),
    case(
        "llvm.switch llvm.unreachable",
        "(%k: i8, %x: i32, %y: i32) -> i32",
        "llvm.switch %k : i8, ^never [3: ^end(%x : i32), -1: ^end(%y : i32)];"
        " ^never:; llvm.unreachable; ^end(%r: i32):",
        "%c = arith.cmpi sgt, %k, 0_i8 : i8; %r = arith.select %c, %x, %y : i32",
        *("sgt", "ugt"),
    ),
]
