"""Calls, prints, unordered loops and lifetimes: a right rewrite and a wrong one of each."""

from mlir_prove.checker import check
from tests.semantics.verdicts import check_all

CONSTANTS = "\n".join(f"%c{n} = arith.constant {n} : index" for n in range(5))
EXTERNALS = """
func.func private @visit(index)
func.func private @fill(memref<4xi32>)
func.func private @pair(memref<4xi32>, memref<4xi32>)
func.func private @get() -> memref<4xi32>
func.func private @pure(i32) -> i32 attributes {llvm.readnone}
func.func private @expf(f32) -> f32
memref.global "private" constant @k : memref<4xi32> = dense<1>
"""
M = ": memref<4xi32>"
T = ": tensor<4xi32>"


def function(body):
    arguments = f"%m{M}, %t{T}, %x: i32, %y: f32, %n: index, %go: i1"
    return f"{EXTERNALS}func.func @f({arguments}) {{\n{CONSTANTS}\n{body}\nreturn\n}}"


def verdicts(cases):
    """Each case has two bodies, then the verdict with the assumptions that it must name."""
    results = check_all([(function(a), function(b)) for a, b, _ in cases.values()])
    found = [" ".join([r.verdict, *(r.assumptions * (r.verdict == "proved"))]) for r in results]
    assert dict(zip(cases, found, strict=True)) == {name: c[2] for name, c in cases.items()}


def visit(index):
    return f"func.call @visit({index}) : (index) -> ()\n"


def show(value, type="i32"):
    return f"vector.print {value} : {type}\n"


def load(name, memref="%m", at="%c0"):
    return f"{name} = memref.load {memref}[{at}] {M}\n"


def store(value, memref="%m", at="%c0"):
    return f"memref.store {value}, {memref}[{at}] {M}\n"


def ordered(body, end="%c4"):
    return f"scf.for %i = %c0 to {end} step %c1 {{\n{body}}}\n"


def unordered(body, end="%c4"):
    return f"scf.parallel (%i) = (%c0) to ({end}) step (%c1) {{\n{body}}}\n"


DEAD = "%dead = arith.addi %x, %x : i32\n"
DIVIDE = "%q = arith.divui %c4, %n : index\n"
FILL = "func.call @fill({}) : (memref<4xi32>) -> ()\n".format
PAIR = "func.call @pair({}, {}) : (memref<4xi32>, memref<4xi32>) -> ()\n".format
GET = "{} = func.call @get() : () -> memref<4xi32>\n".format
ALLOC = f"{{}} = memref.alloc() {M}\n".format


def test_a_call_may_not_return():
    checked = ordered(visit("%i") + "%q = arith.divui %n, %i : index\n", "%n")
    early = ordered("%q = arith.divui %n, %i : index\n" + visit("%i"), "%n")
    verdicts(
        {
            "a fault moves above a call": (visit("%n") + DIVIDE, DIVIDE + visit("%n"), "refuted"),
            "a fault moves below a call": (DIVIDE + visit("%n"), visit("%n") + DIVIDE, "proved"),
            "a fault stays after calls in a loop": (checked, DEAD + checked, "proved"),
            "a fault moves above a call in a loop": (checked, early, "refuted"),
            "a fault moves above a print": (show("%x") + DIVIDE, DIVIDE + show("%x"), "bounded"),
        }
    )


def test_calls_are_matched_by_when_they_are_made():
    either = f"scf.if %go {{ {visit('%n')} }} else {{ {visit('%n')} }}"
    verdicts(
        {
            "both arms call": (either, visit("%n"), "proved"),
            "a call is split": ("scf.if %go {}\n" + visit("%n"), either, "proved"),
            "a loop is reversed": (
                ordered(visit("%i")),
                ordered("%j = arith.subi %c3, %i : index\n" + visit("%j")),
                "refuted",
            ),
        }
    )


def test_a_callee_sees_its_buffers():
    two = ALLOC("%a") + ALLOC("%b")
    constant = f"%k = memref.get_global @k {M}\n"
    copied = constant + ALLOC("%a") + f"memref.copy %k, %a {M} to memref<4xi32>\n"
    twice = GET("%a") + GET("%b") + store("%x", "%a")
    verdicts(
        {
            "two buffers swap names": (two + PAIR("%a", "%b"), two + PAIR("%b", "%a"), "proved"),
            "two buffers become one": (two + PAIR("%a", "%b"), two + PAIR("%a", "%a"), "refuted"),
            "a copy becomes the constant": (copied + FILL("%a"), constant + FILL("%k"), "refuted"),
            "a freed buffer is passed": (
                two + FILL("%a"),
                two + f"memref.dealloc %a {M}\n" + FILL("%a"),
                "refuted",
            ),
            "a result is used as before": (twice, DEAD + twice, "proved"),
            "two results may be one buffer": (
                GET("%a") + GET("%b") + load("%v", "%b") + store("%x", "%a") + show("%v"),
                twice + load("%v", "%b") + show("%v"),
                "tested",
            ),
        }
    )


def test_pure_functions_are_no_effects():
    pure = "{} = func.call @pure({}) : (i32) -> i32\n".format
    both = pure("%a", "%x") + pure("%b", "%x") + store("%a") + store("%b", at="%c1")
    merged = pure("%a", "%x") + store("%a") + store("%a", at="%c1")
    exp, shown = "%e = math.exp %y : f32\n", show("%e", "f32")
    library = "%e = func.call @expf(%y) : (f32) -> f32\n"
    verdicts(
        {
            "two calls merge": (both, merged, "proved"),
            "another argument": (
                both,
                DEAD + merged.replace("@pure(%x)", "@pure(%dead)"),
                "refuted",
            ),
            "libm": (exp + shown, library + shown, "proved"),
            "another function": (exp.replace("exp", "sin") + shown, library + shown, "refuted"),
        }
    )


def test_the_order_of_an_unordered_loop_is_a_choice():
    own = f"%a = memref.alloca() {M}\n"
    used = FILL("%a") + load("%v", "%a") + show("%v")
    verdicts(
        {
            "made sequential": (unordered(visit("%i")), ordered(visit("%i")), "proved"),
            "made parallel": (ordered(visit("%i")), unordered(visit("%i")), "refuted"),
            "prints made parallel": (
                ordered(show("%i", "index")),
                unordered(show("%i", "index")),
                "refuted",
            ),
            "kept parallel": (unordered(visit("%i")), unordered(DEAD + visit("%i")), "proved"),
            "another call": (unordered(visit("%i")), unordered(visit("%c0")), "refuted"),
            "a callee's buffer is shared": (unordered(own + used), own + unordered(used), "tested"),
        }
    )


def test_a_reducer_must_ignore_order():
    def sums(type, first, step):
        part = f"%w = arith.sitofp %v : i32 to {type}\n" if type == "f32" else ""
        part = load("%v", at="%i") + (part or "%w = arith.addi %v, %x : i32\n")
        loop = f"%r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = {first}) -> {type} {{"
        sequential = f"{loop}\n{part}{step.replace('%b', '%w')}\nscf.yield %s : {type} }}\n"
        parallel = f"""
            %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init ({first}) -> {type} {{
            {part} scf.reduce(%w : {type}) {{
            ^block(%a: {type}, %b: {type}):
              {step}
              scf.reduce.return %s : {type} }} }}\n"""
        return sequential + show("%r", type), parallel + show("%r", type)

    larger = "%g = arith.cmpi sgt, %a, %b : i32\n%s = arith.select %g, %a, %b : i32"
    floats = sums("f32", "%y", "%s = arith.addf %a, %b : f32")
    verdicts(
        {
            "a sum": (*sums("i32", "%x", "%s = arith.addi %a, %b : i32"), "proved"),
            "a maximum spelt out": (*sums("i32", "%x", larger), "proved"),
            "a difference": (*sums("i32", "%x", "%s = arith.subi %a, %b : i32"), "tested"),
            "a float sum": (*floats, "refuted"),
            "a float sum made sequential": (*floats[::-1], "proved"),
        }
    )


def test_lifetimes_bind_the_target():
    made = ALLOC("%a") + store("%x", "%a")
    made += f"%s = bufferization.to_tensor %a restrict {M} to tensor<4xi32>\n"
    use = f"%v = tensor.extract %s[%c0] {T}\n" + show("%v")
    clobber = DEAD + store("%dead", "%a")
    part = f"%p = tensor.extract_slice %s[0] [2] [1] {T} to tensor<2xi32>\n"
    use_part = "%v = tensor.extract %p[%c0] : tensor<2xi32>\n" + show("%v")
    free = f"memref.dealloc %a {M}\n"
    copy = f"%s = bufferization.alloc_tensor() copy(%t) {T}\n"
    drop = f"bufferization.dealloc_tensor {{}} {T}\n".format
    verdicts(
        {
            "overwritten after its use": (made + use, made + use + clobber, "proved"),
            "overwritten before": (made + use, made + clobber + use, "refuted"),
            "a slice outlives it": (
                made + part + use_part,
                made + part + free + use_part,
                "tested",
            ),
            "a copy is freed after its use": (copy + use, copy + use + drop("%s"), "proved"),
            "a copy is freed before": (copy + use, copy + drop("%s") + use, "refuted"),
            "an argument is freed": (DEAD, drop("%t"), "refuted"),
        }
    )


def test_assumptions_are_named_only_where_they_are_needed():
    put_back = load("%v") + store("%v")
    by_two = ordered(store("%x"), "%n").replace("step %c1", "step %c2")
    verdicts(
        {
            "a new store": (DEAD, put_back, "proved writable-arguments"),
            "one more store": (store("%x"), store("%x") + put_back, "proved"),
            "the same step": (by_two, DEAD + by_two, "proved"),
            "a longer step": (ordered(store("%x"), "%n"), by_two, "proved moderate-loop-bounds"),
        }
    )


def test_each_execution_makes_its_own_choice():
    zero = "%z = arith.constant 0.0 : f32\n"
    pick, shown = "%e = arith.maxnumf %y, %z : f32\n", show("%e", "f32")
    inside, outside = zero + ordered(pick + shown), zero + pick + ordered(shown)
    verdicts(
        {
            "kept in its loop": (inside, DEAD + inside, "proved"),
            "sunk into a loop": (outside, inside, "tested"),
        }
    )


def test_a_proof_says_when_it_covers_only_empty_results():
    def halved(op):
        return f"""func.func @f(%t: tensor<?xf32>) -> tensor<?xf32> {{
          %d = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
          %r = arith.{op} %t, %d : tensor<?xf32>
          return %r : tensor<?xf32>
        }}"""

    (result,) = check(halved("addf"), halved("subf"))
    assert (result.verdict, result.assumptions) == ("proved", ("empty-results",))
    assert result.notes == ("the source is defined only where result 0 is empty",)


def test_a_buffer_that_a_callee_hands_out_may_be_freed_only_if_the_source_frees_it():
    frame = "func.func private @get() -> memref<4xi32>\nfunc.func @f() {{\n{}\nreturn\n}}"
    got = "%b = func.call @get() : () -> memref<4xi32>\n"
    kept, freed = frame.format(got), frame.format(f"{got}memref.dealloc %b {M}")
    (result,) = check(kept, freed, function="f", timeout=1)
    assert result.verdict == "tested" and "external buffers" in result.reason
    assert check(freed, kept, function="f", timeout=60)[0].verdict == "proved"


def test_order_matters_even_if_the_loop_never_ends_well():
    """Only inputs on which the first call exits tell these apart."""
    fails = '%no = arith.constant false\ncf.assert %no, "never"\n'

    def generic(kind):
        return f"""linalg.generic
            {{indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["{kind}"]}}
            outs(%row : memref<?xi32>) {{ ^bb0(%e: i32):
              {visit("%c0")}{fails}linalg.yield %e : i32
            }}"""

    row = "%row = memref.alloc(%n) : memref<?xi32>\n"
    body, twice = visit("%i") + fails, visit("%c0") + visit("%c0") + fails
    verdicts(
        {
            "order": (ordered(body, "%n"), unordered(body, "%n"), "bounded"),
            "interleaving": (ordered(twice, "%n"), unordered(twice, "%n"), "bounded"),
            "linalg": (row + generic("reduction"), row + generic("parallel"), "bounded"),
            "kept": (DEAD + unordered(twice, "%n"), unordered(twice, "%n"), "proved"),
        }
    )
