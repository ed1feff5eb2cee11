"""That the target refines the source at every rank from that of an outline upwards."""

from collections.abc import Iterator, Sequence
from functools import partial

from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.every_rank import buffers, linalg, tensors
from mlir_prove.checker.rules.every_rank.cut_off import is_impossible
from mlir_prove.checker.rules.every_rank.errors import NotCovered, named
from mlir_prove.checker.rules.every_rank.expressions import Evaluator
from mlir_prove.checker.rules.every_rank.memory import Memory
from mlir_prove.checker.rules.every_rank.pattern import Pattern, Place
from mlir_prove.checker.rules.every_rank.scalars import scalar_handler
from mlir_prove.checker.rules.every_rank.side import Handler, Side, require_plain
from mlir_prove.checker.rules.every_rank.values import Array, Held, View
from mlir_prove.checker.rules.every_rank.world import World
from mlir_prove.checker.rules.instances import LET
from mlir_prove.checker.rules.rule import Body, Let, Rule, Snippet
from mlir_prove.checker.rules.snippets import packs_in
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, INT, TRUE, Term
from mlir_prove.semantics.values import Scalar, parts_of


class Refinement:
    """Runs both sides at once, and raises `NotCovered` for what the argument does not reach.

    `patterns` are the source's and the target's at `rank`, and `places` has the open axis of each
    parameter. The verdict already names the assumptions `granted`.
    """

    def __init__(
        self,
        rule: Rule,
        patterns: Sequence[Pattern],
        rank: int,
        places: Sequence[Place],
        options: Options,
        granted: Sequence[str],
        solver: Solver,
        budget: Budget,
    ) -> None:
        self._rule, self._rank, self._granted = rule, rank, granted
        self._solver, self._budget = solver, budget
        self._world = World(options)
        self._axes, self._sums = self._world.axes, list[str]()
        function, repeated = patterns[0].function, patterns[0].repeated
        arguments = []
        for value, place in zip(function.body.arguments, places, strict=True):
            require_plain(value.type, function)
            arguments.append(self._world.argument(value.name, value.type, place, value in repeated))
        source, before, expected = self._run(patterns[0], rule.source, arguments, is_source=True)
        target, after, actual = self._run(patterns[1], rule.target, arguments, is_source=False)
        pairs = enumerate(zip(expected, actual, strict=True))
        claims = {f"result {n} is the same": self._same(before, after, *pair) for n, pair in pairs}
        claims["memory ends up the same"] = all_of(self._same_memory(before, after))
        # Reading results states more conditions, so they are gathered last.
        self._facts = list(source.conditions)
        self._goals: dict[str, Term] = {}
        for condition, op in target.conditions.items():
            subject = f"{named(op)} has no fault"
            self._goals[subject] = self._goals.get(subject, TRUE) & condition
        self._goals |= claims

    def _run(
        self, pattern: Pattern, body: Body, arguments: Sequence[Held], *, is_source: bool
    ) -> tuple[Side, Memory, list[Held]]:
        program = Program(pattern.function, {})

        def new_run() -> Run:
            knowledge = Knowledge(self._solver, self._budget)
            return Run(program, "source" if is_source else "target", Modelling(), knowledge)

        def handler_for(op: Operation) -> Handler | None:
            if op.name == LET:
                return Handler(partial(_let, evaluator, body), ["part"])
            return (
                (table.get(op.name) or scalar_handler(op))
                if registry.is_built_in(op.name)
                else None
            )

        is_lenient = Narrowing.AFFINE_PRODUCTS.value in self._granted
        side = Side(is_source, pattern, self._world, handler_for, new_run, is_lenient)
        memory = Memory(side)
        table = tensors.HANDLERS | linalg.HANDLERS | buffers.handlers(memory)
        evaluator = Evaluator(side, self._rank, _packs(self._rule, body))
        results = side.run_block(pattern.function.body, arguments)
        for condition in self._rule.conditions if is_source else ():
            side.require(evaluator.holds(condition))
        self._sums += map(str, evaluator.sums)
        return side, memory, results

    def _same(self, before: Memory, after: Memory, expected: Held, actual: Held) -> Term:
        if isinstance(expected, Scalar) and isinstance(actual, Scalar):
            return self._refines(expected, actual)
        assert not isinstance(expected, Scalar) and not isinstance(actual, Scalar)
        if expected.place != actual.place:
            raise NotCovered("the results couple axes, as they do not line up at every rank")
        index = self._world.index(0, expected)
        if isinstance(expected, Array) and isinstance(actual, Array):
            same = self._refines(expected.element(index), actual.element(index))
        else:
            assert isinstance(expected, View) and isinstance(actual, View)
            same = self._same_element(before, after, expected, actual)
        shapes = self._axes.every(all_equal(expected.shape, actual.shape))
        return shapes & implies(self._world.is_within(index, expected.shape), same)

    def _same_element(self, before: Memory, after: Memory, expected: View, actual: View) -> Term:
        world, index = self._world, self._world.index(0, expected)
        old, new = world.cell(expected, index), world.cell(actual, index)
        kinds = {expected.buffer.kind, actual.buffer.kind}
        if kinds == {"argument"}:
            is_there = implies(world.is_allocated(old), world.is_allocated(new))
            return world.is_same(old, new) & is_there
        is_freed = expected.buffer in before.freed or actual.buffer in after.freed
        if kinds != {"heap"} or is_freed or before.has_returned or after.has_returned:
            raise NotCovered("who owns a returned buffer is not followed across ranks")
        before.has_returned = after.has_returned = True
        positions = [world.position(v.descriptor, v.place, index) for v in (expected, actual)]
        same = self._refines(before.contents(old), after.contents(new))
        return self._axes.equal(*positions) & same

    def _same_memory(self, before: Memory, after: Memory) -> Iterator[Term]:
        for buffer in {b.element: b for b in (*before.written, *after.written)}.values():
            cell = self._world.any_cell(buffer)
            yield self._refines(before.contents(cell), after.contents(cell))
        if Narrowing.WRITABLE.value not in self._granted:
            for buffer, is_written in after.written.items():
                yield implies(is_written, before.written.get(buffer, FALSE))

    def _refines(self, expected: Scalar, actual: Scalar) -> Term:
        pairs = zip(parts_of(expected), parts_of(actual), strict=True)
        if expected.term.sort == actual.term.sort == INT:
            self._axes.equal(expected.term, actual.term)
        return self._axes.all(old.is_refined_by(new) for old, new in pairs)

    def prove(self) -> None:
        """Raises `NotCovered` at the first goal that stays open."""
        known = [*self._facts, *self._axes.axioms]
        for subject, goal in self._goals.items():
            if goal is TRUE or is_impossible(
                self._axes, [~goal, *known], self._solver, self._budget
            ):
                known.append(goal)
                continue
            cause = f"{self._sums[0]} couples axes, and " if self._sums else ""
            raise NotCovered(f"{cause}it could not be shown for higher ranks that {subject}")


def _let(evaluator: Evaluator, body: Body, side: Side, op: Operation) -> Sequence[Held]:
    let = body.parts[op.integer("part")]
    assert isinstance(let, Let)
    return evaluator.define(let)


def _packs(rule: Rule, body: Body) -> set[str]:
    packs = {parameter.name for parameter in rule.parameters if parameter.is_pack}
    for part in body.parts:
        packs |= (
            packs_in(part) if isinstance(part, Snippet) else {part.name} if part.is_pack else set()
        )
    return packs
