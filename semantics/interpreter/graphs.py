"""Regions of several blocks. Paths are joined where they meet, and loops are run as a whole."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Any

from attrs import evolve

from mlir_prove.ir.graphs import Edge, Graph
from mlir_prove.ir.operation import UNREACHABLE, Region
from mlir_prove.semantics.control.repetition import Repetition
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.cycles import Arrivals, Cycle
from mlir_prove.semantics.interpreter.paths import RETURN, Arrival, join, jumps_from, resume
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term, integer
from mlir_prove.semantics.values import AnyValue


def run_graph(run: Run, region: Region, arguments: list[AnyValue]) -> list[Any]:
    """Gives the operands of the terminator that leaves the region."""
    end = _walk(run, Graph(region), 0, arguments, [RETURN]).get(RETURN)
    if end is None:
        raise Inexpressible(
            "no path leaves a region" + " within the bound" * bool(run.modelling.bound)
        )
    resume(run, end)
    return end.arguments


def _walk(
    run: Run, graph: Graph, start: int, arguments: list[AnyValue], stops: Collection[Edge]
) -> Arrivals:
    """Runs from `start` until each path has taken one of `stops`. Any other cycle is unrolled."""
    waiting = {start: Arrival(TRUE, arguments, run.values, run.memory.slots)}
    stopped: Arrivals = {}
    visits: Counter[int] = Counter()
    repetitions: dict[int, Repetition] = {}
    while waiting:
        number = min(waiting, key=graph.rank.__getitem__)
        arrival = waiting.pop(number)
        visits[number] += 1
        own = arrival.visits.get(number, ZERO) + 1
        if not _may_enter(run, arrival.guard, visits[number], own):
            continue
        resume(run, arrival)
        with run.under(arrival.guard):
            # What a loop sees from outside may change once it has been left.
            repetitions = {h: r for h, r in repetitions.items() if number in graph.loops[h]}
            if number in graph.loops:
                fresh = Repetition(run, graph.blocks[number].operations[-1])
                repetitions.setdefault(number, fresh).rule_out(arrival.arguments)
            onward = _leave(run, graph, number, arrival.arguments, stops)
        for edge, found in onward.items():
            guard = arrival.guard & run.decided(found.guard)
            found = evolve(found, guard=guard, visits={**arrival.visits, number: own})
            if guard is not FALSE and edge in stops:
                _add(run, stopped, edge, found)
            elif guard is not FALSE:
                _add(run, waiting, edge.target, found)
    return stopped


def _add(run: Run, arrivals: dict[Any, Arrival], place: Edge | int, arrival: Arrival) -> None:
    arrivals[place] = join(run, arrival, arrivals[place]) if place in arrivals else arrival


def _leave(
    run: Run, graph: Graph, number: int, arguments: list[AnyValue], stops: Collection[Edge]
) -> Arrivals:
    """Runs a block, or the whole loop that it heads unless this walk is a part of that loop."""
    if number in graph.loops and not any(_is_inside(graph, number, s) for s in stops):
        exits = Cycle(run, graph, number, partial(_walk, run, graph)).leave(arguments)
        if exits is not None:
            return exits
    block = graph.blocks[number]
    edges = graph.edges_from([number])
    if not edges and block.operations[-1].name != UNREACHABLE:
        operands = run.block(block, arguments)
        return {RETURN: Arrival(TRUE, operands, run.values, run.memory.slots)}
    jumps = jumps_from(run, block, arguments)
    return {
        edges[jump.number]: Arrival(jump.condition, jump.arguments, run.values, run.memory.slots)
        for jump in jumps
    }


def _is_inside(graph: Graph, header: int, edge: Edge) -> bool:
    return {edge.block, edge.target} <= graph.loops[header]


def _may_enter(run: Run, guard: Term, visit: int, own: Term) -> bool:
    """`visit` counts the times that the block is run here, and `own` those of the path taken."""
    run.step()
    if visit == 1 or (guard is TRUE and (run.is_replaying or run.iterates(integer(visit)))):
        return True
    if not run.modelling.bound or run.is_replaying:
        raise Inexpressible("a loop made of branches has several ways in")
    is_within = own <= run.modelling.bound + 1
    if is_within is not TRUE:
        run.narrow(Narrowing.VISITS, implies(guard, is_within))
    return own.lo <= run.modelling.bound + 1
