"""Unknown ops are steps that both sides must share, and values of unknown types are tokens."""

import pytest

from mlir_prove.checker import check
from tests.checker.proof.real_passes import changed, checked

PLUS_ZERO = "%z = arith.constant 0 : i32\n%y = arith.addi %x, %z : i32\n"
USE = '"acme.use"(%y, %w) {mode = 1} : (i32, i32) -> ()\n'
GET = '%g = "acme.get"() : () -> i32\n'


def function(body, result="%x"):
    arguments = "%x: i32, %w: i32, %m: memref<i32>"
    return f"func.func @f({arguments}) -> i32 {{\n{body}\nreturn {result} : i32\n}}"


def folded(text):
    return changed(text, PLUS_ZERO, "").replace("%y", "%x")


def off_by_one(text):
    return changed(text, "constant 0", "constant 1")


def in_region(body):
    return f'"acme.repeat"() ({{\n^bb0(%i: i32):\n{body}"acme.yield"() : () -> ()\n}}) : () -> ()\n'


KERNEL = f"""
"acme.kernel"() ({{
^bb0(%x: i32):
  {PLUS_ZERO}
  "acme.return"(%y) : (i32) -> ()
}}) {{sym_name = "k", function_type = (i32) -> i32}} : () -> ()"""
IN_MODULE = f'"acme.module"() ({{ {KERNEL} }}) {{sym_name = "m"}} : () -> ()'
BRANCHING = function(f"""{PLUS_ZERO}"acme.branch"()[^a, ^b] : () -> ()
^a:
  {USE}cf.br ^b
^b:""")
TOKENS = f"""func.func @f(%x: i32, %c: i1, %a: !acme.ctx, %b: !acme.ctx) -> !acme.ctx {{
  {PLUS_ZERO}
  %s = arith.select %c, %a, %b : !acme.ctx
  %r = "acme.next"(%s, %y) : (!acme.ctx, i32) -> !acme.ctx
  return %r : !acme.ctx
}}"""
WITH_STEPS = {
    "plain": function(PLUS_ZERO + USE),
    "one custom line": function(PLUS_ZERO + "acme.use %y to(%w : i32) {mode = 1} : i32"),
    "region": function(in_region(PLUS_ZERO + USE)),
    "successors": BRANCHING,
    "tokens": TOKENS,
    "function": KERNEL,
    "module": IN_MODULE,
}


@pytest.mark.parametrize("name", WITH_STEPS)
def test_known_code_around_an_unknown_op_is_proved_or_refuted(name):
    before = WITH_STEPS[name]
    result = checked(before, folded(before))
    assert (result.verdict, result.assumptions) == ("proved", ("opaque-ops",))
    assert checked(before, off_by_one(before)).verdict == "refuted"


def test_another_token_is_refuted():
    assert checked(TOKENS, changed(TOKENS, "%a, %b :", "%b, %a :")).verdict == "refuted"


def test_a_result_that_owes_nothing_to_an_unknown_op_is_refuted():
    before = function(GET + PLUS_ZERO, "%y")
    assert checked(before, off_by_one(before)).verdict == "refuted"
    assert checked(before, off_by_one(changed(before, GET, ""))).verdict == "refuted"


LOAD, STORE = "%l = memref.load %m[] : memref<i32>\n", "memref.store %x, %m[] : memref<i32>\n"
TOUCH = '"acme.touch"(%m) : (memref<i32>) -> ()\n'
OWN = "%o = memref.alloca() : memref<i32>\nmemref.store %x, %o[] : memref<i32>\n"
COUNT = """%v = memref.load %o[] : memref<i32>
"acme.use"(%v) : (i32) -> ()
memref.store %w, %o[] : memref<i32>
"""
DIVIDE = "%q = arith.divui %x, %w : i32\n"
NEEDS_A_MEANING = {
    "dropped": (function(GET), function("")),
    "repeated": (function(GET), function(GET + GET.replace("%g", "%h"))),
    "commuted": (function(PLUS_ZERO + USE), function(PLUS_ZERO + USE.replace("%y, %w", "%w, %y"))),
    "attribute": (function(PLUS_ZERO + USE), function(PLUS_ZERO + USE.replace("= 1", "= 2"))),
    "known result": (function(GET, "%g"), function(GET)),
    "forwarded": (function(STORE + TOUCH + LOAD, "%l"), function(STORE + TOUCH)),
    "hoisted": (function(GET + DIVIDE, "%q"), function(DIVIDE + GET, "%q")),
    "region runs once": (
        function(OWN + in_region(COUNT)),
        function(OWN + in_region(COUNT.replace('use"(%v)', 'use"(%x)'))),
    ),
    "region runs": (function(in_region(DIVIDE)), function(in_region(DIVIDE) + DIVIDE)),
}


@pytest.mark.parametrize("name", NEEDS_A_MEANING)
def test_a_rewrite_that_needs_a_meaning_is_neither_proved_nor_refuted(name):
    result = checked(*NEEDS_A_MEANING[name], timeout=3)
    assert result.verdict in ("unsupported", "tested", "bounded")
    assert result.verdict != "unsupported" or "op 'acme." in result.reason


@pytest.mark.parametrize(
    ("body", "subject"),
    [
        ('%p = "acme.pointer"(%m) : (memref<i32>) -> !acme.ptr\n', "op 'acme.pointer'"),
        ('"gpu.dealloc"(%m) : (memref<i32>) -> ()\n', "op 'gpu.dealloc'"),
        (
            f"%p = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index\n{GET}",
            "acme.get",
        ),
        (in_region("memref.dealloc %m : memref<i32>\n"), "op 'acme.repeat'"),
        (in_region('"acme.use"(%g) : (i32) -> ()\n' + GET), "op 'acme.repeat'"),
        ("%c = acme.custom %x : i32\n", "op 'acme.custom'"),
    ],
    ids=["pointer", "upstream", "address", "free in a region", "graph", "custom form"],
)
def test_an_op_for_which_no_call_can_stand_is_unsupported(body, subject):
    before = function(PLUS_ZERO + body, "%y")
    result = checked(before, folded(before))
    assert result.verdict == "unsupported" and subject in result.reason


def test_only_the_body_of_another_dialects_function_may_change():
    assert checked(KERNEL, changed(KERNEL, "{sym_name", "{fast, sym_name")).verdict == "unsupported"
    renamed = check(IN_MODULE, changed(IN_MODULE, "acme.module", "acme.library"))
    assert {result.function: result.verdict for result in renamed}["m"] == "unsupported"


def sliced(encoding):
    type = f"tensor<8xf32, {encoding}>"
    return f"""func.func @f(%t: {type}) -> {type} {{
      %s = tensor.extract_slice %t[0] [8] [1] : {type} to {type}
      return %s : {type}
    }}"""


def test_an_encoding_changes_no_element_unless_it_is_sparse():
    before = sliced('#acme.layout<"blocked">')
    result = checked(before, changed(before, "return %s", "return %t"))
    assert (result.verdict, result.assumptions) == ("proved", ("opaque-ops",))
    assert checked(before, changed(before, "[8] [1]", "[8] [0]")).verdict == "refuted"
    assert checked(before, sliced('#acme.layout<"flat">')).verdict == "unsupported"
    sparse = sliced("#sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>")
    assert checked(sparse, changed(sparse, "return %s", "return %t")).verdict == "unsupported"


@pytest.mark.parametrize(
    "line",
    [
        "acme.use %y,\n%w : i32",
        "acme.use(%y\n) : i32",
        "acme.use %y memref.dealloc %m : memref<i32>",
        "acme.use %y { acme.yield }",
        "acme.use %i = %y",
        "acme.use @f(%y)",
        "%g = acme.use %y : i32",
    ],
)
def test_a_custom_op_that_may_be_more_than_its_line_is_unsupported(line):
    before = function(PLUS_ZERO + line)
    assert checked(before, folded(before)).verdict == "unsupported"


def test_the_words_of_a_custom_op_tell_it_apart():
    before = function("acme.use %x fast : i32")
    assert checked(before, changed(before, "fast", "slow")).verdict == "unsupported"


def test_a_value_that_an_arm_yields_does_not_excuse_a_fault_elsewhere():
    arms = "%s = scf.if %c -> i32 { scf.yield %g : i32 } else { scf.yield %x : i32 }\n"
    before = function(GET + "%c = arith.cmpi eq, %x, %w : i32\n" + arms, "%s")
    for divisor, verdict in (("%w", "refuted"), ("%s", "unsupported")):
        after = changed(before, "return", f"%q = arith.divui %x, {divisor} : i32\nreturn")
        assert checked(before, after).verdict == verdict


def test_a_buffer_that_a_region_yields_may_come_back_as_a_result():
    region = """%b = "acme.scope"() ({
      %k = arith.constant 1 : i32
      "acme.yield"(%m) : (memref<i32>) -> ()
    }) : () -> memref<i32>
    """
    before = function(PLUS_ZERO + region + USE)
    assert checked(before, folded(before)).verdict == "unsupported"
