"""Each rule of trust holds of the mechanism, whatever an op or a summary tries."""

import pytest
from attrs import evolve

from mlir_prove.checker import check
from mlir_prove.checker.observations import Observation
from mlir_prove.checker.outcome import execute
from mlir_prove.checker.pair import readings
from mlir_prove.checker.proof.attempt import goals_of
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.control import scalar_loops
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.node import FALSE, ZERO, integer, variable
from mlir_prove.semantics.terms.scopes import ScopeError
from mlir_prove.semantics.values import Tensor, index_value
from tests.semantics.concretely import program_of

IDENTITY = "func.func @f(%x: index) -> index { return %x : index }"
FILL = """
func.func @f(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?xi32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}"""


def started(text, side):
    program = program_of(text)
    run = Run(program, side, Modelling(), Knowledge(Solver(), Budget(60)))
    return run, execute(run, readings(program, program)[0])


def test_no_condition_of_the_target_becomes_a_fact():
    run, outcome = started(IDENTITY, "target")
    claim = outcome.results[0].term > 0
    for state in (
        run.undefined_unless,
        run.soft_fault_unless,
        run.shapeless_unless,
        run.standing_assumption,
        run.maybe_undefined_unless,
    ):
        state(claim, "it fails")
    run.hoistable_undefined_unless(claim, "it fails")
    run.no_worse_than_source("a topic", claim, "it fails")
    assert not run.knows(claim)
    run.narrow(Narrowing.LOOP_BOUNDS, claim)
    assert run.knows(claim)
    assert run.narrowings == {Narrowing.LOOP_BOUNDS}


def test_what_may_be_undefined_in_the_source_leaves_out_no_input():
    run, outcome = started(IDENTITY, "source")
    claim = outcome.results[0].term > 0
    run.maybe_undefined_unless(claim, "it fails")
    run.no_worse_than_source("a topic", claim, "it fails")
    assert not run.knows(claim)
    run.undefined_unless(claim, "it fails")
    assert run.knows(claim)


def test_a_condition_on_an_index_out_of_scope_is_an_error():
    run, _ = started(IDENTITY, "source")
    with run.over([integer(4)]) as (index,):
        pass
    with pytest.raises(ScopeError):
        run.undefined_unless(index > 0, "it fails")


def test_a_goal_with_a_captured_or_a_stray_index_is_an_error():
    index = variable(0, integer(4))
    tensor = Tensor((integer(4),), (index,), index_value(index))
    plain = Observation("call", "an argument", tensor, tensor)
    assert list(goals_of(plain))
    for wrong in (evolve(plain, scope=(index,)), evolve(plain, context=index > 0)):
        with pytest.raises(ScopeError):
            list(goals_of(wrong))


def test_poisoning_a_tensor_does_not_capture_a_counter():
    counter = variable(0, integer(4))
    tensor = Tensor((integer(4),), (counter,), index_value(counter))
    assert tensor.poisoned(counter > 0)[[ZERO]].poison is (counter > 0)
    assert tensor[[ZERO]].poison is FALSE


@pytest.mark.parametrize("shift", [0, 1])
def test_a_wrong_loop_summary_is_not_used(monkeypatch, shift):
    """With the planted fault, the summary has the loop skip its first element."""
    right = scalar_loops._only_trip

    def proposed(*arguments):
        trip = right(*arguments)
        return trip if trip is None else trip - shift

    monkeypatch.setattr(scalar_loops, "_only_trip", proposed)
    _, outcome = started(FILL, "source")
    assert (outcome.results[0].element.term.op == "fold") == bool(shift)


def test_a_fact_of_a_later_trip_does_not_prove_a_shape_invariant():
    """Taking the shape to be fixed, the assertions would contradict each other."""
    grows = """
    func.func @f(%t: tensor<?xi32>, %go: i1) -> index {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 100 : index
      %n = arith.select %go, %c3, %c0 : index
      %one = tensor.empty(%c1) : tensor<?xi32>
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?xi32> {
        %d = tensor.dim %a, %c0 : tensor<?xi32>
        %ok = arith.cmpi eq, %d, %i : index
        cf.assert %ok, "grows"
        %b = tensor.concat dim(0) %a, %one : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
        scf.yield %b : tensor<?xi32>
      }
      return %n : index
    }"""
    zero = """
    func.func @f(%t: tensor<?xi32>, %go: i1) -> index {
      %c0 = arith.constant 0 : index
      return %c0 : index
    }"""
    (result,) = check(grows, zero, timeout=60)
    assert result.verdict != "proved"
