"""Suggested preconditions: the right one is found, and pasting it in gives a proof."""

import os

import pytest

from mlir_prove.checker.cli import main
from mlir_prove.checker.options import Options
from mlir_prove.checker.specs.files import read_specs
from mlir_prove.checker.specs.request import Request
from mlir_prove.checker.specs.suggest.search import suggest
from tests.checker.specs.spec_files import PUT_BACK, TENSOR, outcomes_of, run_spec, saved

SWAP = (
    TENSOR
    + """rule @swap(
    %a: !t, %b: !t, %t: !t, %o...: index, %n...: index, %p...: index, %m...: index) {
  %i = tensor.insert_slice %a into %t[%o...][%n...][1...] : !t into !t
  %r = tensor.insert_slice %b into %i[%p...][%m...][1...] : !t into !t
  return %r : !t
} => {
  %i = tensor.insert_slice %b into %t[%p...][%m...][1...] : !t into !t
  %r = tensor.insert_slice %a into %i[%o...][%n...][1...] : !t into !t
  return %r : !t
} for rank 0 to 2 for !T in f32
"""
)
ADD_FOR_OVERRIDE = """!m = memref<?...xf32, strided<[?...], offset: ?>>
rule @add(%m: !m, %o: index, %n...: index, %s...: index) {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n...], strides: [%s...] : !m to !m
  return %r : !m
} => {
  let %p = offset(%m) + %o
  %r = memref.reinterpret_cast %m to offset: [%p], sizes: [%n...], strides: [%s...] : !m to !m
  return %r : !m
} for rank 0 to 2
"""
PAD = (
    TENSOR
    + """rule @pad(%t: !t, %x: !T, %low...: index, %high...: index) {
  %r = tensor.pad %t low[%low...] high[%high...] {
  ^bb0(%i...: index):
    tensor.yield %x : !T
  } : !t to !t
  return %r : !t
} => { return %t : !t } for rank 1 to 2 for !T in f32
"""
)
PLAIN = """!t = tensor<4x8xf32>
func.func @src(%t: !t, %n: index, %a: index, %b: index, %c: index, %d: index) -> !t {
  %e = tensor.extract_slice %t[0, 0][%n, 3][%a, %b] : !t to tensor<?x3xf32>
  %r = tensor.insert_slice %e into %t[0, 0][%n, 3][%c, %d] : tensor<?x3xf32> into !t
  // HERE
  return %r : !t
}
func.func @tgt(%t: !t, %n: index, %a: index, %b: index, %c: index, %d: index) -> !t {
  return %t : !t
}
"""


def suggestions_for(folder, text, name="a.rule"):
    request = Request([saved(folder, text, name)], Options(timeout=60), suggests=True)
    outcome = request.finding(*request.specs())
    assert outcome.result.verdict == "refuted"
    assert outcome.interruption is None
    return outcome.suggestions


def suggestion_for(folder, text, name="a.rule"):
    return next(iter(suggestions_for(folder, text, name)), None)


@pytest.mark.parametrize(
    ("text", "meaning", "lines"),
    [
        (
            PUT_BACK + "for rank 0 to 2 for !T in f32",
            "the strides are equal",
            {"%s == %u"},
        ),
        (ADD_FOR_OVERRIDE, "the offset of %m is 0", {"offset(%m) == 0"}),
        (SWAP, "the windows are disjoint", {"any(%o + %n <= %p or %p + %m <= %o)"}),
        (PAD, "%low == 0 and %high == 0", {"%low == 0", "%high == 0"}),
    ],
    ids=["strides", "offset", "windows", "two conditions"],
)
def test_a_rule_gets_its_missing_condition(tmp_path, text, meaning, lines):
    found = suggestion_for(tmp_path, text)
    assert (found.meaning, set(found.lines)) == (meaning, {f"where {line}" for line in lines})
    assert not found.needs_tiny_extents
    pasted = "\n".join([text, *found.lines])
    assert outcomes_of(tmp_path, pasted)[0].is_as_expected
    assert found.example


def test_a_plain_spec_gets_assertions(tmp_path):
    found = suggestion_for(tmp_path, PLAIN, "a.mlir")
    assert found.condition == "[%a, %b] == [%c, %d]"
    pasted = PLAIN.replace("// HERE", "\n".join(found.lines))
    assert outcomes_of(tmp_path, pasted, "a.mlir")[0].result.verdict == "proved"


def test_a_condition_that_leaves_only_empty_tensors_is_flagged(tmp_path):
    rule = "rule @r(%t: !t, %u: !t) { return %t : !t } => { return %u : !t }"
    found = suggestion_for(tmp_path, f"{TENSOR}{rule} where size(%t) == size(%u) for rank 1")
    assert found.needs_tiny_extents


@pytest.mark.parametrize("parameters", ["", ", %k: index", ", %k...: index"])
def test_no_condition_on_indices_mends_wrong_data(tmp_path, parameters):
    rule = f"rule @r(%x: f32, %y: f32{parameters}) {{ return %x : f32 }} => {{ return %y : f32 }}"
    assert suggestion_for(tmp_path, rule) is None


def test_quantities_that_exist_at_only_some_ranks_are_passed_over(tmp_path):
    header = "rule @r(%ts...: tensor<?xi8>, %i: index, %j: index)"
    rule = f"{header} {{ return %i : index }} => {{ return %j : index }} for rank 0 to 3"
    assert suggestion_for(tmp_path, rule).condition == "%i == %j"


def test_strided_windows_are_kept_apart(tmp_path):
    text = SWAP.replace("%t: !t,", "%t: !t, %s...: index,").replace(
        "[%n...][1...]", "[%n...][%s...]"
    )
    found = suggestion_for(tmp_path, text.replace("rank 0 to 2", "rank 1"))
    assert found.meaning.endswith("the windows are disjoint")


def scalar_rule(source, target, types="i8"):
    """Each side is some ops, with `;` between them, that end by defining `%r`."""
    bodies = [
        "".join(f"{op} : !T\n" if " to " not in op else f"{op}\n" for op in side.split("; "))
        for side in (source, target)
    ]
    sides = [f"{{\n{body}return %r : !T\n}}" for body in bodies]
    return f"rule @r(%x: !T, %c: !T) {sides[0]} => {sides[1]} for !T in {types}\n"


SAME = "%r = arith.maxsi %x, %x"


@pytest.mark.parametrize(
    ("source", "target", "types", "line"),
    [
        ("%m = arith.muli %x, %c; %r = arith.divui %m, %c", SAME, "i8", "2: add overflow<nuw>"),
        ("%m = arith.shli %x, %c; %r = arith.shrsi %m, %c", SAME, "i8", "2: add overflow<nsw>"),
        ("%m = arith.shrui %x, %c; %r = arith.shli %m, %c", SAME, "i8", "2: add exact"),
        ("%r = arith.addi %x, %c", "%r = arith.addi %c, %x overflow<nsw>", "i8", "5: drop nsw"),
        ("%r = arith.subf %x, %x", "%r = arith.constant 0.0", "f16", "2: add fastmath<nnan>"),
        (
            "%z = arith.constant 0.0; %r = arith.addf %x, %z",
            "%r = arith.maximumf %x, %x",
            "f16",
            "3: add fastmath<nsz>",
        ),
    ],
    ids=["nuw", "nsw", "exact", "dropped", "nnan", "nsz"],
)
def test_flags(tmp_path, source, target, types, line):
    (spec,) = read_specs(saved(tmp_path, scalar_rule(source, target, types)), Options(timeout=60))
    found = next(suggest(spec, 60))
    assert found.lines[0].startswith(f"line {line} ")


def test_flags_that_leave_only_poison_are_no_cure(tmp_path):
    source = "%n = arith.constant 0x7E00; %r = arith.addf %x, %n"
    assert not suggestions_for(tmp_path, scalar_rule(source, "%r = arith.constant 1.0", "f16"))


@pytest.mark.parametrize(
    ("source", "target", "types", "condition"),
    [
        (
            "%r = arith.remui %x, %c",
            "%one = arith.constant 1; %m = arith.subi %c, %one; %r = arith.andi %x, %m",
            "i3, i4",
            "power_of_two(unsigned(%c))",
        ),
        ("%r = arith.shrsi %x, %c", "%r = arith.shrui %x, %c", "i8", "%x >= 0"),
        (
            "%n = arith.trunci %x : !T to i8; %r = arith.extsi %n : i8 to !T",
            SAME,
            "i32",
            "%x >= -128 and %x < 128",
        ),
    ],
    ids=["power of two", "sign", "range"],
)
def test_conditions_on_values(tmp_path, source, target, types, condition):
    rule = scalar_rule(source, target, types)
    found = suggestions_for(tmp_path, rule)[-1]
    assert (found.kind, found.condition) == ("precondition", condition)
    assert outcomes_of(tmp_path, "\n".join([rule, *found.lines]))[0].result.verdict == "proved"


@pytest.mark.parametrize(
    "mishap", [lambda *_: 1 / 0, lambda *_: os._exit(9)], ids=["error", "death"]
)
def test_a_search_that_fails_keeps_the_counterexample(tmp_path, capsys, monkeypatch, mishap):
    monkeypatch.setattr("mlir_prove.checker.specs.suggest.search.suggest", mishap)
    code, output = run_spec(capsys, saved(tmp_path, PUT_BACK), "--suggest")
    assert code == 1
    assert "result 0 differs" in output and "the search for suggestions stopped" in output


def test_flags_that_a_pattern_fixes_stay_in_the_advice(tmp_path, capsys):
    text = """// TYPES: i8
    pdl.pattern : benefit(1) {
      %t = type : i8
      %w = type : i16
      %x = operand
      %nuw = attribute = #arith.overflow<nuw>
      %one = attribute = 1 : i8
      %c = operation "arith.constant" {"value" = %one} -> (%t : !pdl.type)
      %c0 = result 0 of %c
      %sum = operation "arith.addi"(%x, %c0 : !pdl.value, !pdl.value) {"overflowFlags" = %nuw}
          -> (%t : !pdl.type)
      %s = result 0 of %sum
      %root = operation "arith.extsi"(%s : !pdl.value) -> (%w : !pdl.type)
      rewrite %root {
        %wide = operation "arith.extsi"(%x : !pdl.value) -> (%w : !pdl.type)
        %a = result 0 of %wide
        %other = operation "arith.extsi"(%c0 : !pdl.value) -> (%w : !pdl.type)
        %b = result 0 of %other
        %new = operation "arith.addi"(%a, %b : !pdl.value, !pdl.value)
        replace %root with %new
      }
    }"""
    assert main(["spec", "-j1", "--suggest", str(saved(tmp_path, text, "a.mlir"))]) == 1
    assert "overflowFlags = #arith.overflow<nuw, nsw> on arith.addi" in capsys.readouterr().out
