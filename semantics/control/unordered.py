"""Loops whose iterations may run in any order.

The usual order stands for all of them only if nothing can tell them apart: no two iterations
race, none has an effect, and what they give is combined in a way that ignores order and grouping.
Otherwise the order is a choice.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from attrs import evolve, frozen

from mlir_prove.ir.operation import Block, Operation
from mlir_prove.ir.types import Type
from mlir_prove.semantics.control import races
from mlir_prove.semantics.control.loops import NestBody, nested
from mlir_prove.semantics.control.payloads import without_effects
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.state.store import LIVE_ALLOCATIONS
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.node import BOOL, integer
from mlir_prove.semantics.values import AnyValue, Index, Scalar, domain_of, has_elements
from mlir_prove.semantics.values.memrefs import released_slot

if TYPE_CHECKING:
    from mlir_prove.semantics.interpreter.run import Checkpoint, Run

_FREE = (
    *("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"),
    *("maximumf", "minimumf", "maxnumf", "minnumf"),
)


@frozen
class Reducer:
    """How much the order of combining matters. `identity` is equal for equal reducers."""

    order: Literal["free", "rounded", "matters"]
    identity: Hashable


def named_reducer(kind: str) -> Reducer:
    """`kind` is arith's name for the operation."""
    if kind in _FREE:
        return Reducer("free", kind)
    return Reducer("rounded" if kind in ("addf", "mulf") else "matters", kind)


def region_reducer(run: "Run", loop: Operation, block: Block) -> Reducer:
    first, terminator = block.operations[0], block.operations[-1]
    is_one_op = len(block.operations) == 2 and terminator.operands == first.results
    if is_one_op and {*first.operands} == {*block.arguments} and not first.flags("overflowFlags"):
        known = named_reducer(first.name.removeprefix("arith."))
        if known.order != "matters":
            return known
    start = run.checkpoint()
    found = without_effects(run, partial(_examined, run, block))
    run.restore(start)
    if found is None:
        return Reducer("matters", object())
    return evolve(found, order="matters") if _varies(loop, block) else found


def _varies(loop: Operation, block: Block) -> bool:
    """Whether a reducer uses a value of the trip, and so is another function on each."""
    outer = [op for op in loop.body.operations if op.name != "arith.constant"]
    varying = {*loop.body.arguments, *[result for op in outer for result in op.results]}
    return any(not varying.isdisjoint(op.operands) for own in block.operations for op in own.walk())


def _examined(run: "Run", block: Block) -> Reducer:
    """Runs the region on unknowns, to see whether it commutes and associates."""
    a, b, c = [_unknown(name, block.arguments[0].type) for name in "abc"]
    stated = len(run.conditions)

    def combine(lhs: Scalar, rhs: Scalar) -> Scalar:
        combined: Scalar = run.block(block, [lhs, rhs])[0]
        return combined

    # In a loop, a concrete run leaves terms as they are.
    with run.over([integer(2)]):
        once = combine(a, b)
        laws = [(once, combine(b, a)), (combine(once, c), combine(a, combine(b, c)))]
    holds = all_of([x.is_refined_by(y) & y.is_refined_by(x) for x, y in laws])
    solver, deadline = run.knowledge.solver, run.knowledge.deadline
    is_free = len(run.conditions) == stated and any(
        solver.check([~holds], precision, deadline.share(0.1, 1)).status == "unsat"
        for precision in (Precision(), Precision("bits", "ordered"))
    )
    return Reducer("free" if is_free else "matters", (once.term, once.poison))


def _unknown(name: str, type: Type) -> Scalar:
    value = arrays.state(f"reduced {name}", *domain_of(type))
    return Scalar(type, arrays.read(value), arrays.read(arrays.state(f"reduced {name}p", BOOL)))


def _has_unwatched_write(run: "Run", start: "Checkpoint") -> bool:
    """Whether a slot has changed that the check for races never saw written."""
    watched = {access.slot for access in run.accesses[start.accesses :] if access.is_write}
    watched |= {LIVE_ALLOCATIONS, *map(released_slot, watched)}
    changed = [slot for slot, old in start.slots.items() if run.memory[slot] is not old]
    return not run.is_replaying and not watched.issuperset(changed)


def unordered(
    run: "Run",
    counts: Index,
    initial: Sequence[AnyValue],
    body: NestBody,
    reducers: Sequence[Reducer] = (),
) -> list[Any]:
    """Like `nested`. A race is undefined behaviour. `body` may add to `reducers` as it runs."""
    start, watch = run.checkpoint(), [partial(races.forbid, run)] * len(counts)
    results = nested(run, counts, initial, body, watch)
    has_effects = len(run.calls) > start.calls or _has_unwatched_write(run, start)
    touchy = [reducer for reducer in dict.fromkeys(reducers) if reducer.order != "free"]
    has_several = has_elements(counts) & any_of([count > 1 for count in counts])
    if not (has_effects or touchy) or run.knows(~has_several):
        return results
    if has_effects:
        run.notes.add("unordered calls")
    for reducer in touchy:
        run.notes.add("unordered sum" if reducer.order == "rounded" else "unordered reducer")
    if run.modelling.reassociates and any(reducer.order == "rounded" for reducer in touchy):
        touchy = [reducer for reducer in touchy if reducer.order != "rounded"]
        if run.side == "target":
            run.narrowings.add(Narrowing.REASSOCIATION)
    if (has_effects or touchy) and (order := run.order()) is not None:

        def permuted(trips: Index, carried: list[Any]) -> Sequence[AnyValue] | None:
            return body([order(trips[: k + 1], count) for k, count in enumerate(counts)], carried)

        # The choices stay counted, so that no later loop shares this one.
        run.restore(evolve(start, choices=run.choices))
        results = nested(run, counts, initial, permuted, watch)
    for reducer in touchy:
        # An order leaves out how partial results are grouped, which the source must allow too.
        run.promise(reducer, ~has_several, "the result depends on the order of a parallel loop")
    return results
