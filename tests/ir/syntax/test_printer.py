import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import F32

PAIR = """func.func @f(%x: i8) -> i8 {
  %pair:2 = arith.mului_extended %x, %x : i8
  %sum = arith.addi %pair#1, %x overflow<nsw> : i8
  func.return %sum : i8
}"""


def function(text):
    return parse(text).body.operations[0]


def test_the_users_names_are_kept():
    assert print_op(function(PAIR)) == PAIR


def test_a_lone_op_names_the_outer_values():
    op = function(PAIR).body.operations[1]
    assert print_op(op) == "%sum = arith.addi %pair#1, %x overflow<nsw> : i8"


def test_clashing_and_malformed_names_become_unique():
    names = ["%x", "%x", "%x_1", "%0", "%0", "%p#1", "", "two words", "%1st"]
    values = [Value(name, F32) for name in names]
    ops = [Operation("a.b", tuple(values[:n]), (value,)) for n, value in enumerate(values)]
    module = Operation("builtin.module", regions=(Region((Block((), tuple(ops)),)),))
    again = parse(print_op(module))
    assert same_ir(module, again)
    printed = [op.results[0].name for op in again.body.operations]
    assert printed == ["%x", "%x_2", "%x_1", "%0", "%v0", "%p_1", "%v", "%two_words", "%v1st"]


@pytest.mark.parametrize(
    "line",
    [
        '%y = "arith.addi"(%x, %x) : (i8, i8) -> i16',
        '%y = "arith.addi"(%x, %x) {overflowFlags = #a.b<none>} : (i8, i8) -> i8',
        '%y = "memref.alloc"() {operandSegmentSizes = array<i8: 0, 0>} : () -> memref<i8>',
        '%y = "arith.addi"(%x) : (i8) -> i8',
        '%y = "arith.cmpi"(%x, %x) {predicate = 99} : (i8, i8) -> i1',
        '%y = "arith.constant"() {value = 1} : () -> i8',
        '"scf.for"(%x, %x, %x) ({ ^bb0(%i: i8): }) : (i8, i8, i8) -> ()',
        '%y = "linalg.add"(%x, %x, %x) ({ ^bb0(%a: i8, %b: i8, %c: i8): linalg.yield %c : i8 })'
        " {operandSegmentSizes = array<i32: 2, 1>} : (i8, i8, i8) -> i8",
    ],
)
def test_what_a_custom_form_would_hide_is_printed_generically(line):
    module = parse(f"func.func @f(%x: i8) {{ {line} return }}")
    assert line.partition("(")[0] in print_op(module)
    assert same_ir(module, parse(print_op(module)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%pair#1", "%pair#0"),
        ("nsw", "nuw"),
        ("addi", "subi"),
        ("i8", "i9"),
        ("%pair#1, %x", "%x, %pair#1"),
        ("  func.return %sum : i8", ""),
    ],
)
def test_same_ir_sees_a_change(old, new):
    assert not same_ir(parse(PAIR), parse(PAIR.replace(old, new)))


def test_same_ir_ignores_names_and_positions():
    assert same_ir(parse(PAIR), parse("\n\n" + PAIR.replace("%x", "%y")))


@pytest.mark.parametrize(
    "body", ["^entry: cf.br ^entry", 'return %x, %y:2 = "a.b"() : () -> (i1, i1, i1)']
)
def test_broken_control_flow_is_left_to_the_verifier(body):
    module = parse(f"func.func @f() {{ {body} }}")
    assert not any(op.operands for op in module.walk())
    assert same_ir(module, parse(print_op(module)))
