"""One assertion for each edge of undefined behaviour, soft faults and poison."""

import pytest

from mlir_prove.checker import Verdict
from mlir_prove.checker.search.comparison import arrays_of
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import INT
from mlir_prove.semantics.values import boxed
from tests.semantics.concretely import outcome_of, program_of
from tests.semantics.notation import formula, function
from tests.semantics.verdicts import check_all

UNDEFINED, SOFT, POISON = "undefined", "soft", "poison"

# The type, the expression, and its value or what becomes of it.
FORMULAS = [
    *[
        ("i8", f"{op}(1, 0)", UNDEFINED)
        for op in ("divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui")
    ],
    *[("i8", f"{op}(-128, -1)", UNDEFINED) for op in ("divsi", "ceildivsi", "floordivsi")],
    *[("index", f"index.{op}(1, 0)", UNDEFINED) for op in ("divs", "rems")],
    *[("index", f"index.{op}({-(2**63)}, -1)", UNDEFINED) for op in ("divs", "rems")],
    ("i8", "divsi(-127, -1)", 127),
    ("i8", "remsi(-128, -1)", UNDEFINED),
    ("i8", "remsi(-127, -1)", 0),
    ("i8", "divui(1, shli(1, 8))", UNDEFINED),
    ("i8", "divui(shli(1, 8), 1)", POISON),
    ("i8", "divsi(shli(1, 8), -1)", UNDEFINED),
    ("i8", "ipowi(0, -1)", UNDEFINED),
    ("i8", "ipowi(0, shli(1, 8))", UNDEFINED),
    ("i8", "ipowi(addi(127, 2, nsw), -1)", UNDEFINED),
    ("i8", "ipowi(-1, -3)", -1),
    *[("i8", f"{op}(1, {n})", POISON) for op in ("shli", "shrsi", "shrui") for n in (8, -1)],
    ("i8", "shli(1, 7)", -128),
    ("i8", "shli(1, 7, nsw)", POISON),
    ("i8", "shli(1, 7, nuw)", -128),
    ("i8", "shli(2, 7, nuw)", POISON),
    ("i8", "addi(127, 1)", -128),
    ("i8", "addi(127, 1, nsw)", POISON),
    ("i8", "addi(-1, 1, nuw)", POISON),
    ("i8", "subi(0, 1, nuw)", POISON),
    ("i8", "muli(-128, -1, nsw)", POISON),
    ("i32", "trunci(128, i8, nsw)", POISON),
    ("i32", "trunci(255, i8, nuw)", -1),
    ("i32", "trunci(256, i8, nuw)", POISON),
    ("i8", "divsi(3, 2, exact)", POISON),
    ("i8", "shrui(3, 1, exact)", POISON),
    ("i8", "andi(shli(1, 8), 0)", POISON),
    ("i8", "select(cmpi(eq, 0, 0), 5, shli(1, 8))", 5),
    ("i8", "select(cmpi(eq, 0, shli(1, 8)), 5, 5)", POISON),
    ("index", f"addi({2**63 - 1}, 1)", -(2**63)),
    ("index", "index_cast(384, i8)", -128),
    ("f32", "fptosi(127.9, i8)", 127),
    ("f32", "fptosi(128.0, i8)", POISON),
    ("f32", "fptosi(-128.9, i8)", -128),
    ("f32", "fptosi(-129.0, i8)", POISON),
    ("f32", "fptoui(-0.9, i8)", 0),
    ("f32", "fptoui(-1.0, i8)", POISON),
    ("f32", "fptosi(divf(0.0, 0.0), i8)", POISON),
    ("f16", "fptosi(divf(-1.0, 0.0), i32)", POISON),
    ("f32", "divf(0.0, 0.0, nnan)", POISON),
    ("f32", "divf(1.0, 0.0, ninf)", POISON),
    ("f32", "maxnumf(divf(0.0, 0.0), 1.0, nnan)", POISON),
    ("f32", "maxnumf(divf(0.0, 0.0), 1.0)", 1.0),
    ("f32", "maximumf(0.0, -0.0)", 0.0),
    ("f32", "minimumf(0.0, -0.0)", -0.0),
    ("f32", "remf(5.0, 3.0)", 2.0),
    ("f32", "remf(-6.0, 3.0)", -0.0),
    ("f32", "clampf(0.0, 2.0, 1.0)", POISON),
]

# Each body may use `%t` and `%m`, which hold 10, 11, 12 and 13, and the poison `%p` and `%q`.
PRELUDE = """%d = arith.constant dense<[10, 11, 12, 13]> : tensor<4xi32>
    %t = tensor.cast %d : tensor<4xi32> to !T1; %m = memref.alloc(4_index) : !M1
    bufferization.materialize_in_destination %t in writable %m : (!T1, !M1) -> ()
    %p = ub.poison : index; %q = ub.poison : i1;"""
GLOBALS = """memref.global "private" constant @g : memref<i32> = dense<1>
    memref.global "private" constant @blank : memref<i32> = uninitialized"""
FIRST = "; %r = tensor.extract %s[0_index] : !T1"
FIRST_IN_VIEW = "; %r = memref.load %s[0_index] : !S1"
SEVEN = "; %r = arith.constant 7 : i32"
NARROWED = "; %r = arith.index_cast %n : index to i32"
SIZE = "; %n = tensor.dim %s, 0_index : !T1" + NARROWED
VIEW_SIZE = "; %n = memref.dim %s, 0_index : !S1" + NARROWED
LANE = "; %r = vector.extract %v[3] : i32 from !V1"


def slice_of(offset, size, stride=1, name="%s"):
    window = f"[{offset}_index][{size}_index][{stride}_index]"
    return f"{name} = tensor.extract_slice %t{window} : !T1 to !T1"


def subview(offset, size, name="%s"):
    return f"{name} = memref.subview %m[{offset}_index][{size}_index][1_index] : !M1 to !S1"


def part_of_view(first, second):
    return f"{subview(first, 3, '%a')}; {subview(second, 3)}; memref.copy %a, %s : !S1 to !S1"


def reinterpreted(offset):
    return (
        f"{subview(2, 2, '%a')}; %s = memref.reinterpret_cast %a to offset: [{offset}_index],"
        " sizes: [9_index], strides: [1_index] : !S1 to !S1"
    )


def loop(lower, upper, step, type="index"):
    return (
        f"%r = scf.for %i = {lower} to {upper} step {step} iter_args(%x = 0_i32) -> i32 : {type} {{"
        "%y = arith.addi %x, 1_i32 : i32; scf.yield %y : i32 }"
    )


def affine(expression, operand):
    return f"%n = affine.apply affine_map<()[s0] -> ({expression})>()[{operand}]{NARROWED}"


def padded(low):
    region = "{ ^b(%i: index): tensor.yield 7_i32 : i32 }"
    return f"%s = tensor.pad %t low[{low}_index] high[0] {region} : !T1 to !T1{FIRST}"


def threads(offset):
    return (
        f"{slice_of(3, 1, name='%a')}; %s = scf.forall (%i) in (2) shared_outs(%o = %t)"
        " -> !T1 { scf.forall.in_parallel { tensor.parallel_insert_slice %a into"
        f" %o[{offset}][1_index][1] : !T1 into !T1 }} }}{FIRST}"
    )


def inserted(size, stride):
    return (
        f"{slice_of(2, 2, name='%a')};"
        f"%s = tensor.insert_slice %a into %t[0][{size}_index][{stride}_index]"
        f" : !T1 into !T1{FIRST}"
    )


def expanded(kind, value, rows):
    read = "tensor.extract" if kind == "tensor" else "memref.load"
    return (
        f"%s = {kind}.expand_shape {value} [[0, 1]] output_shape [{rows}_index, 2]"
        f" : {kind}<?xi32> into {kind}<?x2xi32>; %r = {read} %s[0_index, 1_index] : {kind}<?x2xi32>"
    )


BODIES = {
    "load of the last element": ("%r = memref.load %m[3_index] : !M1", 13),
    "load past the end": ("%r = memref.load %m[4_index] : !M1", UNDEFINED),
    "load before the start": ("%r = memref.load %m[-1_index] : !M1", UNDEFINED),
    "load at poison": ("%r = memref.load %m[%p] : !M1", UNDEFINED),
    "store past the end": ("memref.store 1_i32, %m[4_index] : !M1" + SEVEN, UNDEFINED),
    "load after free": ("memref.dealloc %m : !M1; %r = memref.load %m[0_index] : !M1", UNDEFINED),
    "double free": ("memref.dealloc %m : !M1; memref.dealloc %m : !M1" + SEVEN, UNDEFINED),
    "free through a view": (f"{subview(1, 1)}; memref.dealloc %s : !S1{SEVEN}", 7),
    "free of the stack": (
        "%a = memref.alloca(1_index) : !M1; memref.dealloc %a : !M1" + SEVEN,
        UNDEFINED,
    ),
    "load after realloc": (
        "%a = memref.realloc %m(5_index) : !M1 to !M1; %r = memref.load %m[0_index] : !M1",
        UNDEFINED,
    ),
    "tail of a realloc": (
        "%a = memref.realloc %m(5_index) : !M1 to !M1; %r = memref.load %a[4_index] : !M1",
        POISON,
    ),
    "write to a constant": (
        "%a = memref.get_global @g : memref<i32>; memref.store 1_i32, %a[] : memref<i32>" + SEVEN,
        UNDEFINED,
    ),
    "uninitialised global": (
        "%a = memref.get_global @blank : memref<i32>; %r = memref.load %a[] : memref<i32>",
        POISON,
    ),
    **{
        f"contents of {op}": (
            f"%a = memref.{op}(1_index) : !M1; %r = memref.load %a[0_index] : !M1",
            POISON,
        )
        for op in ("alloc", "alloca")
    },
    "contents of empty": ("%s = tensor.empty(1_index) : !T1" + FIRST, POISON),
    "contents of alloc_tensor": ("%s = bufferization.alloc_tensor(1_index) : !T1" + FIRST, POISON),
    "copy onto itself": (part_of_view(1, 1) + FIRST_IN_VIEW, 11),
    "copy that overlaps": (part_of_view(0, 1) + FIRST_IN_VIEW, UNDEFINED),
    "copy of another shape": (
        f"{subview(0, 3)}; %a = memref.alloc(4_index) : !M1;"
        f" memref.copy %s, %a : !S1 to !M1{SEVEN}",
        UNDEFINED,
    ),
    "tensor axis that is not there": ("%n = tensor.dim %t, 1_index : !T1" + NARROWED, UNDEFINED),
    "memref axis that is not there": ("%n = memref.dim %m, -1_index : !M1" + NARROWED, UNDEFINED),
    "failed assertion": ('cf.assert 0_i1, "fails"' + SEVEN, UNDEFINED),
    "branch on poison": ("scf.if %q { }" + SEVEN, UNDEFINED),
    "jump on poison": ("cf.cond_br %q, ^end, ^end; ^end:" + SEVEN, UNDEFINED),
    "poison loop bound": (loop("0_index", "%p", "1_index"), UNDEFINED),
    "zero step": (loop("0_index", "0_index", "0_index"), UNDEFINED),
    "negative step": (loop("3_index", "0_index", "-1_index"), UNDEFINED),
    "signed loop bounds": (loop("-2_i8", "1_i8", "1_i8", "i8"), 3),
    "counter that overflows": (loop("126_i8", "127_i8", "2_i8", "i8"), SOFT),
    "threads with their own elements": (threads("%i"), 13),
    "threads that write one element": (threads(0), SOFT),
    "race on memory": (
        "scf.forall (%i) in (2) { memref.store 1_i32, %m[0_index] : !M1 }" + SEVEN,
        UNDEFINED,
    ),
    "extract past the end": ("%r = tensor.extract %t[4_index] : !T1", SOFT),
    "extract at poison": ("%r = tensor.extract %t[%p] : !T1", SOFT),
    "insert past the end": ("%s = tensor.insert 1_i32 into %t[4_index] : !T1" + FIRST, SOFT),
    "slice up to the end": (slice_of(1, 2, 2) + FIRST, 11),
    "slice past the end": (slice_of(2, 2, 2) + FIRST, SOFT),
    "slice backwards": (slice_of(3, 4, -1) + FIRST, 13),
    "slice below zero": (slice_of(2, 4, -1) + FIRST, SOFT),
    "empty slice anywhere": (slice_of(6, 0) + SIZE, 0),
    "bad slice keeps its shape": (slice_of(3, 5) + SIZE, (SOFT, 5)),
    "negative size has no shape": (slice_of(0, -1) + SIZE, SOFT),
    "insert of a slice": (inserted(2, 1), 12),
    "insert of another size": (inserted(3, 1), SOFT),
    "insert that hits an element twice": (inserted(2, 0), SOFT),
    "empty of a negative size": ("%s = tensor.empty(-1_index) : !T1" + SIZE, SOFT),
    "cast to another size": (
        "%a = tensor.cast %t : !T1 to tensor<5xi32>; %s = tensor.cast %a : tensor<5xi32> to !T1"
        + SIZE,
        SOFT,
    ),
    "concat of other extents": (
        "%a = tensor.splat 1_i32[1_index, 2_index] : !T2;"
        " %b = tensor.splat 1_i32[1_index, 3_index] : !T2;"
        "%s = tensor.concat dim(0) %a, %b : (!T2, !T2) -> !T2; %n = tensor.dim %s, 0_index : !T2"
        + NARROWED,
        SOFT,
    ),
    "expand to the same count": (expanded("tensor", "%t", 2), 11),
    "expand to another count": (expanded("tensor", "%t", 3), SOFT),
    "load through a bad expansion": (expanded("memref", "%m", 3), UNDEFINED),
    "padding": (padded(1), 7),
    "negative padding": (padded(-1), SOFT),
    "arithmetic on other shapes": (
        f"{slice_of(0, 3, name='%a')}; %s = arith.addi %a, %t : !T1{FIRST}",
        SOFT,
    ),
    "linalg on other shapes": (
        f"{slice_of(0, 3, name='%a')};%s = linalg.copy ins(%a : !T1) outs(%t : !T1) -> !T1{FIRST}",
        SOFT,
    ),
    "fill of an empty": (
        "%a = tensor.empty(1_index) : !T1; %s = linalg.fill ins(7_i32 : i32) outs(%a : !T1) -> !T1"
        + FIRST,
        7,
    ),
    "sum into an empty": (
        "%a = tensor.empty() : tensor<i32>; %s = linalg.dot ins(%t, %t : !T1, !T1)"
        " outs(%a : tensor<i32>) -> tensor<i32>; %r = tensor.extract %s[] : tensor<i32>",
        POISON,
    ),
    "bad subview that is not read": (subview(3, 2) + SEVEN, (SOFT, 7)),
    "load through a bad subview": (subview(3, 2) + FIRST_IN_VIEW, UNDEFINED),
    "empty subview anywhere": (subview(6, 0) + VIEW_SIZE, 0),
    "cast to another offset": (
        f"{subview(1, 2)}; %a = memref.cast %s : !S1 to !M1{SEVEN}",
        (SOFT, 7),
    ),
    "collapse across a gap": (
        "%a = memref.reinterpret_cast %m to offset: [0_index], sizes: [2_index, 2_index],"
        " strides: [1_index, 2_index] : !M1 to !S2;"
        "%s = memref.collapse_shape %a [[0, 1]] : !S2 into !S1" + SEVEN,
        (SOFT, 7),
    ),
    "reinterpret_cast replaces the offset": (reinterpreted(1) + FIRST_IN_VIEW, 11),
    "reinterpret_cast beyond the buffer": (reinterpreted(4) + SEVEN, 7),
    "load beyond the buffer": (reinterpreted(4) + FIRST_IN_VIEW, UNDEFINED),
    "write to a tensor's buffer": (
        "%s = bufferization.to_buffer %t : !T1 to !S1; memref.store 1_i32, %s[0_index] : !S1"
        + SEVEN,
        UNDEFINED,
    ),
    "affine floordiv": (affine("s0 floordiv 2", "-3_index"), -2),
    "affine ceildiv": (affine("s0 ceildiv 2", "-3_index"), -1),
    "affine mod": (affine("s0 mod 4", "-3_index"), 1),
    "affine division by zero": (affine("7 floordiv s0", "0_index"), SOFT),
    "affine negative divisor": (affine("7 mod s0", "-3_index"), SOFT),
    "affine overflow": (affine("s0 * 4", f"{2**62}_index"), SOFT),
    "delinearize by zero": (
        "%n, %k = affine.delinearize_index 5_index into (0_index) : index, index" + NARROWED,
        SOFT,
    ),
    "lane loaded past the end": ("%v = vector.load %m[1_index] : !M1, !V1" + LANE, POISON),
    "lane read past the end": ("%v = vector.transfer_read %m[1_index], 7_i32 : !M1, !V1" + LANE, 7),
    "lane promised in bounds": (
        "%v = vector.transfer_read %m[1_index], 7_i32 {in_bounds = [true]} : !M1, !V1" + LANE,
        UNDEFINED,
    ),
    "lane that is not there": (
        "%v = vector.broadcast 1_i32 : i32 to !V1; %r = vector.extract %v[4_index] : i32 from !V1",
        POISON,
    ),
}

EDGES = {f"{text}:{type}": (formula(type, text, ""), fate) for type, text, fate in FORMULAS} | {
    name: (function("() -> i32", PRELUDE + body, GLOBALS), fate)
    for name, (body, fate) in BODIES.items()
}


def result_on(side, program):
    try:
        outcome = outcome_of(program, side=side)
    except Broken:
        return UNDEFINED
    (result,) = outcome.results
    if arrays_of(outcome, boxed(result))[1]:
        return POISON
    return result.term.value if result.term.sort == INT else floats.value_of(result.term)


def on_both_sides(fate):
    """A soft fault excludes an input of the source, and is poison in the target unless given."""
    if fate == SOFT:
        return UNDEFINED, POISON
    return (UNDEFINED, fate[1]) if isinstance(fate, tuple) else (fate, fate)


@pytest.mark.parametrize(("text", "fate"), EDGES.values(), ids=EDGES)
def test_a_concrete_run_meets_the_fate(text, fate):
    program = program_of(text)
    assert repr((result_on("source", program), result_on("target", program))) == repr(
        on_both_sides(fate)
    )


def just(result, like):
    """A function with the signature of `like` that returns a number, or else poison."""
    head = like[: like.index("{", like.index("func.func @f"))]
    type = head.split()[-1]
    value = "ub.poison" if isinstance(result, str) else f"arith.constant {result}"
    return f"{head} {{ %r = {value} : {type}\n return %r : {type} }}"


# A run gives poison there, but compiled code may also crash or never end.
MAY_BE_UNDEFINED = ("lane loaded past the end", "counter that overflows")


def test_a_proof_meets_each_fate():
    """As a target, each function refines its value, or poison, unless it is undefined."""
    fates = {name: on_both_sides(fate)[1] for name, (_, fate) in EDGES.items()}
    results = check_all([(just(fates[name], text), text) for name, (text, _) in EDGES.items()])
    assert {name: result.verdict for name, result in zip(EDGES, results, strict=True)} == {
        name: Verdict.REFUTED if fate == UNDEFINED else Verdict.PROVED
        for name, fate in fates.items()
    } | dict.fromkeys(MAY_BE_UNDEFINED, Verdict.TESTED)
