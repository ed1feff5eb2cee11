"""Settling by runs what the text leaves open: a proof first, then concrete inputs."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from mlir_prove.checker.destinations.claims import Claims
from mlir_prove.checker.destinations.promises import Promise, Promises
from mlir_prove.checker.destinations.regions import Regions, Trace
from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import execute, modelling_for
from mlir_prove.checker.proof import plan
from mlir_prove.checker.proof.prover import Goal, Prover, Query
from mlir_prove.checker.search.models import Model, ModelFinder, model_of
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.inputs import size_input
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.terms.arrays import read
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import boxed, truth_value

if TYPE_CHECKING:
    from mlir_prove.checker.search.findings import Difference


class Inquiry:
    """`pending` are the promises that are not yet proved, and `obstacle` says why."""

    def __init__(
        self, promises: Promises, pending: list[Promise], options: Options, solver: Solver
    ) -> None:
        self._promises, self._pair, self.pending = promises, promises.pair, pending
        # A destination is a place in one argument, whatever else overlaps it.
        assumed = options.assume.union(["no-alias"])
        self._options = evolve(options, assume=assumed)
        self._solver = solver
        self._facts: list[Term] = []
        self._hints: list[Model] = []
        self.obstacle = "the solver could not show it"
        self.agreements = 0

    def _traces(self) -> tuple[Trace, Trace]:
        with_writes = any(isinstance(promise.about, Operation) for promise in self.pending)
        return Trace(self._promises.source, False), Trace(self._promises.target, with_writes)

    def prove(self, budget: Budget) -> None:
        for modelling in plan.complete(self._pair, modelling_for(self._pair, self._options)):
            try:
                self._prove_under(modelling, budget)
            except (Inexpressible, TooLarge) as obstacle:
                self.obstacle = str(obstacle)
            except OverBudget:
                return
            if not self.pending or self._hints:
                return

    def _prove_under(self, modelling: Modelling, budget: Budget) -> None:
        pair, knowledge, (old, new) = self._pair, Knowledge(self._solver, budget), self._traces()
        before = Run(pair.source, "source", modelling, knowledge)
        before.observer = old
        source = execute(before, pair)
        self._facts = list(knowledge.facts)
        sizes = pair.convention.forward(before, source.results)
        fixed = {read(size_input(name, 0)): extent for name, extent in sizes.items()}
        after = Run(pair.target, "target", modelling, knowledge, fixed)
        after.observer = new
        sides = Regions(old, source, pair), Regions(new, execute(after, pair), pair)
        claims, prover = Claims(self._promises, *sides), Prover(knowledge)
        for promise in list(self.pending):
            goals = [
                Goal(implies(seen.element_context, seen.actual.element.truth))
                for seen in claims.about(promise)
            ]
            query = next(filter(None, (_query(prover, goal, budget) for goal in goals)), None)
            if query is None:
                self.pending.remove(promise)
            else:
                self.obstacle = "the solver found no proof"
                self._hints += self._hint(query, knowledge, budget)

    def _hint(self, query: Query, knowledge: Knowledge, budget: Budget) -> list[Model]:
        formulas = [*query.formulas, *knowledge.about(query.formulas, everything=True)]
        finder = ModelFinder(formulas, query.precision, self._solver, budget)
        if not finder.wish_small():
            return []
        finder.wish_plain_data()
        model = model_of(finder.values or {}, finder.reads, self._pair)
        # The solver's strides may make a buffer overlap itself. The default ones never do.
        dense = {key: n for key, n in model.numbers.items() if key.part != "stride"}
        return [evolve(model, numbers=dense), *[model] * (dense != model.numbers)]

    def witness(self, tries: int, budget: Budget) -> "Difference | None":
        """A concrete run on which a pending promise is broken."""
        from mlir_prove.semantics.replay.run import Broken

        with contextlib.suppress(OverBudget):
            for number, model in enumerate(self._models(tries, budget)):
                try:
                    with contextlib.suppress(Broken):
                        if found := self._replay(model, number, budget):
                            return found
                except (Inexpressible, TooLarge) as obstacle:
                    self.obstacle = str(obstacle)
        return None

    def _models(self, tries: int, budget: Budget) -> Iterator[Model]:
        from mlir_prove.checker.search.sampling import Sampler

        yield from self._hints
        sampler = Sampler(self._pair, self._facts, self._solver, self._options.seed)
        for number in range(tries):
            budget.check()
            yield sampler.sample(number, False, budget.share(0.5))

    def _replay(self, model: Model, number: int, budget: Budget) -> "Difference | None":
        import numpy as np

        from mlir_prove.checker.search.comparison import arrays_of
        from mlir_prove.checker.search.draw import FAMILIES, valuation_of
        from mlir_prove.checker.search.findings import Difference
        from mlir_prove.checker.search.replay import Replayer
        from mlir_prove.semantics.replay.run import Variation

        family = FAMILIES[max(number - len(self._hints), 0) % len(FAMILIES)]
        valuation = valuation_of(model, family, self._options.seed + number)
        replayer, (old, new) = Replayer(self._pair, self._options, self._solver), self._traces()
        source = replayer.run("source", valuation, budget, observer=old)
        target = replayer.run("target", valuation, budget, observer=new)
        claims = Claims(
            self._promises, Regions(old, source, self._pair), Regions(new, target, self._pair)
        )
        observations = [seen for promise in self.pending for seen in claims.about(promise)]
        for seen in observations:
            is_broken = (arrays_of(target, seen.actual)[0] == 0).any()
            if is_broken:
                # The report is about the value as a whole, not about its first stray element.
                true, false = boxed(truth_value(TRUE)), boxed(truth_value(FALSE))
                seen = evolve(seen, expected=true, actual=false)
                found = Difference(self._pair, valuation, Variation(), source, target)
                return evolve(found, observation=seen, where=np.asarray(is_broken))
        self.agreements += bool(observations)
        return None


def _query(prover: Prover, goal: Goal, budget: Budget) -> Query | None:
    query = prover.quickly(goal, budget.share(0.5))
    if query is None:
        return None
    return [query, *prover.thoroughly(goal, query, budget.share(0.5))][-1]
