"""A value with parts needs only the methods of `AnyValue` to go wherever values go."""

import numpy as np
import pytest
from attrs import frozen

from mlir_prove.checker.outcome import execute
from mlir_prove.checker.pair import readings
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program, symbols_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import FALSE, TRUE, integer, variable
from mlir_prove.semantics.terms.scopes import ScopeError
from mlir_prove.semantics.values import Scalar, Tensor, as_leaf, index_value
from tests.semantics.concretely import knowledge, outcome_of

T = "tensor<4xindex>"
BOTH = f"tuple<index, {T}>"


@frozen(eq=False)
class Tally:
    count: Scalar
    table: Tensor

    def leaves(self):
        return self.count, self.table

    def rebuilt(self, leaves):
        return Tally(*leaves)

    def has_type(self, type):
        return print_type(type) == BOTH


def pack(run, op, count, table):
    return Tally(count, table)


def faulty(run, op, count, table):
    run.soft_fault_unless(FALSE, "it fails")
    return Tally(count, table)


def stray(run, op, count, table):
    return Tally(index_value(variable(7, integer(4))), table)


@pytest.fixture(autouse=True)
def meanings(monkeypatch):
    functions = {"pack": pack, "faulty": faulty, "stray": stray}
    functions["unpack"] = lambda run, op, tally: [tally.count, tally.table]
    for name, function in functions.items():
        monkeypatch.setitem(registry._meanings, f"t.{name}", registry.Meaning(function, function))


def packed(name, count, table, op="pack"):
    return f'{name} = "t.{op}"({count}, {table}) : (index, {T}) -> {BOTH}\n'


def unpacked(count, table, name):
    return f'{count}, {table} = "t.unpack"({name}) : ({BOTH}) -> (index, {T})\n'


def program(body):
    text = f"""
    func.func private @look({BOTH})
    func.func private @same(%p: {BOTH}) -> {BOTH} {{ return %p : {BOTH} }}
    func.func @f(%c: i1, %n: index, %x: index, %t: {T}, %u: {T}) -> (index, {T}) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      {body}
      return %count, %table : index, {T}
    }}"""
    symbols = symbols_of(parse(text, "test.mlir"))
    return Program(symbols["f"], symbols)


def symbolically(body, side="source"):
    own = program(body)
    return execute(Run(own, side, Modelling(), knowledge()), readings(own, own)[0])


def terms_of(values):
    count, table = values
    return count.term, count.poison, table.shape, table.element.term, table.element.poison


START = packed("%p", "%x", "%t") + packed("%q", "%n", "%u")
END = unpacked("%count", "%table", "%r")
STEP = f"%k2 = arith.addi %k, %c1 : index\n%a2 = tensor.insert %n into %a[%i] : {T}\n"
LOOP = f"""
%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %p) -> ({BOTH}) {{
  {unpacked("%k", "%a", "%s")}{STEP}{packed("%s2", "%k2", "%a2")}
  scf.yield %s2 : {BOTH}
}}
"""
PLAIN_LOOP = f"""
%count, %table = scf.for %i = %c0 to %n step %c1 iter_args(%k = %x, %a = %t) -> (index, {T}) {{
  {STEP} scf.yield %k2, %a2 : index, {T}
}}
"""
BRANCH = (
    f"%r = scf.if %c -> ({BOTH}) {{ scf.yield %p : {BOTH} }} else {{ scf.yield %q : {BOTH} }}\n"
)
PLAIN_BRANCH = f"""
%count, %table = scf.if %c -> (index, {T}) {{ scf.yield %x, %t : index, {T} }}
else {{ scf.yield %n, %u : index, {T} }}
"""
JUMPS = f"cf.cond_br %c, ^next(%p : {BOTH}), ^next(%q : {BOTH})\n^next(%r: {BOTH}):\n"
CALLED = f"%p2 = func.call @same(%p) : ({BOTH}) -> {BOTH}\n" + BRANCH.replace("%p", "%p2")


@pytest.mark.parametrize(
    ("whole", "apart"),
    [(BRANCH, PLAIN_BRANCH), (JUMPS, PLAIN_BRANCH), (CALLED, PLAIN_BRANCH), (LOOP, PLAIN_LOOP)],
    ids=["branch", "jumps", "call", "loop"],
)
def test_it_ends_up_as_its_leaves_would_alone(whole, apart):
    results = symbolically(START + whole + END).results
    assert terms_of(results) == terms_of(symbolically(apart).results)


@pytest.mark.parametrize("summarises", [False, True])
@pytest.mark.parametrize(
    ("body", "c", "expected"),
    [
        (BRANCH, -1, (10, [5, 6, 7, 8])),
        (BRANCH, 0, (3, [1, 1, 2, 2])),
        (f"%r = arith.select %c, %p, %q : {BOTH}\n", 0, (3, [1, 1, 2, 2])),
        (LOOP, 0, (13, [3, 3, 3, 8])),
    ],
    ids=["then", "else", "select", "loop"],
)
def test_a_concrete_run_carries_it(body, c, expected, summarises):
    given = {"%c": c, "%n": 3, "%x": 10, "%t": [5, 6, 7, 8], "%u": [1, 1, 2, 2]}
    cells = {InputKey(name): Cells(np.asarray(value)) for name, value in given.items()}
    outcome = outcome_of(program(START + body + END), Valuation(cells=cells), summarises=summarises)
    count, table = outcome.results
    assert (count.term.value, outcome.run.whole(table.element.term, table).tolist()) == expected


def test_an_external_function_sees_each_leaf():
    outcome = symbolically(packed("%r", "%x", "%t") + f"call @look(%r) : ({BOTH}) -> ()\n" + END)
    (call,) = outcome.run.calls
    assert terms_of(call.arguments) == terms_of([outcome.arguments[name] for name in ("%x", "%t")])


def test_a_soft_fault_poisons_each_leaf():
    count, table = symbolically(packed("%r", "%x", "%t", "faulty") + END, "target").results
    assert count.poison is TRUE and table.element.poison is TRUE


def test_a_leaf_with_an_index_out_of_scope_is_an_error():
    with pytest.raises(ScopeError):
        symbolically(packed("%r", "%x", "%t", "stray") + END)


def test_it_is_refused_as_a_value_of_another_type():
    with pytest.raises(TypeError, match="another type"):
        symbolically(f'%w = "t.pack"(%x, %t) : (index, {T}) -> index\n' + PLAIN_BRANCH)


def test_code_with_no_rule_for_parts_refuses_it():
    with pytest.raises(Unsupported):
        as_leaf(Tally(*symbolically(PLAIN_BRANCH).results))
