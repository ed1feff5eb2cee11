"""Regions of several blocks. Paths are joined where they meet, and cycles are unrolled."""

from collections import Counter
from typing import Any

from attrs import evolve, frozen

from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.semantics.control.branches import joined, joined_slots
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term, integer
from mlir_prove.semantics.values import AnyValue, Tensor


@frozen
class Jump:
    """What a branch op means: go to its successor `number` if `condition` holds."""

    condition: Term
    number: int
    arguments: list[AnyValue]


@frozen
class _Arrival:
    guard: Term
    arguments: list[AnyValue]
    values: dict[Value, AnyValue]
    slots: dict[str, Tensor]
    # How often the path that was taken has been in each block.
    visits: dict[int, Term]


_EXIT = -1


def run_region(run: Run, region: Region, arguments: list[AnyValue]) -> list[Any]:
    """Gives the operands of the terminator that leaves the region."""
    if len(region.blocks) == 1 and not region.blocks[0].operations[-1].successors:
        if run.is_replaying and run.observer is None:
            return _run_dropping_dead_values(run, region.blocks[0], arguments)
        return run.block(region.blocks[0], arguments)
    order = _reverse_postorder(region)
    waiting = {0: _Arrival(TRUE, arguments, run.values, run.memory.slots, {})}
    visits: Counter[int] = Counter()
    while blocks := waiting.keys() - {_EXIT}:
        number = min(blocks, key=order.__getitem__)
        arrival = waiting.pop(number)
        visits[number] += 1
        own = arrival.visits.get(number, ZERO) + 1
        arrival = evolve(arrival, visits=arrival.visits | {number: own})
        if not _may_enter(run, arrival.guard, visits[number], own):
            continue
        for target, onward in _leave(run, region, number, arrival):
            waiting[target] = _join(run, onward, waiting[target]) if target in waiting else onward
    if _EXIT not in waiting:
        raise Inexpressible("no path leaves a region within the bound")
    run.values, run.memory.slots = waiting[_EXIT].values, waiting[_EXIT].slots
    return waiting[_EXIT].arguments


def _run_dropping_dead_values(run: Run, block: Block, arguments: list[AnyValue]) -> list[Any]:
    """Lets go of each result after its last use, since a concrete one holds a whole array."""
    last_user = {v: op for op in block.operations for inner in op.walk() for v in inner.operands}
    expiring: dict[Operation, list[Value]] = {}
    for op in block.operations:
        for result in op.results:
            expiring.setdefault(last_user.get(result, op), []).append(result)
    run.values.update(zip(block.arguments, arguments, strict=True))
    for op in block.operations[:-1]:
        run.execute(op)
        for value in expiring.get(op, ()):
            del run.values[value]
    return run.operands(block.operations[-1].operands)


def _may_enter(run: Run, guard: Term, visit: int, own: Term) -> bool:
    """`visit` counts the times that the block is run here, and `own` those of the path taken."""
    run.step()
    if visit == 1 or (guard is TRUE and (run.is_replaying or run.iterates(integer(visit)))):
        return True
    if not run.modelling.bound or run.is_replaying:
        raise Inexpressible("a loop is made of branches")
    is_within = own <= run.modelling.bound + 1
    if is_within is not TRUE:
        run.narrow(Narrowing.VISITS, implies(guard, is_within))
    return own.lo <= run.modelling.bound + 1


def _leave(run: Run, region: Region, number: int, arrival: _Arrival) -> list[tuple[int, _Arrival]]:
    block = region.blocks[number]
    terminator = block.operations[-1]
    run.values, run.memory.slots = dict(arrival.values), dict(arrival.slots)
    with run.under(arrival.guard):
        operands = run.block(block, arrival.arguments)
        if not terminator.successors:
            return [(_EXIT, _Arrival(arrival.guard, operands, run.values, run.memory.slots, {}))]
        definition = registry.find(terminator.name)
        assert definition is not None
        outer, run.op = run.op, terminator
        jumps: list[Jump] = definition.function(run, terminator, *operands)
        run.op = outer
    guards = [arrival.guard & run.decided(jump.condition) for jump in jumps]
    return [
        (
            terminator.successors[j.number],
            _Arrival(guard, j.arguments, run.values, run.memory.slots, arrival.visits),
        )
        for j, guard in zip(jumps, guards, strict=True)
        if guard is not FALSE
    ]


def _join(run: Run, first: _Arrival, second: _Arrival) -> _Arrival:
    taken = first.guard
    pairs = zip(first.arguments, second.arguments, strict=True)
    values = first.values | second.values
    for value, earlier in first.values.items():
        values[value] = joined(run, taken, earlier, values[value])
    return _Arrival(
        first.guard | second.guard,
        [joined(run, taken, a, b) for a, b in pairs],
        values,
        joined_slots(run, taken, first.slots, second.slots),
        {
            number: ite(taken, first.visits.get(number, ZERO), second.visits.get(number, ZERO))
            for number in (first.visits | second.visits if run.modelling.bound else ())
        },
    )


def _reverse_postorder(region: Region) -> dict[int, int]:
    finished: list[int] = []
    seen = {0}
    path = [(0, iter(region.blocks[0].operations[-1].successors))]
    while path:
        following = next((n for n in path[-1][1] if n not in seen), None)
        if following is None:
            finished.append(path.pop()[0])
        else:
            seen.add(following)
            path.append((following, iter(region.blocks[following].operations[-1].successors)))
    return {number: -position for position, number in enumerate(finished)}
