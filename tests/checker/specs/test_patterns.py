"""PDL and PDLL patterns as specs."""

import subprocess

import pytest

from mlir_prove.checker.options import Options
from mlir_prove.checker.specs import check_file
from mlir_prove.ir.errors import InputError
from tests.checker.specs.spec_files import outcomes_of, result_of, run_spec, saved
from tests.environment import tool

PDL = """// A comment that says pdl.pattern.
!int = i8
module {
  func.func private @payload()
  // EXPECT: refuted
  pdl.pattern @add_of_sub : benefit(1) {
    %t = type : !int
    %x = operand : %t
    %y = pdl.operand
    %sub = operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %s = result 0 of %sub
    %add = operation "arith.addi"(%s, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    rewrite %add {
      replace %add with (%y : !pdl.value)
    }
  }
  pdl.pattern : benefit(2) {
    %types = types : [i8]
    %all = operands
    %kind = attribute = 0 : i64
    %bit = type
    %x = operand
    %y = operand
    %equal = operation "arith.cmpi"(%x, %y : !pdl.value, !pdl.value) {"predicate" = %kind}
        -> (%bit : !pdl.type)
    %c = results of %equal
    %root = operation "arith.select"(%c, %all : !pdl.range<value>, !pdl.range<value>)
        -> (%types : !pdl.range<type>)
    rewrite %root {
      %swapped = range %y, %x : !pdl.value, !pdl.value
      %new = operation "arith.cmpi"(%swapped : !pdl.range<value>) {"predicate" = %kind}
      %d = result 0 of %new
      %r = operation "arith.select"(%d, %all : !pdl.value, !pdl.range<value>)
      replace %root with %r
    }
  }
}
"""


def verdicts(folder, text):
    return [(o.result.function, o.result.verdict) for o in outcomes_of(folder, text, "a.mlir")]


def test_pdl_needs_no_tool(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    outcomes = outcomes_of(tmp_path, PDL, "a.mlir")
    found = [(o.result.function, o.result.line, o.is_as_expected) for o in outcomes]
    assert found == [("add_of_sub", 6, True), ("pattern#1", 17, True)]
    assert "%sub = arith.subi %x, %y : i8" in outcomes[0].result.ir_before


@pytest.mark.parametrize("flag", ["--mlir-print-op-generic", "--mlir-print-debuginfo"])
def test_what_mlir_opt_prints_reads_the_same(tmp_path, flag):
    done = subprocess.run([tool("mlir-opt-22"), flag], input=PDL, capture_output=True, text=True)
    assert verdicts(tmp_path, done.stdout) == [("add_of_sub", "refuted"), ("pattern#1", "proved")]


@pytest.mark.parametrize(
    ("old", "marked", "message"),
    [
        ("result 0 of %sub", "result 0 of ^%other", "%other is not defined"),
        ("result 0 of %sub", "^result 0 of %x", "needs other operands"),
        ("pdl.operand", "^arith.constant 0 : i8", "has no place here"),
        ("%t = type : !int", "%t = type ^{constantType = i8}", "has a syntax of its own"),
        (
            'operation "arith.subi"(%x, %y : !pdl.value, !pdl.value)',
            '^operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) {"a" = %x, "a" = %y}',
            "names an attribute twice",
        ),
        ("// EXPECT: refuted", "// TYPES: i8 ^f32", "bad TYPES"),
    ],
)
def test_errors_in_pdl_have_a_place(tmp_path, old, marked, message):
    before, after = PDL.replace(old, marked, 1).split("^")
    with pytest.raises(InputError, match=message) as error:
        outcomes_of(tmp_path, before + after, "a.mlir")
    at = error.value.position
    assert (at.line, at.column) == (before.count("\n") + 1, len(before.split("\n")[-1]) + 1)


@pytest.fixture
def pdll(tmp_path):
    tool("mlir-pdll-22")
    return lambda text: result_of(tmp_path, text, "a.pdll")


def pattern(old, new, types="i8"):
    """`x`, `y` and `z` are values, and `a` is an attribute, if `old` mentions them."""
    for name, kind in {"x": "Value", "y": "Value", "z": "Value", "a": "Attr"}.items():
        old = old.replace(f"${name}", f"{name}: {kind}", 1).replace(f"${name}", name)
    return f"{f'// TYPES: {types}' if types else ''}\nPattern P => replace {old} with {new};"


def constant(value):
    return f'op<arith.constant> {{value = attr<"{value}">}}'


OPEN = "op<arith.constant> {value = $a}"
FLAGS = "{overflowFlags = $a}"


@pytest.mark.parametrize(
    ("text", "verdict", "reason"),
    [
        (pattern("op<arith.addi>(op<arith.subi>($x, $y), $y)", "x"), "proved", None),
        # Only in i1 is doubling the same as clearing.
        (pattern("op<arith.addi>($x, $x)", "op<arith.xori>(x, x)", "i1"), "proved", None),
        (pattern("op<arith.addi>($x, $x)", "op<arith.xori>(x, x)", "i1, i8"), "refuted", "(i8)"),
        (pattern(f"op<arith.addi>($x, {constant('0 : i16')})", "x"), "proved", None),
        (pattern(f"op<arith.addi>($x, {OPEN})", "x"), "refuted", "differs"),
        (pattern("op<arith.addi>($x, op<arith.constant>)", "x"), "refuted", "differs"),
        # An open constant is never poison, unlike an operand.
        (
            pattern(
                f"op<arith.select>({constant('true')}, $x, {OPEN})",
                "op<arith.addi>(x, "
                "op<arith.subi>(op<arith.constant> {value = a}, op<arith.constant> {value = a}))",
            ),
            "proved",
            None,
        ),
        (
            pattern(
                f"op<arith.select>({constant('true')}, $x, $y)",
                "op<arith.addi>(x, op<arith.subi>(y, y))",
            ),
            "refuted",
            "poison",
        ),
        (
            pattern(f"op<arith.addi>($x, $y) {FLAGS}", "op<arith.addi>(y, x) {overflowFlags = a}"),
            "proved",
            None,
        ),
        (
            pattern(
                f"op<arith.addi>(op<arith.addi>($x, $y), $z) {FLAGS}",
                "op<arith.addi>(x, op<arith.addi>(y, z)) {overflowFlags = a}",
            ),
            "refuted",
            "arith.addi with nsw",
        ),
        (
            pattern(
                "op<arith.cmpi>($x, $y) {predicate = $a}", "op<arith.cmpi>(y, x) {predicate = a}"
            ),
            "refuted",
            "arith.cmpi with slt",
        ),
        (pattern("op<arith.cmpi>($x, $x)", constant("true")), "refuted", "arith.cmpi with ne"),
        (pattern("op<arith.extsi>(op<arith.extsi>($x))", "op<arith.extsi>(x)", ""), "proved", None),
        (pattern("op<arith.trunci>(op<arith.extsi>($x))", "x", ""), "invalid", "one of type i8"),
        (pattern("op<arith.subi>($x, $x)", constant("0 : i32")), "invalid", "one of type i32"),
        (pattern("op<arith.addi>($x, $y)", "op<arith.addf>(x, y)"), "invalid", "arith.addf"),
        (pattern("op<tensor.extract>(op<tensor.insert>($x, $y, $z), $z)", "x", ""), "proved", None),
        (pattern("op<arith.addi>($x, op<ub.poison>)", "x"), "proved", None),
        (pattern("op<arith.select>($x, $y, op<ub.poison>)", "y"), "proved", None),
        (pattern("op<arith.select>($x, $y, op<ub.poison>)", "op<ub.poison>"), "refuted", "poison"),
        (pattern("op<arith.extf>(op<arith.truncf>($x))", "x", "f16, f32"), "refuted", "differs"),
        (pattern("op<tensor.concat>($x, $y)", "x"), "unsupported", "any value for 'dim'"),
        (pattern("op<arith.addi>($x, $y)", "op<ub.poison>"), "refuted", "poison"),
        (pattern("op<arith.addi>($x)", "x"), "vacuous", "is 2, not 1"),
        (pattern("op<arith.addf>($x, $y)", "x"), "vacuous", "not valid for i8"),
        (pattern("op<>($x)", "x"), "unsupported", "an op of any name"),
        (pattern("op<acme.twice>($x)", "x"), "unsupported", "op 'acme.twice'"),
        (pattern("op<memref.load>($x)", "x"), "unsupported", "op 'memref.load' in a pattern"),
        (
            pattern("op<tensor.extract>", constant("0 : i8")),
            "unsupported",
            "any number of operands",
        ),
        ("Pattern => erase op<arith.addi>;", "unsupported", "erasing op 'arith.addi'"),
        (
            "Constraint IsEven(v: Value);\n"
            + pattern("op<arith.addi>(x: [Value, IsEven], x)", "x"),
            "unsupported",
            "the native constraint 'IsEven'",
        ),
        (
            "Rewrite Halve(v: Value) -> Value;\n" + pattern("op<arith.addi>($x, $x)", "Halve(x)"),
            "unsupported",
            "the native rewrite 'Halve'",
        ),
    ],
)
def test_verdicts(pdll, text, verdict, reason):
    result = pdll(text)
    assert result.verdict == verdict, result.reason
    assert reason in result.reason if reason else result.reason is None


def test_values_of_an_attribute_that_have_no_meaning_are_left_out(pdll):
    result = pdll(pattern("op<arith.truncf>($x)", "op<arith.truncf>(x)", "f16, f32"))
    modes = ["downward", "upward", "toward_zero", "to_nearest_away"]
    limit = "all but " + ", ".join(f"arith.truncf with {mode}" for mode in modes)
    assert (result.verdict, result.limits) == ("bounded", (limit,))


def test_a_type_that_has_no_meaning_is_not_left_out(pdll):
    result = pdll(pattern("op<arith.addf>($x, $y)", "op<arith.addf>(y, x)", "f32, f80"))
    assert result.verdict == "unsupported" and "f80" in result.reason


def test_the_flags_of_an_op_that_stays_are_open_too(pdll):
    result = pdll(f"""// TYPES: i8
    Pattern {{
      let sum = op<arith.addi>(x: Value, x);
      replace op<arith.select>({constant("true")}, x, sum) with op<arith.subi>(sum, x);
    }}""")
    assert result.reason == "result 0 is poison (i8, i1, arith.addi with nsw nuw)"


def test_a_user_of_the_root_is_not_known_to_run(pdll):
    result = pdll("""Pattern {
      let root = op<arith.addi>(x: Value, y: Value);
      let other = op<arith.divui>(x, y);
      rewrite root with { replace root with x; replace other with y; };
    }""")
    assert result.verdict == "unsupported" and "which the root does not use" in result.reason


def test_the_note_lists_the_types(pdll):
    result = pdll(pattern("op<arith.negf>(op<arith.negf>($x))", "x", ""))
    assert (result.verdict, result.notes) == ("proved", ("for f32, f16, f64",))


def test_an_error_of_the_compiler_points_into_the_file(pdll):
    with pytest.raises(InputError, match="undefined reference to `w`") as error:
        pdll("// é\nPattern => replace op<arith.addi>(x: Value, x) with w;")
    assert (error.value.position.line, error.value.position.column) == (2, 53)


def test_a_literal_that_the_compiler_drops_is_an_error(pdll):
    old = 'op<arith.muli>($x, $y) {overflowFlags = attr<"#arith.overflow<nuw>">}'
    with pytest.raises(InputError, match="cannot read #arith") as error:
        pdll(pattern(old, "x"))
    assert error.value.position.line == 2


def test_a_pattern_gets_suggestions(tmp_path, capsys):
    tool("mlir-pdll-22")
    text = pattern("op<arith.divui>(op<arith.muli>($x, $y), $y)", "x", "i4")
    _, output = run_spec(capsys, saved(tmp_path, text, "a.pdll"), "--suggest")
    assert "line 2: match only overflowFlags = #arith.overflow<nuw> on arith.muli" in output


def test_includes_and_parts(tmp_path, capsys):
    tool("mlir-pdll-22")
    (tmp_path / "include").mkdir()
    saved(tmp_path, "Constraint Not(v: Value) => op<arith.negf>(v);", "include/not.pdll")
    body = '#include "not.pdll"\nPattern P => replace Not(Not(x: Value)) with x;\n'
    text = f'#include "mlir/Dialect/Arith/IR/ArithOps.td"\n{body}// -----\n{body}'
    code, output = run_spec(capsys, saved(tmp_path, text, "a.pdll"), "-I", tmp_path / "include")
    assert (code, output.count("proved @P")) == (0, 2), output
    assert "a.pdll:6" in output


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    tool("mlir-pdll-22")
    text = "// EXPECT: refuted\n" + pattern("op<arith.addi>($x, $y)", "y")
    (tmp_path / "a.pdll").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (outcome,) = check_file(tmp_path / "a.pdll", Options(timeout=60))
    assert (outcome.result.verdict, outcome.is_as_expected) == ("refuted", True)


def test_a_missing_compiler_is_named(tmp_path, capsys):
    code, output = run_spec(capsys, saved(tmp_path, "", "a.pdll"), "--tool", "no-such-pdll")
    assert code == 2 and "cannot run 'no-such-pdll'" in output


@pytest.mark.parametrize(
    ("inner", "outer", "type", "is_named"),
    [
        ("arith.maxsi", "arith.addi", "i8", False),
        ("arith.mulf", "arith.addf", "f16", True),
        ("llvm.freeze", "arith.addi", "i8", True),
    ],
)
def test_a_proof_says_if_other_users_could_see_a_choice(pdll, inner, outer, type, is_named):
    operands = "x: Value" if inner == "llvm.freeze" else "x: Value, y: Value"
    result = pdll(f"""// TYPES: {type}
    Pattern P {{
      let inner = op<{inner}>({operands});
      replace op<{outer}>(inner.0, z: Value) with op<{outer}>(z, inner.0);
    }}""")
    assert result.verdict == "proved"
    assert ("no-other-users" in result.assumptions) == is_named


def test_a_range_takes_all_the_operands_from_its_place_on(pdll):
    result = pdll(pattern("op<arith.addi>(rest: ValueRange, op<arith.subi>($y, $y).0)", "rest"))
    assert result.verdict == "unsupported" and "a range before other operands" in result.reason
    for name, is_applied in {"": False, ".0": True}.items():
        result = pdll(pattern(f"op<arith.addi>(op<arith.subi>($x, $y){name}, $y)", "x"))
        assert result.verdict == "proved"
        assert any("never applies" in note for note in result.notes) != is_applied


def test_the_note_lists_only_types_that_the_inputs_took(pdll):
    old = "op<arith.index_cast>(op<arith.index_cast>(x: Value<t: Type>).0) -> (t)"
    assert pdll(pattern(old, "x", "i8")).notes == ("for i8",)
    assert pdll(pattern(old, "x", "i8, index")).verdict == "refuted"


@pytest.mark.parametrize(("type", "verdict"), [("index", "proved"), ("i8", "invalid")])
def test_a_new_constant_with_an_open_value_must_be_valid(pdll, type, verdict):
    old = f'{OPEN} -> (type<"{type}">)'
    assert pdll(pattern(old, "op<index.constant> {value = a}")).verdict == verdict


@pytest.mark.parametrize(
    ("old", "verdict"),
    [
        ("op<arith.minsi>(sum.0, sum.0)", "proved"),
        ("op<arith.minsi>(value, value)", "unsupported"),
        ("op<arith.minsi>(sum.0, sum.0) -> (types)", "unsupported"),
    ],
)
def test_a_handle_that_mlir_matches_only_once_may_not_repeat(pdll, old, verdict):
    result = pdll(f"""// TYPES: i8
    Pattern P {{
      let sum = op<arith.addi>(x: Value, y: Value) -> (types: TypeRange);
      {"let value: Value = sum.0;" * ("value" in old)}
      replace {old} with sum.0;
    }}""")
    assert result.verdict == verdict
    assert verdict == "proved" or "a second use" in result.reason


@pytest.mark.parametrize(
    ("types", "named"),
    [("i8", ()), ("f16", ("root-as-result",)), ("vector<2xf16>", ("root-as-result",))],
)
def test_a_proof_says_if_users_of_the_root_could_see_more_than_a_caller(pdll, types, named):
    result = pdll(pattern("op<arith.select>($z, $x, $x)", "x", types))
    assert (result.verdict, result.assumptions) == ("proved", named)


@pytest.mark.parametrize(
    ("member", "named"),
    [("i8", ()), ("f32", ("root-as-result",)), ("vector<2xf32>", ("root-as-result",))],
)
def test_users_of_the_root_could_look_inside_a_struct(tmp_path, member, named):
    text = f"""// TYPES: !llvm.struct<({member})>, {member}
    pdl.pattern : benefit(1) {{
      %whole = type : !llvm.struct<({member})>
      %part = type : {member}
      %s = operand : %whole
      %x = operand : %part
      %at = attribute = array<i64: 0>
      %root = operation "llvm.insertvalue"(%s, %x : !pdl.value, !pdl.value) {{"position" = %at}}
          -> (%whole : !pdl.type)
      rewrite %root {{
        %zero = operation "llvm.mlir.zero" -> (%whole : !pdl.type)
        %z = result 0 of %zero
        %new = operation "llvm.insertvalue"(%z, %x : !pdl.value, !pdl.value) {{"position" = %at}}
            -> (%whole : !pdl.type)
        replace %root with %new
      }}
    }}"""
    (outcome,) = outcomes_of(tmp_path, text, "a.mlir")
    assert (outcome.result.verdict, outcome.result.assumptions) == ("proved", named)


def test_a_proof_says_if_the_root_could_be_masked(tmp_path):
    text = """// TYPES: vector<1xi8>
    pdl.pattern : benefit(1) {
      %t = type
      %v = operand
      %or = attribute = #vector.kind<or>
      %root = operation "vector.reduction"(%v : !pdl.value) {"kind" = %or} -> (%t : !pdl.type)
      rewrite %root {
        %and = attribute = #vector.kind<and>
        %new = operation "vector.reduction"(%v : !pdl.value) {"kind" = %and} -> (%t : !pdl.type)
        replace %root with %new
      }
    }"""
    result = result_of(tmp_path, text, "a.mlir")
    assert (result.verdict, result.assumptions) == ("proved", ("unmasked-root",))


def test_segment_sizes_must_fit_the_operands(tmp_path):
    text = """pdl.pattern @p : benefit(1) {
      %x = operand
      %op = "pdl.operation"(%x) <{attributeValueNames = [], opName = "arith.negf",
        operandSegmentSizes = array<i32: 0, 0, 0>}> : (!pdl.value) -> !pdl.operation
      rewrite %op { replace %op with (%x : !pdl.value) }
    }"""
    (file := tmp_path / "a.mlir").write_text(text)
    with pytest.raises(InputError, match="segment sizes that do not fit"):
        list(check_file(file, Options()))
