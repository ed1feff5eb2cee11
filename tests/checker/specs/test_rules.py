"""The rule language: expansion, verdicts, and errors that point into the file."""

import pytest

from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.rule import Snippet
from mlir_prove.checker.rules.snippets import Output
from mlir_prove.checker.specs import check_file
from mlir_prove.ir.errors import InputError
from tests.checker.specs.spec_files import PUT_BACK, TENSOR, outcomes_of, result_of

MEMREF = "!m = memref<?...xf32, strided<[?...], offset: ?>>\n"
SAME = "rule @same(%t: !t, %o...: index, %k: index) { return %t : !t } => { return %t : !t }"


@pytest.mark.parametrize(
    ("written", "at_0", "at_2"),
    [
        ("[%o...]", "[ ]", "[%o_0, %o_1]"),
        ("[%i, %o...]", "[%i ]", "[%i, %o_0, %o_1]"),
        ("[%o..., %i]", "[ %i]", "[%o_0, %o_1, %i]"),
        ("[0..., -1..., 7]", "[ 7]", "[0, 0, -1, -1, 7]"),
        ("[1, 0..., 7]", "[1 , 7]", "[1, 0, 0, 7]"),
        ("<?...x!T>", "<!T>", "<?x?x!T>"),
        ("<8x4...x?xi1>", "<8x?xi1>", "<8x4x4x?xi1>"),
        ("<?x16...xi1>", "<?xi1>", "<?x16x16xi1>"),
        ("(d$...) [$...]", "( ) [ ]", "(d0, d1) [0, 1]"),
        ('["a"...] "b..."', '[ ] "b..."', '["a", "a"] "b..."'),
        ("^b(%i...: index):", "^b( ):", "^b(%i_0: index, %i_1: index):"),
        ("%n... : index, index", ": index, index", "%n_0, %n_1 : index, index"),
        ("%a // and so on...", "%a", "%a"),
    ],
)
def test_repetition(written, at_0, at_2):
    for rank, expected in ((0, at_0), (2, at_2)):
        output = Output()
        output.expand(Snippet(written, 0), rank)
        assert " ".join(output.text.split()) == expected


@pytest.mark.parametrize(
    ("clauses", "verdict", "limits"),
    [
        ("", "proved", ()),
        ("for rank from 2", "proved", ()),
        ("for rank 1 to 2", "bounded", ("ranks 1 to 2",)),
        ("for rank 3", "proved", ()),
    ],
)
def test_the_verdict_names_the_ranks(tmp_path, clauses, verdict, limits):
    (outcome,) = outcomes_of(tmp_path, f"{PUT_BACK}where %s == %u {clauses}")
    assert (outcome.result.verdict, outcome.result.limits) == (verdict, limits)
    assert outcome.is_as_expected


def test_a_limit_other_than_rank_does_not_meet_proved(tmp_path):
    (outcome,) = outcomes_of(
        tmp_path, f"// OPTIONS: --engine numpy\n{TENSOR}{SAME} for rank 0 to 1"
    )
    assert (outcome.result.verdict, outcome.is_as_expected) == ("tested", False)


def test_the_smallest_failing_instance_is_a_spec(tmp_path):
    result = result_of(tmp_path, PUT_BACK + "where any(%n == 7) and sum(%n) > 7 and %n <= 7")
    assert result.reason.endswith("(rank 2, !T = f32)")
    instance = result.ir_before + "\n" + result.ir_after.replace("@src", "@tgt")
    assert result_of(tmp_path, instance, "b.mlir").verdict == "refuted"


def test_every_type_is_checked(tmp_path):
    text = """rule @narrow(%x: !A) {
      %wide = arith.index_cast %x : !A to index
      %r = arith.index_cast %wide : index to !A
      return %r : !A
    } => { return %x : !A } for !A in i8, i64"""
    assert result_of(tmp_path, text).verdict == "proved"
    assert result_of(tmp_path, text + ", i128").reason.endswith("(!A = i128)")


def test_a_rule_that_never_applies_is_vacuous(tmp_path):
    assert result_of(tmp_path, f"{TENSOR}{SAME} where %k < %k for !T in i8").verdict == "vacuous"
    result = result_of(tmp_path, f"{TENSOR}{SAME} where any(%o == 1)")
    assert result.verdict == "proved"
    assert "never applies at rank 0" in result.notes


@pytest.mark.parametrize("target", ["return %other : !t", "return %k : index"])
def test_a_broken_target_is_invalid(tmp_path, target):
    text = TENSOR + SAME.replace("=> { return %t : !t }", f"=> {{ {target} }}")
    assert result_of(tmp_path, text).verdict == "invalid"


@pytest.mark.parametrize(
    ("rank", "condition", "can_hold"),
    [
        (2, "%k == 2 + 3 * 4 - 1 - 1 and %k == 12", True),
        (2, "%k == -7 and %k floordiv 2 == -4 and %k ceildiv 2 == -3 and %k mod 2 == 1", True),
        (2, "%k == -7 and (%k floordiv 2 == -3 or %k mod 2 == -1)", False),
        (2, "%o == [2, 5] and sum(%o) == 7 and product(%o...) == 10 and %o[1] == 5", True),
        (2, "%o == [2, 5] and min(%o, 3) == [2, 3] and max(%o, 3) == [3, 5]", True),
        (2, "%o == [2, 5] and %o != 2", False),
        (2, "%o == [2, 5] and any(%o != 2) and not all(%o == 2)", True),
        (2, "%o == [2, 5] and (%o == 2 or %o == 5)", True),
        (2, "size(%m) == [3, 4] and stride(%m) == [5, 1] and offset(%m) == 2", True),
        (2, "size(%m) == 3 and stride(%m)[1] == 0", False),
        (2, "any(size(%m) < 0) or offset(%m) < 0", False),
        (0, "sum(%o) == 0 and product(%o) == 1 and %o > %o", True),
        (0, "%k > %k and %o == 1", False),
        (0, "%k > %k or (%k > %k and %o == 1)", False),
    ],
)
def test_conditions(tmp_path, rank, condition, can_hold):
    rule = "rule @r(%m: !m, %o...: index, %k: index) { return } => { return }"
    result = result_of(tmp_path, f"{MEMREF}{rule} where {condition} for rank {rank}")
    assert result.verdict == ("proved" if can_hold else "vacuous")


def rule_with(body="", clauses=""):
    header = "rule @r(%t: !t, %o...: index, %k: index)"
    return f"{TENSOR}{header} {{\n{body}\nreturn %t : !t\n}} => {{ return %t : !t }} {clauses}\n"


# The error must point just after the `^`.
@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("version ^2\nanything", "reads version 1"),
        ("^func.func @src() {}", "expected 'rule' or an alias"),
        ("rule ^r() {", "expected a name such as @my_rule"),
        ("rule @r() { return } ^{ return }", "expected '=>'"),
        ("rule @r() { return } => { return^\n", "but found the end of the file"),
        ("rule @r() { ^} => { return }", "must end with 'return"),
        ("rule @r(%x: ^!u) { return } => { return }", "!u"),
        ("rule @r() { return } => { return } ^for rank 2", "nothing in the rule depends"),
        (rule_with() + "^rule @r() { return } => { return }", "@r is defined twice"),
        (rule_with() + "^// EXPECT: refuted", "must come before its rule"),
        (rule_with("%e = tensor.extract %t[^%o] : !t"), r"write %o\.\.\."),
        (rule_with("%e = tensor.extract %t[%o..., ^%z] : !t"), r"%z is not defined.*rank 0"),
        (rule_with("%e = ^tensor.extract %t[%k] : !t"), r"\(rank 0, !T = f32\)"),
        (rule_with("%e = tensor.extract %t[(%k)^...] : !t"), "must follow a name"),
        (rule_with("^let %p = %o + 1"), "this is a list"),
        (rule_with("^let %p... = [%k, %o]"), "needs 0 entries, but gets 1"),
        (rule_with("let %p = %k +^"), "expected a number"),
        (rule_with(clauses="where %k ^= 1"), "expected an operator"),
        (rule_with(clauses="where ^%z == 1"), "%z is not defined"),
        (rule_with(clauses="where ^%k"), "expected a condition, but this is a number"),
        (rule_with(clauses="where ^shape(%t) == 1"), "no function 'shape'"),
        (rule_with(clauses="where stride(^%t) == 1"), "that is a memref"),
        (rule_with(clauses="where %o[^0] == 1"), "has only 0 entries"),
        (rule_with(clauses="where %o ^== [1, %o]"), "lists of 0 and 1"),
        (rule_with("let %p = ^9999999999999999999"), "does not fit in 63 bits"),
        (rule_with(clauses="where %k == ^" + "9" * 40), "does not fit in 128 bits"),
        (rule_with(clauses="where ^%t == 1"), "a 'where' takes integers"),
        (rule_with(clauses="where unsigned(%k ^+ 1) > 1"), "needs an integer value"),
        (rule_with("let %p = width(^%k)"), "belongs in a 'where'"),
        (rule_with(clauses="^for rank 3 to 1"), "must run upwards"),
        (rule_with(clauses="^for !U in f32"), "does not use !U"),
    ],
)
def test_errors_point_into_the_rule(tmp_path, marked, message):
    before, after = marked.split("^")
    with pytest.raises(InputError, match=message) as error:
        outcomes_of(tmp_path, before + after)
    at = error.value.position
    assert (at.line, at.column) == (before.count("\n") + 1, len(before.split("\n")[-1]) + 1)


def test_deep_nesting_is_refused(tmp_path):
    with pytest.raises(InputError, match="nests deeper"):
        outcomes_of(tmp_path, rule_with(clauses="where %k == 0" + " + 1" * 2000))


def test_a_fault_is_located_in_the_rule(tmp_path):
    text = "rule @r(%k: index) { return } => {\n\n  %q = arith.divui %k, %k : index\n return }"
    location = result_of(tmp_path, text).counterexample.locations[0]
    assert (location.line, location.source_line.strip()) == (3, "%q = arith.divui %k, %k : index")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = "// EXPECT: refuted\n" + PUT_BACK.replace("  return %t", "\tlet %z = 0 \n\treturn %t")
    (tmp_path / "a.rule").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (outcome,) = check_file(tmp_path / "a.rule", Options(timeout=60))
    assert (outcome.result.verdict, outcome.is_as_expected) == ("refuted", True)
