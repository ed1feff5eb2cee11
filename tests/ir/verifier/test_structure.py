"""Dominance, terminators and symbols."""

import pytest

from mlir_prove.ir.attributes import StringAttr, TypeAttr
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import I1, FunctionType
from mlir_prove.ir.verifier import verify, verify_function
from tests.ir.verifier.samples import accepted_by_mlir, function

DEFINE, USE = "%a = arith.constant 1 : i8", "%b = arith.addi %a, %a : i8"
CALLEE = "\nfunc.func private @g(i32) -> f32"
GLOBAL = '\nmemref.global "private" @g : memref<4xf32>'

BAD = [
    ("does not dominate", function(f"{USE}\n{DEFINE}")),
    ("does not dominate", function("%a = arith.addi %a, %a : i8")),
    ("does not dominate", function(f"scf.if %c {{ {USE} }}\n{DEFINE}")),
    ("does not dominate", function("%a = scf.execute_region -> i8 { scf.yield %a : i8 }")),
    ("does not dominate", function(f"cf.cond_br %c, ^l, ^j\n^l: {DEFINE}\ncf.br ^j\n^j: {USE}")),
    ("does not dominate", function(f"cf.br ^h\n^h: {USE}\ncf.br ^l\n^l: {DEFINE}\ncf.br ^h\n^e:")),
    ("does not dominate", f"{DEFINE}\n{function(USE)}"),
    ("must be the last op", function("return")),
    ("is not a terminator", f"func.func @f() {{ {DEFINE} }}"),
    ("has an empty block", function("cf.br ^a\n^a:\n^b:")),
    ("cannot stand directly in 'func.func'", "func.func @f() { scf.yield }"),
    ("cannot stand directly in", function("scf.execute_region { func.return }")),
    ("cannot stand directly in", function("func.func private @inner()")),
    ("its operands to be (i8)", "func.func @f() -> i8 { return }"),
    ("arguments of block 1", function("cf.br ^a\n^a(%a: i8):")),
    ("arguments of block 1", function("cf.cond_br %c, ^a(%c : i1), ^a\n^a:")),
    ("arguments of block 1", function("cf.switch %n : i32, [default: ^a, 1: ^a(%n : i32)]\n^a:")),
    ("cannot be public", "func.func @f()"),
    ("defines @g a second time", CALLEE + GLOBAL),
    ("no such 'func.func'", function("call @g() : () -> ()")),
    ("no such 'func.func'", function("call @g() : () -> ()") + GLOBAL),
    ("no such 'func.func'", f"module {{ {function('%r = call @g(%n) : (i32) -> f32')} }}{CALLEE}"),
    ("its operands to be (i32)", function("%r = call @g(%x) : (f32) -> f32") + CALLEE),
    ("its results to be (f32)", function("call @g(%n) : (i32) -> ()") + CALLEE),
    ("to be memref<4xf32>", function("%r = memref.get_global @g : memref<5xf32>") + GLOBAL),
]


@pytest.mark.parametrize(("message", "text"), BAD, ids=[message for message, _ in BAD])
def test_a_broken_rule_is_named(message, text):
    module = parse(text, "bad.mlir")
    with pytest.raises(InvalidIR) as raised:
        verify(module)
    assert message in raised.value.message


def test_mlir_rejects_the_same_samples():
    assert accepted_by_mlir([text for _, text in BAD]) == [False] * len(BAD)


def verdicts(text):
    module = parse(text, "input.mlir")
    found = {}
    for op in module.walk():
        if op.name == "func.func":
            try:
                verify_function(op, module)
                found[op.string("sym_name")] = "valid"
            except InvalidIR as error:
                found[op.string("sym_name")] = error.position.line
    return found


def test_a_bad_function_spoils_only_its_callers():
    assert verdicts(
        """func.func @bad() -> i8 { return }
        func.func @caller() { %r = call @bad() : () -> i8 return }
        func.func @recursive() { call @recursive() : () -> () return }
        module { func.func @inner() { call @peer() : () -> () return } func.func private @peer() }
        """
    ) == {"bad": 1, "caller": 1, "recursive": "valid", "inner": "valid", "peer": "valid"}


def test_nothing_is_asked_of_what_was_not_read():
    assert verdicts(
        """my.table @t [1, 2]
        func.func @unread(%x: f32) -> f32 {
          %r = my.op %x : f32
          return %r : f32
        }
        func.func @caller(%x: f32) { %r = call @unread(%x) : (f32) -> f32 return }
        """
    ) == {"unread": "valid", "caller": "valid"}


def function_of(*blocks):
    signature = TypeAttr(FunctionType((I1,), ()))
    attributes = {"sym_name": StringAttr("f"), "function_type": signature}
    return Operation("func.func", attributes=attributes, regions=(Region(blocks),))


def test_a_long_chain_of_ops_is_followed_to_its_end():
    values = [Value(f"%{number}", I1) for number in range(20_001)]
    chain = [Operation("arith.ori", (values[n],) * 2, (values[n + 1],)) for n in range(20_000)]
    end = Operation("func.return")
    verify(function_of(Block((values[0],), (*chain, end))))
    with pytest.raises(InvalidIR, match="uses %19999"):
        verify(function_of(Block((values[0],), (*chain[:-2], chain[-1], chain[-2], end))))


def test_many_blocks_and_deep_regions_need_no_recursion():
    condition, stray = Value("%c", I1), Value("%stray", I1)
    nest = Operation("arith.ori", (condition, stray), (Value("%r", I1),))
    for _ in range(3000):
        then = Region((Block((), (nest, Operation("scf.yield"))),))
        nest = Operation("scf.if", (condition,), regions=(then, Region(())))
    blocks = [
        Block((condition,) if number == 0 else (), (Operation("cf.br", successors=(number + 1,)),))
        for number in range(3000)
    ]
    with pytest.raises(InvalidIR, match="uses %stray"):
        verify(function_of(*blocks, Block((), (nest, Operation("func.return")))))
