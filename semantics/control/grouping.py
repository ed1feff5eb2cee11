"""How a parallel loop groups what it reduces, which no order of its iterations shows."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.state.records import Condition, Timing
from mlir_prove.semantics.state.run_state import Checkpoint, RunState
from mlir_prove.semantics.terms.node import TRUE
from mlir_prove.semantics.values import AnyValue, Index, Scalar

GROUPED = "the result depends on the order of a parallel loop"
_FREE = (
    *("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"),
    *("maximumf", "minimumf", "maxnumf", "minnumf"),
)


@frozen
class Reducer:
    """How much the order of combining matters. `identity` is equal for equal reducers."""

    order: Literal["free", "rounded", "matters"]
    identity: Hashable


@frozen
class _Step:
    result: int
    reducer: Reducer


def named_reducer(kind: str, type: Type) -> Reducer:
    """`kind` is arith's name for the operation."""
    if kind in _FREE:
        return Reducer("free", kind)
    return Reducer("rounded" if kind in ("addf", "mulf") else "matters", (kind, type))


def note_operands(run: RunState, reducers: Sequence[Reducer], operands: Sequence[Scalar]) -> None:
    """Of one trip. They are kept as conditions, so that a loop's summary restates them."""
    for result, (reducer, operand) in enumerate(zip(reducers, operands, strict=True)):
        if reducer.order != "free" and not run.is_replaying:
            topic = Timing(_Step(result, reducer), ((operand.term, operand.poison),))
            run.record(Condition(TRUE, "promise", GROUPED, run.op, topic))


def take_operands(run: RunState, start: Checkpoint) -> list[tuple[_Step, Timing]]:
    """What the trips have noted since `start`, which no outer loop is to see."""
    since, steps = run.conditions[start.conditions :], []
    del run.conditions[start.conditions :]
    for condition in since:
        if isinstance(topic := condition.topic, Timing) and isinstance(topic.subject, _Step):
            steps.append((topic.subject, topic))
        else:
            run.conditions.append(condition)
    return steps


def reductions(
    steps: Sequence[tuple[_Step, Timing]], counts: Index, initial: Sequence[AnyValue]
) -> Iterator[tuple[tuple[Reducer, ...], Timing]]:
    """For each result, its reducers, and a topic that only the very same reduction shares."""
    for result in dict.fromkeys(step.result for step, _ in steps):
        own = [(step.reducer, topic) for step, topic in steps if step.result == result]
        reducers, first = tuple([reducer for reducer, _ in own]), initial[result]
        assert isinstance(first, Scalar)
        operands = [part for _, topic in own for part in topic.parts]
        yield reducers, Timing(reducers, (tuple(counts), (first.term, first.poison), *operands))
