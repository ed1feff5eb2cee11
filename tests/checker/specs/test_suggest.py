"""Suggested preconditions: the right one is found, and pasting it in gives a proof."""

import pytest

from mlir_prove.checker.options import Options
from mlir_prove.checker.specs.request import Request
from tests.checker.specs.spec_files import PUT_BACK, TENSOR, outcomes_of, saved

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
PLAIN = """!t = tensor<?x?xf32>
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


def suggestion_for(folder, text, name="a.rule"):
    request = Request([saved(folder, text, name)], Options(timeout=60), suggests=True)
    outcome = request.finding(*request.specs())
    assert outcome.result.verdict == "refuted"
    return outcome.suggestion


@pytest.mark.parametrize(
    ("text", "meaning", "lines"),
    [
        (PUT_BACK + "for rank 0 to 2", "the strides are equal", {"%s == %u"}),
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
    rule = f"rule @r(%x: i8, %y: i8{parameters}) {{ return %x : i8 }} => {{ return %y : i8 }}"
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
