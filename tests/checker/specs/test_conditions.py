"""A rule's `where` leaves out the inputs on which it is false, and names any others."""

import pytest

from tests.checker.specs.spec_files import result_of


def wrong_only_at(folder, n, s, condition, source=""):
    """A rule whose two sides differ on just one input. The assertion leaves poison out."""
    rule = f"""rule @r(%n: index, %s: index) {{
      {source}
      %same = arith.cmpi eq, %n, %s : index
      %other = arith.cmpi ne, %n, %s : index
      %either = arith.ori %same, %other : i1
      cf.assert %either, "neither is poison"
      %r = arith.constant false
      return %r : i1
    }} => {{
      %wrong_n = arith.constant {n} : index
      %wrong_s = arith.constant {s} : index
      %a = arith.cmpi eq, %n, %wrong_n : index
      %b = arith.cmpi eq, %s, %wrong_s : index
      %r = arith.andi %a, %b : i1
      return %r : i1
    }} where {condition}
    """
    return result_of(folder, rule)


@pytest.mark.parametrize(
    ("n", "s", "condition"),
    [
        (7, 0, "%s == 0 or %n mod %s == 0"),
        (7, 0, "%n mod %s == 0 or %s == 0"),
        (7, 0, "not (%s != 0 and %n floordiv %s != 3)"),
        (7, 0, "any([%n ceildiv %s, %s] == 0)"),
        (7, -2, "%s < 0 or %n mod %s == 0"),
        (-7, 2, "%n mod %s == 1 and %n floordiv %s == -4 and %n ceildiv %s == -3"),
        (2**62, 2**62, "%n + %s > 0"),
        (2**40, 2**40, "%n * %s > %n"),
        (2**60, 1, "%n mod 2 == 0"),
        (2**60, 0, "%s == 0 or %n * 4 < 100"),
    ],
)
def test_an_input_on_which_it_is_true_is_kept(n, s, condition, tmp_path):
    assert wrong_only_at(tmp_path, n, s, condition).reason == "result 0 differs"


@pytest.mark.parametrize(
    ("n", "s", "condition", "assumptions"),
    [
        (7, 2, "%s == 0 or %n mod %s == 0", ("positive-divisors",)),
        (7, 0, "%n mod %s == 0", ("positive-divisors",)),
        (7, 0, "not %n mod %s == 1", ("positive-divisors",)),
        (7, 0, "%n mod 2 == 0", ()),
        (2**62, 2**62, "%n + %s < 0", ()),
    ],
)
def test_another_is_left_out_and_a_divisor_is_named(n, s, condition, assumptions, tmp_path):
    result = wrong_only_at(tmp_path, n, s, condition)
    assert (result.verdict, result.assumptions) == ("proved", assumptions)


def test_poison_on_the_right_does_not_undo_the_left(tmp_path):
    shifted = "%x = arith.shli %n, %s : index"
    assert wrong_only_at(tmp_path, 1, 64, "%s == 64 or %x == 0", shifted).verdict == "refuted"


def test_divisibility_is_enough_for_a_proof(tmp_path):
    rule = """rule @r(%n: index, %s: index) {
      return %n : index
    } => {
      let %m = %n floordiv %s * %s
      return %m : index
    } where %n mod %s == 0
    """
    assert result_of(tmp_path, rule).verdict == "proved"


@pytest.mark.parametrize(
    ("type", "condition", "can_hold"),
    [
        ("i8", "%x > 126 and %x + %x == 254 and %x == highest(%x)", True),
        ("i8", "%x > 127 or %x < lowest(%x)", False),
        ("i8", "%x == -1 and unsigned(%x) == 255 and width(%x) == 8", True),
        ("i8", "%x == -128 and power_of_two(unsigned(%x)) and not power_of_two(%x)", True),
        ("i8", "%x == 6 and power_of_two(%x)", False),
        ("i8", "%x == 0 and power_of_two(unsigned(%x))", False),
        ("i8", "%x == %k and %k == 300", False),
        ("i1", "%x == 1", True),
        ("i1", "%x < 0", False),
        ("ui8", "%x == 255", True),
        ("ui8", "%x < 0", False),
        ("si16", "%x == -300", True),
        ("i128", "%x > %k * %k and %x == 170141183460469231731687303715884105727", True),
        ("index", "%x < 0 and unsigned(%x) == 18446744073709551615", True),
    ],
)
def test_integers_of_any_type(type, condition, can_hold, tmp_path):
    rule = f"rule @r(%x: {type}, %k: index) {{ return }} => {{ return }} where {condition}"
    assert result_of(tmp_path, rule).verdict == ("proved" if can_hold else "vacuous")


@pytest.mark.parametrize(("condition", "verdict"), [("%c > 0", "proved"), ("%c != 0", "refuted")])
def test_signs_make_divisions_agree(condition, verdict, tmp_path):
    source, target = (f"{{ %r = arith.div{s}i %x, %c : i32 return %r : i32 }}" for s in "su")
    rule = f"rule @r(%x: i32, %c: i32) {source} => {target} where %x >= 0 and {condition}"
    assert result_of(tmp_path, rule).verdict == verdict


@pytest.mark.parametrize(("wrong_at", "reading"), [(1, "%c"), (-(2**16), "unsigned(%c)")])
def test_each_power_of_a_wide_type_is_checked(wrong_at, reading, tmp_path):
    rule = f"""rule @r(%c: i17) {{ %r = arith.constant false return %r : i1 }} => {{
      %k = arith.constant {wrong_at} : i17
      %r = arith.cmpi eq, %c, %k : i17
      return %r : i1
    }} where power_of_two({reading})"""
    assert result_of(tmp_path, rule).verdict == "refuted"
