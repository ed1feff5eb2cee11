"""A loop made of branches, run for every number of trips as a `for` or a `while` loop is."""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from typing import Any

from attrs import evolve

from mlir_prove.ir.graphs import Edge, Graph, definitions
from mlir_prove.ir.operation import Value
from mlir_prove.ir.types import INDEX, ComplexType, FloatType, IndexType, IntegerType
from mlir_prove.semantics.control.branches import joined
from mlir_prove.semantics.control.repetition import rule_out_silent_spin
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.counters import Counter, LoopText, last_arguments
from mlir_prove.semantics.interpreter.paths import Arrival, join, jumps_from, resume
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.rotation import conditional
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import TRUE, Term, integer
from mlir_prove.semantics.values import AnyValue, Scalar, poison, truth_value

Arrivals = dict[Edge, Arrival]
# Runs from a block, with these arguments, until each path has taken one of these edges.
Walk = Callable[[int, list[AnyValue], Collection[Edge]], Arrivals]


class Cycle:
    """The loop at `header`. The run is at its start, and under the guard of getting there."""

    def __init__(self, run: Run, graph: Graph, header: int, walk: Walk) -> None:
        self._run, self._graph, self._header, self._walk = run, graph, header, walk
        self._back, self._exits = graph.back_edges(header), graph.exits(header)
        self._outer_values = dict(run.values)

    def leave(self, arguments: list[AnyValue]) -> Arrivals | None:
        """The arrival at each exit, or `None` if the loop is to be unrolled."""
        run = self._run
        outer, run.op = run.op, self._graph.blocks[self._header].operations[-1]
        try:
            if not self._exits:
                blocks = [self._graph.blocks[number] for number in self._graph.loops[self._header]]
                rule_out_silent_spin(run, [op for block in blocks for op in block.operations])
            if run.modelling.finds_counters and (found := self._as_for(arguments)):
                return found
            return None if run.is_replaying or run.modelling.bound else self._as_while(arguments)
        finally:
            run.op = outer

    # With a counter

    def _counter(self) -> Counter | None:
        graph, header = self._graph, self._header
        branch = graph.blocks[header].operations[-1]
        if branch.name != "cf.cond_br" or [edge.block for edge in self._exits] != [header]:
            return None
        body = sorted(graph.loops[header] - {header})
        copies: dict[Value, Value] = {}
        for block in body:
            if len(ways := graph.edges_to(block)) == 1:
                copies.update(zip(graph.blocks[block].arguments, graph.passed(*ways), strict=True))
        blocks = [graph.blocks[number] for number in (header, *body)]
        text = LoopText(blocks, [graph.passed(edge) for edge in self._back], copies)
        return text.counter(branch.operands[0], goes_on_if=self._exits[0].number == 1)

    def _as_for(self, arguments: list[AnyValue]) -> Arrivals | None:
        if (counter := self._counter()) is None:
            return None
        run, (exit,) = self._run, self._exits
        (onward,) = [edge for edge in self._graph.edges_from([self._header]) if edge != exit]

        def take(edge: Edge, arguments: list[AnyValue]) -> list[AnyValue]:
            run.values = dict(self._outer_values)
            jumps = jumps_from(run, self._graph.blocks[self._header], arguments)
            return next(jump.arguments for jump in jumps if jump.number == edge.number)

        def trip(arguments: list[AnyValue]) -> list[AnyValue]:
            passed = take(onward, arguments)
            if onward in self._back:
                return passed
            end = self._met(self._walk(onward.target, passed, self._back).values())
            run.values = dict(self._outer_values)
            return end.arguments

        if (last := last_arguments(run, counter, arguments, trip)) is None:
            return None
        passed = take(exit, last)
        return {exit: Arrival(TRUE, passed, run.values, run.memory.slots)}

    # Without one

    def _as_while(self, arguments: list[AnyValue]) -> Arrivals:
        """The state is whether the loop goes on, the edge last taken, and the values in use."""
        run, cut = self._run, self._cut()
        stops = [*cut, *self._exits]
        kept = self._in_use(stops)

        def state_at(arrivals: Arrivals) -> list[AnyValue]:
            end = self._met([evolve(arrival, arguments=[]) for arrival in arrivals.values()])
            taken = integer(0)
            for edge, arrival in arrivals.items():
                taken = ite(arrival.guard, integer(stops.index(edge)), taken)
            goes_on = any_of([arrivals[edge].guard for edge in cut if edge in arrivals])
            values = [run[v] if v in end.values else _unused(v) for v in kept]
            return [truth_value(goes_on), Scalar(INDEX, taken), *values]

        def restore(state: Sequence[AnyValue]) -> None:
            run.values = self._outer_values | dict(zip(kept, state[2:], strict=True))

        def step(state: list[Any]) -> list[AnyValue]:
            restore(state)
            passed = run.operands(self._graph.passed(cut[0]))
            for edge in cut[1:]:
                pairs = zip(run.operands(self._graph.passed(edge)), passed, strict=True)
                passed = [joined(run, state[1].term.eq(stops.index(edge)), *pair) for pair in pairs]
            if cut[0].target != self._header:
                passed = self._met(self._walk(cut[0].target, passed, self._back).values()).arguments
            return state_at(self._walk(self._header, passed, stops))

        final = conditional(run, state_at(self._walk(self._header, arguments, stops)), step)
        restore(final)
        guards: list[Term] = [final[1].term.eq(stops.index(edge)) for edge in self._exits[:-1]]
        guards.append(all_of([~guard for guard in guards]))
        return {
            edge: Arrival(
                guard, run.operands(self._graph.passed(edge)), run.values, run.memory.slots
            )
            for edge, guard in zip(self._exits, guards, strict=False)
        }

    def _cut(self) -> list[Edge]:
        """Edges to one block, of which each trip takes one.

        Where it can, this is just after the loop's only test, which is where `scf.while` is cut.
        """
        graph, testers = self._graph, {edge.block for edge in self._exits}
        onward = [edge for edge in graph.edges_from(testers) if edge not in self._exits]
        if len(testers) != 1 or len(onward) != 1 or onward[0] in self._back:
            return self._back
        before = graph.reached(self._header, [*onward, *self._exits])
        after = graph.reached(onward[0].target, [*self._back, *self._exits])
        skips_test = any(edge.block in before for edge in self._back)
        return self._back if skips_test or before & after else onward

    def _in_use(self, stops: Sequence[Edge]) -> list[Value]:
        """What is made between the header and `stops`, and may be used after them."""
        graph = self._graph
        before = graph.reached(self._header, stops)
        made = {value for number in before for value in definitions(graph.blocks[number])}
        used = [value for edge in stops for value in graph.passed(edge)]
        for number in sorted(graph.rank.keys() - before):
            ops = [inner for op in graph.blocks[number].operations for inner in op.walk()]
            used += [value for op in ops for value in op.operands]
        return [value for value in dict.fromkeys(used) if value in made]

    def _met(self, arrivals: Collection[Arrival]) -> Arrival:
        """Joins all the paths of one part of a trip, and goes on from there."""
        if not arrivals:
            raise Inexpressible("no path ends a trip of a loop")
        end = reduce(lambda earlier, later: join(self._run, earlier, later), arrivals)
        resume(self._run, end)
        return end


def _unused(value: Value) -> Scalar:
    """Stands for a value that no path has made yet, and so none can use."""
    if not isinstance(value.type, IntegerType | IndexType | FloatType | ComplexType):
        raise Inexpressible(f"the first trip of a loop does not make {value.name}")
    return poison(value.type)
