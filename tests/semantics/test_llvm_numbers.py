"""Where LLVM's ops on numbers go beyond one rewrite each: loops, orders, and what is refused."""

from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts, check_all

V2, SCALABLE = "vector<2xf32>", "vector<[4]xi32>"
REASSOC = "<{fastmathFlags = #llvm.fastmath<reassoc>}>"


def pair(signature, source, target, *outcome):
    return function(signature, source), function(signature, target), *outcome


def in_a_loop(type, source, target, *outcome):
    """Each step makes `%s` of the state `%a`."""
    header = f"%r = scf.for %i = 0_index to %n step 1_index iter_args(%a = %x) -> {type} {{"
    loops = [f"{header}; {step}; scf.yield %s : {type}; }}" for step in (source, target)]
    return pair(f"(%x: {type}, %y: {type}, %n: index) -> {type}", *loops, *outcome)


def summed(source, target, *outcome):
    return pair(f"(%v: {V2}, %a: f32) -> f32", source, target, *outcome)


def llvm_sum(flags="", start="%a"):
    return f'%r = "llvm.intr.vector.reduce.fadd"({start}, %v) {flags} : (f32, {V2}) -> f32'


def predicated(length):
    return f'%r = "llvm.intr.vp.reduce.add"(%a, %v, %m, {length}) : (i32, !V1, !VB, i32) -> i32'


def in_parallel(step):
    return (
        "%r = scf.parallel (%i) = (0_index) to (%n) step (1_index) init (%x) -> f32 {;"
        " %y = tensor.extract %t[%i] : tensor<?xf32>; scf.reduce(%y : f32) {;"
        f" ^bb0(%p: f32, %q: f32):; %s = {step} %p, %q : f32; scf.reduce.return %s : f32; }}; }}"
    )


VECTOR_SUM = f"%r = vector.reduction <add>, %v, %a : {V2} into f32"
MASKED = "(%a: i32, %v: !V1, %m: !VB, %n: i32) -> i32"
FAST = "{fastmathFlags = #llvm.fastmath<fast>}"


def test_lowered_ops_match_in_loops():
    assert_verdicts(
        {
            "fastmath": in_a_loop(
                "f32",
                "%p = arith.mulf %a, %y fastmath<fast> : f32;"
                " %s = math.exp %p fastmath<fast> : f32",
                f"%p = llvm.fmul %y, %a {FAST} : f32; %s = llvm.intr.exp(%p) {FAST} : (f32) -> f32",
                "proved",
            ),
            "the sign of a NaN": in_a_loop(
                "f32",
                "%p = arith.mulf %a, %y : f32; %q = arith.subf %p, %a : f32;"
                " %s = math.copysign %y, %q : f32",
                "%p = llvm.fmul %a, %y : f32; %q = llvm.fsub %p, %a : f32;"
                " %s = llvm.intr.copysign(%y, %q) : (f32, f32) -> f32",
                "proved",
            ),
            "i64": in_a_loop(
                "i64",
                "%k = arith.index_cast %i : index to i64; %p = arith.divui %k, %y : i64;"
                " %s = arith.muli %a, %p : i64",
                "%k = arith.index_cast %i : index to i64; %p = llvm.udiv %k, %y : i64;"
                " %s = llvm.mul %a, %p : i64",
                "proved",
            ),
            "a reducer": pair(
                "(%x: f32, %t: tensor<?xf32>, %n: index) -> f32",
                *(in_parallel("arith.addf"), in_parallel("llvm.fadd"), "proved"),
            ),
            "a late accumulator": pair(
                f"(%v: {SCALABLE}, %a: i32) -> i32",
                f"%r = vector.reduction <mul>, %v, %a : {SCALABLE} into i32",
                f'%s = "llvm.intr.vector.reduce.mul"(%v) : ({SCALABLE}) -> i32;'
                " %r = llvm.mul %a, %s : i32",
                "proved",
            ),
        }
    )


def test_a_sum_is_reordered_only_where_its_source_allows():
    backwards = f"%w = llvm.shufflevector %v, %v [1, 0] : {V2}; " + llvm_sum().replace("%v", "%w")
    exact, reordered, ordered, flagged = check_all(
        [
            summed(VECTOR_SUM.replace(", %a", ""), llvm_sum(start="0.0_f32")),
            summed(VECTOR_SUM, llvm_sum(REASSOC)),
            summed(llvm_sum(), backwards),
            summed(llvm_sum(), llvm_sum(REASSOC)),
        ]
    )
    assert (exact.verdict.value, list(exact.assumptions)) == ("proved", [])
    assert reordered.verdict.value == "proved"
    assert list(reordered.assumptions) == ["float-reassociation"]
    assert (ordered.verdict.value, flagged.verdict.value) == ("refuted", "tested")


def test_faults_and_refusals():
    is_class = '%r = "llvm.intr.is.fpclass"(%x) <{{bit = {} : i32}}> : (f32) -> i1'.format
    truncated = "%r = llvm.intr.experimental.constrained.fptrunc %x {} ignore : f32 to f16".format
    assert_verdicts(
        {
            "a new division": pair(
                "(%x: i8, %y: i8) -> i8",
                "%x",
                "%r = llvm.or %x, %x : i8; %q = llvm.srem %x, %y : i8",
                "refuted",
            ),
            "lanes beyond the length": pair(
                MASKED,
                predicated("1_i32"),
                "%c = vector.extract %m[0] : i1 from !VB; %x = vector.extract %v[0] : i32 from !V1;"
                " %s = arith.addi %a, %x : i32; %r = arith.select %c, %s, %a : i32",
                "proved",
            ),
            "too long": pair(MASKED, predicated("4_i32"), predicated("5_i32"), "refuted", "length"),
            "fusing that is optional": pair(
                f"(%v: {V2}, %w: {V2}) -> {V2}",
                f"%r = vector.fma %v, %v, %w : {V2}",
                f"%r = llvm.intr.fmuladd(%v, %v, %w) : ({V2}, {V2}, {V2}) -> {V2}",
                "refuted",
            ),
            "quiet NaNs": pair("(%x: f32) -> i1", is_class(3), is_class(2), "unsupported", "quiet"),
            "rounding up": pair(
                "(%x: f32) -> f16", truncated("tonearest"), truncated("upward"), "unsupported"
            ),
        }
    )
