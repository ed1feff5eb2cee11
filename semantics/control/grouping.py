"""How a parallel loop groups what it reduces, which no order of its iterations shows."""

from collections.abc import Hashable, Sequence
from typing import Literal

from attrs import evolve, frozen

from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import Type
from mlir_prove.semantics.state.records import Condition, Timing
from mlir_prove.semantics.state.run_state import Checkpoint, RunState
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import BOOL, TRUE, Term
from mlir_prove.semantics.values import Index, Scalar, domain_of

GROUPED = "the result depends on the order of a parallel loop"
_FREE = (
    *("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"),
    *("maximumf", "minimumf", "maxnumf", "minnumf"),
)


@frozen
class Reducer:
    """How much the order of combining matters. `identity` is equal for equal reducers.

    Unless it `keeps_poison` as it gets it, one grouping may be poison where another is not.
    """

    order: Literal["free", "rounded", "matters"]
    identity: Hashable
    keeps_poison: bool = True


@frozen
class _Step:
    result: int
    reducer: Reducer


Steps = list[tuple[_Step, Timing]]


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


def take_operands(run: RunState, start: Checkpoint) -> Steps:
    """What the trips have noted since `start`, which no outer loop is to see."""
    since, steps = run.conditions[start.conditions :], []
    del run.conditions[start.conditions :]
    for condition in since:
        if isinstance(topic := condition.topic, Timing) and isinstance(topic.subject, _Step):
            steps.append((topic.subject, topic))
        else:
            run.conditions.append(condition)
    return steps


def regrouped(
    run: RunState, steps: Steps, counts: Index, first: Scalar, total: Scalar, has_several: Term
) -> Scalar:
    """One result, of which nothing is known but that the very same reduction could give it too.

    The promise holds the source's execution of the same number to that, so it may choose to match.
    """
    number = run.choice_number("grouping")
    operands = [part for _, noted in steps for part in noted.parts]
    subject = (number, tuple([step.reducer for step, _ in steps]))
    loop = (tuple(run.execution), tuple(counts), (first.term, first.poison))
    topic = Timing(subject, (*loop, *operands))
    run.no_worse_than_source(topic, ~has_several, GROUPED)
    if run.chooses_plainly:
        return total
    key = InputKey(f"grouping {number} of {print_type(total.type)}", "choice")
    chosen = arrays.read(arrays.unknown(key, *domain_of(total.type)), run.execution)
    poison = total.poison
    if not all(step.reducer.keeps_poison for step, _ in steps):
        is_poison = arrays.read(arrays.unknown(evolve(key, facet="poison"), BOOL), run.execution)
        poison = ite(has_several, is_poison, poison)
    return Scalar(total.type, ite(has_several, chosen, total.term), poison)
