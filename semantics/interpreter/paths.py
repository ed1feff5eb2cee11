"""Paths through a region's blocks: running one block, and joining paths where they meet."""

from collections.abc import Mapping

from attrs import field, frozen

from mlir_prove.ir.graphs import Edge
from mlir_prove.ir.operation import Block, Value
from mlir_prove.semantics.control.branches import joined, joined_slots
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.connectives import all_of, conjuncts
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.values import AnyValue, Tensor

# The way out of a region.
RETURN = Edge(-1, 0, -1)


@frozen
class Jump:
    """What a branch op means: go to its successor `number` if `condition` holds."""

    condition: Term
    number: int
    arguments: list[AnyValue]


@frozen
class Arrival:
    """All that a path has come to. It means nothing unless `guard` holds."""

    guard: Term
    arguments: list[AnyValue]
    values: dict[Value, AnyValue]
    slots: dict[str, Tensor]
    # How often the path that was taken has been in each block.
    visits: Mapping[int, Term] = field(factory=dict)


def resume(run: Run, arrival: Arrival) -> None:
    run.values, run.memory.slots = dict(arrival.values), dict(arrival.slots)


def jumps_from(run: Run, block: Block, arguments: list[AnyValue]) -> list[Jump]:
    """Runs a block that ends in a branch."""
    operands, branch = run.block(block, arguments), block.operations[-1]
    definition = registry.find(branch.name)
    assert definition is not None
    outer, run.op = run.op, branch
    try:
        jumps: list[Jump] = definition.function(run, branch, *operands)
    finally:
        run.op = outer
    return jumps


def join(run: Run, first: Arrival, second: Arrival) -> Arrival:
    """The two guards exclude each other. What they share is left out of the choice."""
    left, right = conjuncts(first.guard), conjuncts(second.guard)
    shared = {*left} & {*right}
    taken, other = [all_of([part for part in side if part not in shared]) for side in (left, right)]
    pairs = zip(first.arguments, second.arguments, strict=True)
    values = first.values | second.values
    for value, earlier in first.values.items():
        values[value] = joined(run, taken, earlier, values[value])
    return Arrival(
        all_of(shared) & (taken | other),
        [joined(run, taken, a, b) for a, b in pairs],
        values,
        joined_slots(run, taken, first.slots, second.slots),
        {
            number: ite(taken, first.visits.get(number, ZERO), second.visits.get(number, ZERO))
            for number in ({*first.visits, *second.visits} if run.modelling.bound else ())
        },
    )
