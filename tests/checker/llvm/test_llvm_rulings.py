"""What `docs/llvm.md` says of casts, pointers and memory, and the limits that it lists."""

import pytest

from mlir_prove.ir.schema import known_schema
from tests.checker.llvm.pairs import assert_verdict, checked
from tests.semantics.notation import function
from tests.semantics.rewrites.llvm_memory_cases import (
    HEAP,
    alloca,
    at,
    free,
    load,
    malloc,
    memcpy,
    store,
)

DESCRIPTOR = "!llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>"
PARTS = "!llvm.struct<(f32, f32)>"
NUMBER, POINTERS = "(%x: i32) -> i32", "(%p: !P0, %q: !P0, %x: i32) -> i32"
SHOW = "llvm.func @show(!P0)"
SHOWN = "llvm.call @show(%p) : (!P0) -> ()"
KEPT = f"{store('%x')}; {load()}"
ADDRESS = "%a = llvm.ptrtoint %p : !P0 to i64"


def cast(name, value, old, new):
    return f"{name} = builtin.unrealized_conversion_cast {value} : {old} to {new}"


def with_field(position, value, type="!M1"):
    """The first element of `%m`, by way of a descriptor with another field."""
    return (
        f"%none = llvm.mlir.poison : i64; {cast('%d', '%m', type, DESCRIPTOR)};"
        f" %e = llvm.insertvalue {value}, %d[{position}] : {DESCRIPTOR};"
        f" {cast('%n', '%e', DESCRIPTOR, type)}; %r = memref.load %n[0_index] : {type}"
    )


def real_part(blank):
    return (
        f"%s = llvm.mlir.{blank} : {PARTS}; %t = llvm.insertvalue %x, %s[0] : {PARTS};"
        f" {cast('%z', '%t', PARTS, 'complex<f32>')}; %r = complex.re %z : complex<f32>"
    )


def remainder(divisor):
    return f"{malloc('4_i64')}; {ADDRESS}; %r = llvm.urem %a, {divisor}_i64 : i64"


def moved(flags, index):
    there_and_back = f"{at('%s', index, flags=flags)}; {at('%q', -index, '%s')}"
    return f"{alloca()}; {there_and_back}; {store('%x', '%q')}; {load()}"


def second(cell, type, alignment=""):
    """Loads from the second cell of an aligned block."""
    return (
        f"%p = llvm.alloca 8_i64 x {cell} {{alignment = 8}} : (i64) -> !P0;"
        f" {at('%q', 1, type=cell)};"
        f" %v = llvm.load %q {alignment} : !P0 -> {type}; %r = llvm.or %x, %x : i32"
    )


FIRST = "%r = memref.load %m[0_index] : !M1"
BLANK = "%r = llvm.mlir.{} : i32".format


# The signature, the source, the target, the verdict, and any symbols.
def assumed(pointer):
    start = f"%p = llvm.alloca 4_i64 x i32 {{alignment = 8}} : (i64) -> !P0; {at('%q', 1)}"
    promise = f'llvm.intr.assume 1_i1 ["align"({pointer}, 8_i64 : !P0, i64)] : i1'
    return f"{start}; {promise}; %r = llvm.or %x, %x : i32"


def in_classes(bits):
    return f'%r = "llvm.intr.is.fpclass"(%x) <{{bit = {bits} : i32}}> : (f32) -> i1'


ORDERED = "%r = arith.cmpf ord, %x, %x : f32"

RULINGS = {
    "every class but NaN": ("(%x: f32) -> i1", ORDERED, in_classes(1020), "proved"),
    "one infinity too few": ("(%x: f32) -> i1", ORDERED, in_classes(1016), "refuted"),
    "a true assumption of alignment": (NUMBER, "%x", assumed("%p"), "proved"),
    "a source that assumes alignment": (NUMBER, assumed("%p"), "%x", "proved"),
    "a false assumption of alignment": (NUMBER, "%x", assumed("%q"), "refuted: not aligned"),
    "casts that cancel": (
        *("(%m: !M1) -> !M1", "%m"),
        *(
            f"{cast('%d', '%m', '!M1', DESCRIPTOR)}; {cast('%r', '%d', DESCRIPTOR, '!M1')}",
            "proved",
        ),
    ),
    "a field that fits its type": ("(%m: !M1) -> i32", FIRST, with_field(2, "0_i64"), "proved"),
    "a field against its type": ("(%m: !M1) -> i32", FIRST, with_field(2, "1_i64"), "refuted"),
    "a poison field": ("(%m: !M1) -> i32", FIRST, with_field("4, 0", "%none"), "refuted"),
    "both parts": ("(%x: f32) -> f32", "%x", real_part("zero"), "proved"),
    "a poison part": ("(%x: f32) -> f32", "%x", real_part("poison"), "refuted: poison"),
    "pointers may overlap": (
        *(POINTERS, f"{load('%q')}; {store('%x')}", f"{store('%x')}; {load('%q')}", "refuted"),
    ),
    "a pointer may be null": (
        "(%p: !P0) -> i1",
        '%z = llvm.mlir.zero : !P0; %r = llvm.icmp "eq" %p, %z : !P0',
        *("%r = arith.constant false", "tested"),
    ),
    "a pointer may have elements before it": (
        *(POINTERS, f"{at('%s', -1)}; {load('%s')}", "%x", "refuted"),
    ),
    "a returned pointer shows its offset": (
        "(%p: !P0) -> !P0",
        at("%r", 1),
        at("%r", 2),
        "refuted",
    ),
    "an external sees all of an allocation": (
        "(%x: i32, %y: i32)",
        *[f"{alloca(count=2)}; {at('%q', 1)}; {store(v, '%q')}; {SHOWN}" for v in ("%x", "%y")],
        *("refuted: @show", SHOW),
    ),
    "a pointer reaches one allocation": (
        *(NUMBER, "%x"),
        f"{alloca('%s')}; {alloca()}; {ADDRESS}; %b = llvm.ptrtoint %s : !P0 to i64;"
        f" %d = llvm.sub %a, %b : i64; {at('%q', '%d', '%s', 'i8')}; {store('%x', '%q')}; {load()}",
        "refuted: leaves the allocation",
    ),
    "a constant points into none": (
        *(NUMBER, "%x", f"%p = llvm.inttoptr 4096_i64 : i64 to !P0; {KEPT}", "refuted"),
    ),
    "a pointer may stray": (NUMBER, "%x", moved("", 2), "proved"),
    "inbounds allows the end": (NUMBER, "%x", moved("inbounds", 1), "proved"),
    "inbounds allows no more": (NUMBER, "%x", moved("inbounds", 2), "refuted: poison"),
    "nuw allows no step back": (NUMBER, "%x", moved("nuw", -1), "refuted: poison"),
    "new memory is poison": (
        "() -> i32",
        BLANK("zero"),
        f"{alloca()}; {load()}",
        "refuted: poison",
    ),
    "undef may be zero": ("() -> i32", BLANK("undef"), BLANK("zero"), "proved"),
    "undef need not be zero": ("() -> i32", BLANK("zero"), BLANK("undef"), "tested"),
    "malloc aligns to 16": (
        "() -> i64",
        "%r = llvm.mlir.zero : i64",
        remainder(16),
        "proved",
        HEAP,
    ),
    "and no more": ("() -> i64", "%r = llvm.mlir.zero : i64", remainder(32), "tested", HEAP),
    "a use after a free": (
        NUMBER,
        "%x",
        f"{malloc('4_i64')}; {free()}; {KEPT}",
        "refuted: free",
        HEAP,
    ),
    "a free of the stack": (NUMBER, "%x", f"{alloca()}; {KEPT}; {free()}", "refuted: free", HEAP),
    "a malloc of another type": (
        *(NUMBER, "%x", f"%p = llvm.call @malloc(%x, %x) : (i32, i32) -> !P0; {KEPT}"),
        *("unsupported", "llvm.func @malloc(i32, i32) -> !P0"),
    ),
    "a stated alignment": (
        NUMBER,
        "%x",
        second("i32", "vector<2xi32>", "{alignment = 4}"),
        "proved",
    ),
    "the type's alignment": (NUMBER, "%x", second("i32", "vector<2xi32>"), "refuted: aligned"),
    "an alignment in bytes": (NUMBER, "%x", second("i8", "i32"), "tested: aligned"),
    "puts ends the line": (
        "()",
        'vector.print str "a\\0A"',
        "%p = llvm.mlir.addressof @text : !P0; llvm.call @puts(%p) : (!P0) -> ()",
        "proved",
        'llvm.func @puts(!P0); llvm.mlir.global private constant @text("a\\00")',
    ),
    "pointers are to whole elements": (
        POINTERS,
        f"{store('%x', '%q')}; {KEPT}; {load('%q', '%unused')}",
        f"{store('%x', '%q')}; {store('%x')}; {load('%q')}",
        "proved",
    ),
    "maxnum gives either zero": (
        "() -> f32",
        "%r = llvm.intr.maxnum(0.0_f32, -0.0_f32) : (f32, f32) -> f32",
        *("%r = arith.constant -0.0 : f32", "proved"),
    ),
    "a copy that overlaps": (
        *("()", "", f"{alloca(count=3)}; {at('%q', 1)}; {memcpy('8_i64')}", "refuted: overlap"),
    ),
    "poison spreads in a bitcast": (
        "(%x: i8) -> i8",
        "%x",
        "%e = llvm.mlir.poison : vector<2xi8>;"
        " %v = llvm.insertelement %x, %e[0_i32 : i32] : vector<2xi8>;"
        " %w = llvm.bitcast %v : vector<2xi8> to i16; %r = llvm.trunc %w : i16 to i8",
        "refuted: poison",
    ),
}


def refused(target, symbols="", words=""):
    return POINTERS, load(), target, f"unsupported: {words}", symbols


COUNTED = "(%x: i32, %n: index) -> i32"
LOOP = "scf.for %i = 0_index to %n step 1_index"
IDLE = f"{LOOP} {{}}; %r = llvm.or %x, %x : i32"
TWO = f"{alloca()}; {alloca('%q')}; {store('%x')}; {store('%x', '%q')}"
LOADS = f"{{; {load()}; llvm.return %r : i32; }}"
SCOPE = "#llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>"
LIMITS = {
    "memory of another type": (
        *("(%x: i32) -> f32", "%r = llvm.bitcast %x : i32 to f32"),
        *(f"{alloca(count=2)}; {store('%x')}; {load(type='f32')}", "tested"),
    ),
    "a pointer that a loop stores": (
        *(COUNTED, IDLE),
        f"{TWO}; {alloca('%c', type='!P0')}; {store('%p', '%c', '!P0')};"
        f" {LOOP} {{; {store('%q', '%c', '!P0')}; }}; {load('%c', '%e', '!P0')}; {load('%e')}",
        "bounded",
    ),
    "a pointer behind an argument": (
        *(POINTERS, f"{load('%p', '%s', '!P0')}; {load('%s')}"),
        *(f"{load('%p', '%s', '!P0')}; {at('%t', 0, '%s')}; {load('%t')}", "unknown"),
    ),
    "a pointer that changes allocation": (
        *(COUNTED, IDLE),
        f"{TWO}; %e:2 = {LOOP} iter_args(%s = %p, %t = %q) -> (!P0, !P0) {{;"
        f" {store('%x', '%s')}; scf.yield %t, %s : !P0, !P0; }}; {load('%e#0')}",
        "bounded",
    ),
    "an indirect call": refused("%r = llvm.call %q() : !P0, () -> i32"),
    "a variadic call": refused(
        "%r = llvm.call @g(%x) vararg(!llvm.func<i32 (...)>) : (i32) -> i32",
        "llvm.func @g(...) -> i32",
    ),
    "a volatile load": refused("%r = llvm.load volatile %p : !P0 -> i32", words="volatile"),
    "an atomic load": refused(
        "%r = llvm.load %p atomic acquire {alignment = 4} : !P0 -> i32", words="atomic"
    ),
    "an alias scope": refused(
        f"%r = llvm.load %p {{alias_scopes = [{SCOPE}]}} : !P0 -> i32", words="alias_scopes"
    ),
    "a loop annotation": refused(
        "llvm.br ^next {loop_annotation = #llvm.loop_annotation<mustProgress = true>};"
        f" ^next:; {load()}",
        words="loop_annotation",
    ),
    "a promise on an argument": refused(
        "%r = llvm.call @g(%p) : (!P0) -> i32",
        f"llvm.func internal @g(%p: !P0 {{llvm.noalias}}) -> i32 {LOADS}",
        "noalias",
    ),
    "a global of each thread": refused(
        f"%g = llvm.mlir.addressof @g : !P0; {load('%g')}",
        "llvm.mlir.global thread_local @g(0 : i32) : i32",
    ),
    "a pointer beside a memref": (
        "(%p: !P0, %m: !M1) -> i32",
        load(),
        FIRST,
        "unsupported: beside",
    ),
    "a pointer from an external": refused(
        f"%s = llvm.call @g() : () -> !P0; {load('%s')}", "llvm.func @g() -> !P0"
    ),
    "an unknown op on a pointer": refused(f'"other.op"(%p) : (!P0) -> (); {load()}'),
    "a flag on a reduction": (
        "(%v: vector<2xf32>) -> f32",
        *[
            f"%r = llvm.intr.vector.reduce.fmax(%v) {flags} : (vector<2xf32>) -> f32"
            for flags in ("", "{fastmathFlags = #llvm.fastmath<nnan>}")
        ],
        "unsupported",
    ),
}


@pytest.mark.parametrize("name", [*RULINGS, *LIMITS])
def test_a_pair_gets_its_verdict(name):
    signature, source, target, verdict, *symbols = (RULINGS | LIMITS)[name]
    sides = [function(signature, body, *symbols) for body in (source, target)]
    assert_verdict(checked(*sides), verdict)


def test_a_flag_on_a_function_is_refused_unless_it_is_a_hint():
    declared = known_schema("llvm.func").attributes
    flags = [name for name, own in declared.items() if own.kind == "unit"]
    hints = {"always_inline", "inline_hint", "no_inline", "optimize_none"}
    plain = "llvm.func @f(%x: i8) -> i8 attributes {} { llvm.return %x : i8 }"
    verdicts = {
        flag: checked(plain, plain.replace("{}", f"{{{flag}}}")).verdict.value for flag in flags
    }
    assert {flag for flag in flags if verdicts[flag] not in ("unsupported", "invalid")} == hints
