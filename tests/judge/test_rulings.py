"""Each kind of difference is seen, unless the verdict leaves it out."""

import re
from random import Random

import pytest

from mlir_prove.ir.syntax import parse
from tests.environment import tool
from tests.judge import each_op, tosa_trial
from tests.judge.inputs import edge_inputs, witness_input
from tests.judge.lowered import displaced
from tests.judge.runner import RUNNER, in_llvm
from tests.judge.trial import FALSE_ALARM, WRONG_PROOF, rulings

FRAME = """
func.func private @check_i1(i1)
func.func private @write_row(memref<2xi8>, memref<2xi8>)
func.func @f(%m: memref<2xi8>, %n: memref<2xi8>, %x: i8, %y: i8) -> i8 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  {}
  return %{} : i8
}}"""
ROW = "memref<2xi8>"
LOAD, STORE = f"%r = memref.load %m[%c0] : {ROW}", f"memref.store %x, %n[%c0] : {ROW}"
WRITE_BACK = f"{LOAD}\nmemref.store %r, %m[%c0] : {ROW}"
CHECK = "%ok = arith.cmpi ne, %y, %zero : i8\nfunc.call @check_i1(%ok) : (i1) -> ()"
DIVIDE = "%r = arith.divui %x, %y : i8"
PRINT = "{ vector.print %i : index }"
COPY = f"%b = memref.alloc() : {ROW}\nmemref.copy %m, %b : {ROW} to {ROW}"
READ, FREE = f"%r = memref.load %b[%c0] : {ROW}", f"memref.dealloc %b : {ROW}"
CALL = f"func.call @write_row(%{{}}, %m) : ({ROW}, {ROW}) -> ()"
FILL = f"scf.for %i = %zero to %y step %{{}} : i8 {{{{ {STORE} }}}}"
HALVE = """scf.while (%a = %x) : (i8) -> i8 {{
    %more = arith.cmpi ne, %a, %zero : i8
    scf.condition(%more) %a : i8
  }} do {{ ^bb0(%a: i8):
    %half = arith.{} %a, %one : i8
    scf.yield %half : i8
  }}"""


def module(body):
    return parse(FRAME.format(body, "r" if "%r =" in body else "x"))


def ruling(before, after, result):
    tool(RUNNER)
    source = module(before)
    inputs = edge_inputs(source, (), Random(0), 40)
    (found,) = rulings(source, [module(after)], [result], inputs)
    return found


def proof(*assumptions):
    return {"verdict": "proved", "assumptions": list(assumptions), "limits": []}


@pytest.mark.parametrize(
    ("before", "after", "symptom"),
    [
        ("%r = arith.addi %x, %y : i8", "%r = arith.addi %x, %y overflow<nsw> : i8", "results"),
        (STORE, "", "buffers"),
        (f"{CHECK}\n{DIVIDE}", f"{DIVIDE}\n{CHECK}", "division"),
        (f"{COPY}\n{READ}\n{FREE}", f"{COPY}\n{FREE}\n{READ}", "crash"),
        (LOAD, LOAD.replace(":", "{alignment = 16} :"), "misaligned"),
        (LOAD, f"{LOAD}\nmemref.load %m[%c2] : {ROW}", "out of bounds"),
        (FILL.format("one"), FILL.format("two"), "counter overflow"),
        (HALVE.format("shrui"), HALVE.format("shrsi"), "endless loop"),
        (f"{COPY}\n{CALL.format('b')}", CALL.format("m"), "calls or prints"),
        (
            f"scf.for %i = %c0 to %c2 step %c1 {PRINT}",
            f"scf.parallel (%i) = (%c0) to (%c2) step (%c1) {PRINT}",
            "calls or prints",
        ),
    ],
)
def test_a_wrong_proof_is_found(before, after, symptom):
    found = ruling(before, after, proof())
    assert (found.outcome, found.symptom.removesuffix(" differ")) == (WRONG_PROOF, symptom)


def test_a_loop_that_is_only_long_is_not_endless():
    count = """%far = arith.constant 4294967296 : index
      scf.while (%i = %c0) : (index) -> index {
        %more = arith.cmpi ne, %i, %far : index
        scf.condition(%more) %i : index
      } do { ^bb0(%i: index):
        %next = arith.addi %i, %c1 : index
        scf.yield %next : index
      }"""
    assert ruling("", count, proof()).outcome == "upheld"


ROWS = (
    "%u = vector.broadcast %x : i8 to vector<2xi8>\n%v = vector.broadcast %y : i8 to vector<2xi8>"
)
SHIFT = ROWS + "\n%w = arith.shli %u, %v {} : vector<2xi8>\nvector.print %w : vector<2xi8>"


def test_each_lane_is_checked():
    plain, flagged = SHIFT.format(""), SHIFT.format("overflow<nsw>")
    assert ruling(plain, flagged, proof()).outcome == WRONG_PROOF
    assert ruling(flagged, plain, proof()).outcome == "upheld"


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        ("maximum %x, %y", "maximum %y, %x", "upheld"),
        ("maximum %x, %y", "minimum %x, %y", WRONG_PROOF),
        ("sub %x, %x", "intdiv %y, %z", WRONG_PROOF),
        ("intdiv %y, %z", "sub %x, %x", "no input suits it"),
    ],
)
def test_tosa_is_judged_by_its_reference_model(before, after, outcome):
    frame = """!t = tensor<2xi32>
    func.func @f(%x: !t, %y: !t) -> !t {{
      %z = tosa.sub %x, %x : (!t, !t) -> !t
      %r = tosa.{} : (!t, !t) -> !t
      return %r : !t
    }}"""
    tool(RUNNER)
    source, target = parse(frame.format(before)), parse(frame.format(after))
    (found,) = tosa_trial.rulings(
        source, [target], [proof()], edge_inputs(source, (), Random(0), 2)
    )
    assert found.outcome == outcome


RESCALE = """func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {{
  %zero = "tosa.const"() {{values = dense<0> : tensor<1xi32>}} : () -> tensor<1xi32>
  %factor = "tosa.const"() {{values = dense<1073741824> : tensor<1xi32>}} : () -> tensor<1xi32>
  %shift = "tosa.const"() {{values = dense<31> : tensor<1xi8>}} : () -> tensor<1xi8>
  %r = tosa.rescale %x, %factor, %shift, %zero, %zero {{rounding_mode = {}, scale32 = true,
    input_unsigned = false, output_unsigned = false, per_channel = false}}
    : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}}"""


@pytest.mark.parametrize(
    ("before", "after", "cells", "outcome"),
    [
        ("INEXACT", "SINGLE", [2**30, 0], "no input suits it"),
        ("INEXACT", "SINGLE", [1, 5], "upheld"),
        ("INEXACT", "INEXACT", [1, 5], "upheld"),
        ("SINGLE", "INEXACT", [1, 5], WRONG_PROOF),
    ],
)
def test_an_inexact_rescale_has_the_conditions_and_results_of_an_exact_one(
    before, after, cells, outcome
):
    tool(RUNNER)
    source, target = (parse(RESCALE.format(f"{mode}_ROUND")) for mode in (before, after))
    input = witness_input(source, {"inputs": [{"name": "%x", "shape": [2], "values": cells}]})
    (found,) = tosa_trial.rulings(source, [target], [proof()], [input])
    assert found.outcome == outcome


def test_the_sign_of_a_zero_confirms_a_refutation_in_tosa():
    frame = """func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> {{
      %r = tosa.{} %x : (tensor<1xf32>) -> tensor<1xf32>
      return %r : tensor<1xf32>
    }}"""
    tool(RUNNER)
    witness = {"inputs": [{"name": "%x", "shape": [1], "values": [-0.0]}], "choices": 0}
    shown = {"witness": witness, "values": None}
    result = {"verdict": "refuted", "reason": "", "counterexample": shown}
    source, target = parse(frame.format("abs")), parse(frame.format("identity"))
    (found,) = tosa_trial.rulings(source, [target], [result], [])
    assert found.outcome == "confirmed"


@pytest.mark.parametrize(
    ("step", "is_left_out"),
    [
        ("linalg.mul ins(%x, %x : !t, !t) outs(%blank : !t) -> !t", False),
        ("linalg.mul ins(%x, %moved : !t, !t) outs(%x : !t) -> !t", True),
        ("linalg.matmul ins(%x, %x : !t, !t) outs(%blank : !t) -> !t", True),
        ("arith.minui %x, %blank : !t", True),
        ("tensor.cast %moved : !t to !t", False),
    ],
)
def test_no_source_computes_on_junk(step, is_left_out):
    module = parse(f"""!t = tensor<2x2xi8>
    func.func @f(%x: !t) -> !t {{
      %blank = tensor.empty() : !t
      %moved = tensor.cast %blank : !t to !t
      %r = {step}
      return %r : !t
    }}""")
    assert each_op.computes_on_junk(module) == is_left_out


@pytest.mark.parametrize("fill", ["", "linalg.fill ins(%x : i8) outs(%m : memref<2xi8>)"])
def test_a_buffer_holds_junk_until_it_is_filled(fill):
    module = parse(f"""func.func @f(%x: i8, %o: memref<2xi8>) {{
      %m = memref.alloc() : memref<2xi8>
      {fill}
      linalg.mul ins(%m, %o : memref<2xi8>, memref<2xi8>) outs(%o : memref<2xi8>)
      return
    }}""")
    assert each_op.computes_on_junk(module) == (not fill)


def test_the_lowering_folds_no_complex_sum():
    body = """%f = arith.sitofp %x : i8 to f32
      %huge = arith.constant 1.0e30 : f32
      %a = complex.create %f, %f : complex<f32>
      %b = complex.create %huge, %huge : complex<f32>
      %sum = complex.add %a, %b : complex<f32>
      %rest = complex.sub %sum, %b : complex<f32>
      %re = complex.re %rest : complex<f32>
      %r = arith.fptosi %re : f32 to i8"""
    assert ruling(body, "%r = arith.constant 0 : i8", proof()).outcome == "upheld"


def test_a_map_may_read_its_init():
    body = """%t = arith.constant dense<1> : tensor<2xi8>
      %u = linalg.map ins(%t : tensor<2xi8>) outs(%t : tensor<2xi8>)
        (%in: i8, %init: i8) { linalg.yield %init : i8 }
      %r = tensor.extract %u[%c0] : tensor<2xi8>"""
    assert ruling("%r = arith.constant 1 : i8", body, proof()).outcome == "upheld"


def test_a_disjoint_coordinate_stays_below_a_dynamic_extent():
    body = """%i = arith.index_castui %x : i8 to index
      %at = affine.linearize_index disjoint [%c0, %i] by (%i) : index"""
    result = proof() | {"verdict": "vacuous", "reason": "the source is undefined on every input"}
    assert ruling(body, body, result).outcome == "upheld"


def test_a_poison_member_is_no_result():
    member = """%s = llvm.mlir.poison : !llvm.array<1 x struct<(i8, f64)>>
      %r = llvm.extractvalue %s[0, 0] : !llvm.array<1 x struct<(i8, f64)>>"""
    assert ruling(member, DIVIDE, proof("source-poison")).outcome == "no input suits it"


def test_an_input_on_which_the_source_is_undefined_is_left_out():
    guarded = "%d = arith.maxui %y, %one : i8\n%r = arith.divui %x, %d : i8"
    assert ruling(DIVIDE, guarded, proof()).outcome == "upheld"


@pytest.mark.parametrize(
    ("before", "after", "condition"),
    [
        (LOAD, WRITE_BACK, "writable-arguments"),
        (f"{LOAD}\n{STORE}", f"{STORE}\n{LOAD}", "no aliasing among arguments"),
        (f"{CHECK}\n{DIVIDE}", f"{DIVIDE}\n{CHECK}", "every call and print returns"),
        (FILL.format("one"), FILL.format("two"), "at most 3 trips in each loop of unknown length"),
    ],
)
def test_a_condition_of_the_verdict_is_respected(before, after, condition):
    assert ruling(before, after, proof()).outcome == WRONG_PROOF
    assert ruling(before, after, proof(condition)).outcome == "upheld"


@pytest.mark.parametrize(("x", "outcome"), [(3, "confirmed"), (0, FALSE_ALARM)])
def test_a_witness_must_show_its_difference(x, outcome):
    frame = "func.func @f(%x: i8) -> i8 {{ %r = arith.{} %x, %x : i8\nreturn %r : i8 }}"
    witness = {"inputs": [{"name": "%x", "shape": [], "values": x}], "buffers": {}}
    elements = {"before": "6", "after": "9"}
    counterexample = {"kind": "value", "witness": witness, "values": None, "elements": elements}
    result = {"verdict": "refuted", "reason": "it differs", "counterexample": counterexample}
    tool(RUNNER)
    source, target = (parse(frame.format(op)) for op in ("addi", "muli"))
    (found,) = rulings(source, [target], [result], [])
    assert found.outcome == outcome


@pytest.mark.parametrize(
    ("inputs", "outcome"),
    [("every input", FALSE_ALARM), ("every input where its calls return", "upheld")],
)
def test_a_source_is_defined_where_a_call_exits_before_its_fault(inputs, outcome):
    body = f"{CHECK}\n%r = memref.load %m[%c2] : {ROW}"
    result = proof() | {"verdict": "vacuous", "reason": f"the source is undefined on {inputs}"}
    assert ruling(body, body, result).outcome == outcome


def test_a_source_that_stores_back_to_read_only_memory_is_undefined():
    kept = f"{LOAD}\n%same = arith.andi %r, %r : i8\nmemref.store %same, %m[%c0] : {ROW}"
    assert ruling(kept, WRITE_BACK, proof()).outcome == "upheld"
    assert ruling(WRITE_BACK, kept, proof()).outcome == "upheld"


@pytest.mark.parametrize(("extent", "outcome"), [("c2", WRONG_PROOF), ("c1", "no input suits it")])
def test_an_expansion_must_keep_the_number_of_elements(extent, outcome):
    body = f"""%d = memref.cast %m : {ROW} to memref<?xi8>
      %e = memref.expand_shape %d [[0, 1]] output_shape [1, %{extent}]
        : memref<?xi8> into memref<1x?xi8>"""
    assert ruling(body, f"{body}\n{STORE}", proof()).outcome == outcome


LOWERED = """func.func @f(%t: tensor<2xi8>, %m: memref<2xi8>, %x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<2xi8>
  memref.copy %m, %b : memref<2xi8> to memref<2xi8>
  %p = memref.load %b[%c1] : memref<2xi8>
  memref.dealloc %b : memref<2xi8>
  %q = tensor.extract %t[%c1] : tensor<2xi8>
  %r = arith.addi %p, %q : i8
  return %r : i8
}"""
NO_STRIDE = r"llvm.mul (%\w+), %\w+ overflow<nsw, nuw>", r"llvm.mul \1, \1"
LOWERED_EDITS = [
    ("^", "", ""),
    (*NO_STRIDE, "results differ"),
    (r"insertvalue %arg6,", "insertvalue %arg5,", "out of bounds"),
    (
        r"(llvm.getelementptr %\w+)\[%\w+\] : \(!llvm.ptr, i64\)",
        r"\1[1] : (!llvm.ptr)",
        "out of bounds",
    ),
    (r"(llvm.add .*) : i8", r"\1 overflow<nsw> : i8", "results differ"),
    (r"(llvm.load %\w+)", r"\1 {alignment = 16}", "misaligned"),
    (r".*call @free.*\n", r"\g<0>\g<0>", "crash"),
]


@pytest.mark.parametrize("is_source_lowered", [False, True])
def test_a_wrong_proof_of_lowered_code_is_found(is_source_lowered):
    tool(RUNNER)
    origin, text = parse(LOWERED), in_llvm(LOWERED, [])
    inputs = [displaced(origin, input) for input in edge_inputs(origin, (), Random(0), 5)]
    edits = [*LOWERED_EDITS, (*NO_STRIDE, "")]
    targets = [parse(re.sub(old, new, text, count=1)) for old, new, _ in edits]
    results = [*[proof()] * len(LOWERED_EDITS), proof("identity-layout")]
    found = [
        *rulings(parse(text) if is_source_lowered else origin, targets, results, inputs, origin)
    ]
    assert [ruling.symptom for ruling in found] == [symptom for *_, symptom in edits]
    assert (found[0].outcome, found[-1].outcome) == ("upheld", "no input suits it")


def test_a_result_must_keep_its_allocated_pointer():
    tool(RUNNER)
    text = "func.func @f(%m: memref<2xi8>) -> memref<2xi8> { return %m : memref<2xi8> }"
    source, lowered = parse(text), in_llvm(text, [])
    targets = [parse(lowered), parse(lowered.replace("insertvalue %arg0", "insertvalue %arg1"))]
    found = rulings(source, targets, [proof()] * 2, edge_inputs(source, (), Random(0), 1))
    assert [ruling.symptom for ruling in found] == ["", "a result cannot be freed"]


def test_the_bound_of_a_mask_keeps_all_its_bits():
    wide = "%far = arith.constant 4294967296 : index\n%k = arith.index_castui %y : i8 to index"
    first = """%b = arith.{} %far, %k : index
      %v = vector.create_mask %b : vector<2xi1>
      vector.print %v : vector<2xi1>"""
    sides = [f"{wide}\n{first.format(op)}" for op in ("addi", "maxui")]
    assert ruling(*sides, proof()).outcome == "upheld"


def test_a_switch_looks_at_all_the_bits_of_its_index():
    switch = """%far = arith.constant 4294967297 : index
      %r = scf.index_switch %far -> i8 case 1 { scf.yield %y : i8 } default { scf.yield %x : i8 }"""
    assert ruling(switch, "", proof()).outcome == "upheld"


GATHER = """%at = llvm.mlir.constant(dense<[0, {}]> : vector<2xi32>) : vector<2xi32>
  %ps = llvm.getelementptr %p[%at] : (!llvm.ptr, vector<2xi32>) -> vector<2x!llvm.ptr>, i8
  %got = llvm.intr.masked.gather %ps, %on, %v {{alignment = 1 : i32}}
    : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xi8>) -> vector<2xi8>"""
COMPRESS = """%q = llvm.getelementptr %p[{}] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.masked.compressstore"(%v, %q, %on) : (vector<2xi8>, !llvm.ptr, vector<2xi1>) -> ()"""


@pytest.mark.parametrize("access", [GATHER, COMPRESS])
@pytest.mark.parametrize(("last", "symptom"), [(1, ""), (2, "out of bounds")])
def test_a_lane_that_is_on_must_lie_in_an_allocation(access, last, symptom):
    start = """%size = llvm.mlir.constant(2 : i64) : i64
      %p = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
      %v = arith.constant dense<3> : vector<2xi8>
      %on = arith.constant dense<[false, true]> : vector<2xi1>
    """
    assert ruling("", start + access.format(last), proof()).symptom == symptom
