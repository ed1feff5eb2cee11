"""One attempt at a proof: both sides run under one modelling, and the goals that result."""

import contextlib
from collections.abc import Iterator
from functools import partial

from attrs import evolve

from mlir_prove.checker.observations import Observation, contents_of, observations
from mlir_prove.checker.outcome import Outcome, execute
from mlir_prove.checker.pair import Pair, reinterprets
from mlir_prove.checker.proof import promises
from mlir_prove.checker.proof.constants import holds_of_constants
from mlir_prove.checker.proof.cuts import Cuts
from mlir_prove.checker.proof.poison import PoisonTracer
from mlir_prove.checker.proof.prover import Goal, Prover, Query
from mlir_prove.ir.shapes import shape_of
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.context import Side
from mlir_prove.semantics.state.inputs import size_input
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import signature_of
from mlir_prove.semantics.state.records import OBLIGATIONS, Narrowing
from mlir_prove.semantics.terms.arrays import read, unknown
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import BOOL, FALSE, TRUE, Term, walk
from mlir_prove.semantics.terms.polynomials import split
from mlir_prove.semantics.terms.substitution import Substitution
from mlir_prove.semantics.values import Scalar, Tensor, has_elements

_SECONDS_FOR_A_CUT = 1
_SECONDS_FOR_A_GOAL = 0.6
_MOST_UNROLLED_STEPS = 4000


class Attempt:
    """Runs the source at once, and the target on `prove`.

    One that `is_hasty` raises `LayerDiffers` at the first layer of a large function that resists.
    """

    def __init__(
        self,
        pair: Pair,
        modelling: Modelling,
        solver: Solver,
        budget: Budget,
        is_hasty: bool = False,
    ) -> None:
        self.pair, self.modelling, self._is_hasty = pair, modelling, is_hasty
        self.knowledge = Knowledge(solver, budget)
        self._fixed: dict[Term, Term] = {}
        self.narrowings: set[Narrowing] = set()
        # Whether the proof takes it that every effect returns.
        self.relies_on_return = False
        self.source = self._execute("source")
        # What an input must be for the source to be defined. Searches need these; proofs do not.
        self.equations = self._fix_inputs()
        if self.equations or (self.knowledge.open_claims and self.knowledge.facts):
            # Knowing all its facts from the start, the source is simplified as the target will be.
            self.source = self._execute("source")
        self.target: Outcome | None = None
        self.observations: list[Observation] = []
        self.open_goals: list[tuple[Goal, Query]] = []
        # Queries that have a model in more exact theories too.
        self.sharper_queries: list[Query] = []
        self.prover = Prover(self.knowledge)

    def _execute(self, side: Side) -> Outcome:
        program = self.pair.source if side == "source" else self.pair.target
        modelling = self.modelling
        if side == "target" and "reduction" not in self.source.run.notes:
            modelling = evolve(modelling, reassociates=False, strict_float=True)
        run = Run(program, side, modelling, self.knowledge, self._fixed)
        if self.modelling.unroll > 1:
            run.steps_left = _MOST_UNROLLED_STEPS + len(program.operations)
        if side == "source":
            self._cuts = Cuts(self._is_hasty)
            run.observer = self._cuts.note
        elif self._cuts.are_needed:
            run.observer = self._cuts.adopter(self._refines)
        outcome = execute(run, self.pair)
        self.narrowings |= run.narrowings
        self.relies_on_return |= side == "source" and run.relies_on_return
        return outcome

    def _source_returns(self) -> Term:
        """An input of its own, since a check for races takes the last effect out of a term."""
        if self.source.run.here is TRUE:
            return TRUE
        returns = read(unknown("the source returns", BOOL))
        self.knowledge.add(implies(self.source.run.here, returns))
        return returns

    def _refines(self, expected: Tensor, actual: Tensor) -> bool:
        budget = self.knowledge.budget.share(0.1, _SECONDS_FOR_A_CUT)
        goals = goals_of(Observation("value", "a cut point", expected, actual))
        queries = (self.prover.quickly(goal, budget) for goal in goals)
        return not any(query and self.prover.with_identities(query, budget) for query in queries)

    def _fix_inputs(self) -> list[Term]:
        """Puts in for an input the value that the source forces on it, such as another extent."""
        equations, others = [], []
        for fact in self.knowledge.facts:
            fact = Substitution(self._fixed)(fact) if self._fixed and not fact.free else fact
            found = _forced_input(fact)
            if found is None:
                others.append(fact)
                continue
            equations.append(fact)
            put = Substitution(dict([found]))
            self._fixed = {name: put(value) for name, value in self._fixed.items()} | dict([found])
        if equations:
            put = Substitution(self._fixed)
            self.knowledge.keep_first(0)
            for fact in others:
                self.knowledge.add(put(fact))
        return equations

    @property
    def facts(self) -> list[Term]:
        return [*self.equations, *self.knowledge.facts]

    def prove(self, budget: Budget) -> bool:
        """Tries each goal quickly, and keeps the unproved ones in `open_goals`."""
        self.knowledge.budget = budget
        self.prover.reassociates = self.modelling.reassociates
        sizes = self.pair.convention.forward(self.source.run, self.source.results)
        self.relies_on_return |= bool(sizes and self.source.run.calls)
        returns = self._source_returns() if sizes else TRUE
        for name, extent in sizes.items():
            # A source that never returns has no result to give the shape.
            other = read(size_input(evolve(name, name=f"{name.name} unreturned"), 0))
            self._fixed[read(size_input(name, 0))] = ite(returns, extent, other)
        self.target = self._execute("target")
        self.observations = list(observations(self.pair, self.source, self.target))
        if self.has_unmatched_layers:
            budget = budget.share(1, _SECONDS_FOR_A_CUT)
        for goal in self._goals(self.target):
            query = self.prover.quickly(goal, budget.share(1, _SECONDS_FOR_A_GOAL))
            if query is not None:
                self.open_goals.append((goal, query))
        brief = budget.share(1, _SECONDS_FOR_A_GOAL)
        self.open_goals += promises.open_goals(self.source.run, self.target.run, brief)
        return not self.open_goals

    def narrowed_by(self, budget: Budget) -> set[Narrowing]:
        """All that the verdict must name, once every goal is proved."""
        assert self.target is not None
        self.knowledge.budget = budget
        used = set(self.narrowings)
        if self.prover.has_reassociated:
            used.add(Narrowing.REASSOCIATION)
        if promises.may_write_more(self.source.run, self.target.run, budget):
            used.add(Narrowing.WRITABLE)
        return used

    @property
    def has_unmatched_layers(self) -> bool:
        """Whether the goals span many layers that could not be matched."""
        return self._cuts.has_given_up

    def use_identities(self, budget: Budget) -> bool:
        """Closes the goals that differ only by small identities of scalar arithmetic."""
        while self.open_goals and not self.has_unmatched_layers:
            goal, query = self.open_goals[0]
            remaining = self.prover.with_identities(query, budget)
            if remaining is not None:
                self.open_goals[0] = goal, remaining
                break
            del self.open_goals[0]
        return not self.open_goals

    def prove_harder(self, budget: Budget) -> Iterator[Query]:
        """Works on the open goals until one resists, giving each new query on the way."""
        self.knowledge.budget = budget
        while self.open_goals and not self.has_unmatched_layers:
            for query in self.prover.thoroughly(*self.open_goals[0], budget):
                if query is None:
                    del self.open_goals[0]
                    break
                self.sharper_queries.append(query)
                yield query
            else:
                return

    def _goals(self, target: Outcome) -> Iterator[Goal]:
        claims = {c.claim: c.suspicion for c in target.run.conditions if c.severity in OBLIGATIONS}
        # A goal takes its indices to have values, so it joins only claims over the same ones.
        groups: dict[tuple[frozenset[Term], str | None], list[Term]] = {}
        for claim, suspicion in claims.items():
            budget = self.knowledge.budget
            if not (self.knowledge.is_stated(claim, TRUE) or holds_of_constants(claim, budget)):
                groups.setdefault((claim.free, suspicion), []).append(claim)
        yield from (Goal(all_of(group), suspicion=key[1]) for key, group in groups.items())
        for observation in self.observations:
            yield from goals_of(observation)

    @property
    def speculates(self) -> bool:
        conditions = self.target.run.conditions if self.target else []
        return any(condition.severity == "soft" for condition in conditions)

    def always_empty(self, budget: Budget) -> list[str]:
        """The outputs that could have elements, but never do where the source is defined."""
        run, self.knowledge.budget = self.source.run, budget
        outputs = {f"result {number}": value for number, value in enumerate(self.source.results)}
        declared = signature_of(self.pair.source.function).results
        types = dict(zip(outputs, declared, strict=True))
        for parameter in self.pair.source_parameters:
            if parameter.is_shared:
                outputs[parameter.name] = self.source.arguments[parameter.name]
                types[parameter.name] = parameter.type
        return [
            name
            for name, value in outputs.items()
            if not isinstance(value, Scalar) and 0 not in shape_of(types[name])
            if not all(extent.is_constant for extent in value.shape) or self.equations
            if run.knows(~has_elements(value.shape))
        ]

    def yields_poison(self, budget: Budget) -> bool:
        """Whether part of what the source gives may be poison, though no input is."""
        self.knowledge.budget = budget
        run, tracer = self.source.run, PoisonTracer()
        values = [contents_of(run, v) for v in (*self.source.results, *run.memory.shared.values())]
        suspects = [tensor for tensor in values if tracer.may_arise(tensor.element.poison)]
        if suspects and (self.modelling.flat or self.modelling.aliasing):
            # By address, a loop that fills a buffer is opaque, and its old poison seems to stay.
            plain = evolve(self.modelling, flat=False, aliasing=False)
            plain = evolve(plain, addresses=reinterprets(self.pair.source))
            with contextlib.suppress(Inexpressible):
                return Attempt(self.pair, plain, self.knowledge.solver, budget).yields_poison(
                    budget
                )
        prover = Prover(self.knowledge, clean_inputs=True)
        claims = [implies(has_elements(t.shape), ~t.element.poison) for t in suspects]
        return any(prover.quickly(Goal(claim), budget) is not None for claim in claims)


def goals_of(observation: Observation) -> Iterator[Goal]:
    observation.check_scopes()
    expected, actual = observation.expected, observation.actual
    suspicion = None if observation.is_certain else f"{observation.subject} {observation.failure}"
    goal = partial(Goal, subject=f"the two sides agree on {observation.subject}")
    yield goal(observation.shape_claim, expected.shape, (*actual.shape, actual.broken))
    if expected.rank == actual.rank:
        old, new = expected.element, actual[expected.indices]
        # The shapes are equal by the goal above, so the target's element is in range.
        context = observation.element_context & ~old.poison
        yield goal(implies(context, ~new.poison), (old.poison,), (new.poison,))
        yield goal(
            implies(context, old.term.eq(new.term)), (old.term, old.poison), (new.term,), suspicion
        )


def _forced_input(fact: Term) -> tuple[Term, Term] | None:
    def is_input(term: Term) -> bool:
        return term.op == "read" and len(term.args) == 1 and term.args[0].op == "input"

    if fact.op == "not" and is_input(fact.args[0]):
        return fact.args[0], FALSE
    if fact.op != "zero" or fact.free:
        return None
    for monomial, coefficient in sorted(split(fact.args[0])[1].items(), key=lambda p: p[0].lo):
        if is_input(monomial) and abs(coefficient) == 1:
            value = monomial - fact.args[0] * coefficient
            if (
                monomial.lo <= value.lo
                and value.hi <= monomial.hi
                and monomial not in walk([value])
            ):
                return monomial, value
    return None
