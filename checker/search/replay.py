"""Running both sides on concrete inputs, and deciding whether they truly differ."""

from attrs import evolve

from mlir_prove.checker.observations import observations
from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import Outcome, execute, modelling_for
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.search.blame import Blame
from mlir_prove.checker.search.comparison import Comparison, run_of
from mlir_prove.checker.search.findings import Agreement, Difference, Excluded, OpaqueDifference
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.interpreter.run import Observer
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.replay import latitude
from mlir_prove.semantics.replay.run import Broken, ConcreteRun, Variation
from mlir_prove.semantics.replay.valuation import LAST_CALL, STEADY_CALLS, Valuation
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.context import Side
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import Freedom

# Beyond so many executed ops, loops are summarised, which is slower to start and faster to run.
_ITERATED_STEPS = 3000


class Replayer:
    def __init__(self, pair: Pair, options: Options, solver: Solver) -> None:
        self.pair, self._options, self._solver = pair, options, solver
        self._blame = Blame(pair)
        self._summarises: set[Side] = set()
        # The variations of the last run of the source that had any.
        self._varied: dict[Outcome, dict[Variation, Outcome]] = {}
        # Whether a run is given up once it is too long to go trip by trip.
        self.is_impatient = False
        # Where to compare a subject, if not wherever that is affordable.
        self.spots: dict[str, Array] = {}

    def run(
        self,
        side: Side,
        valuation: Valuation,
        budget: Budget,
        variation: Variation = Variation(),  # noqa: B008
        observer: Observer | None = None,
    ) -> Outcome:
        """Raises `Broken` if a condition fails."""
        program = self.pair.source if side == "source" else self.pair.target
        modelling = modelling_for(self.pair, self._options)
        while True:
            knowledge = Knowledge(self._solver, budget)
            summarises = valuation.probes or side in self._summarises
            run = ConcreteRun(program, side, modelling, knowledge, valuation, variation, summarises)
            run.observer = observer
            if not summarises:
                run.steps_left = _ITERATED_STEPS + 4 * len(program.operations)
            try:
                outcome = execute(run, self.pair)
            except TooLarge:
                if summarises or run.steps_left >= 0 or self.is_impatient:
                    raise
                self._summarises.add(side)
                continue
            if side == "source":
                sizes = self.pair.convention.forward(run, outcome.results).items()
                valuation.numbers.update({name: size.value for name, size in sizes})
            return outcome

    def compare(
        self, valuation: Valuation, budget: Budget, choices: int = 0
    ) -> Difference | OpaqueDifference | Agreement | Excluded:
        """`choices` settles what MLIR leaves open in the target."""
        try:
            source = self._run_source(valuation, budget)
        except Broken as fault:
            return self._compare_up_to(fault, valuation, budget, choices)
        return self.against(source, valuation, budget, choices)

    def with_target(self, target: Program) -> "Replayer":
        """It shares this one's runs of the source."""
        other = Replayer(evolve(self.pair, target=target), self._options, self._solver)
        other._summarises, other._varied = set(self._summarises), self._varied
        return other

    def against(
        self, source: Outcome, valuation: Valuation, budget: Budget, choices: int
    ) -> Difference | OpaqueDifference | Agreement | Excluded:
        """`source` is a run on `valuation`."""
        variation = Variation(choices)
        try:
            target = self.run("target", valuation, budget, variation)
        except Broken as fault:
            if fault.condition.severity == "outside":
                return Excluded(fault)
            if freedom := latitude.open_fault(run_of(source), fault.condition):
                return Agreement(frozenset({freedom}), is_trivial=True)
            if step := self._blame.for_fault(fault.condition.op, source):
                return OpaqueDifference(step)
            return self._confirm_fault(
                Difference(self.pair, valuation, variation, source, None, fault), budget
            )
        found = Difference(self.pair, valuation, variation, source, target)
        seen = self._comparisons(source, target)
        excuses: frozenset[Freedom] = frozenset()
        if any(comparison.differs for comparison in seen):
            if freedom := latitude.open_result(source.run, target.run):
                return Agreement(frozenset({freedom}), is_trivial=True)
            excuses = self._rule_out_noise(found, seen, budget)
        if any(comparison.differs for comparison in seen) and any(
            run_of(side).has_exceptional_operands for side in (source, target)
        ):
            return Agreement(frozenset({"exceptional operands"}), is_trivial=True)
        steps = []
        for comparison in [comparison for comparison in seen if comparison.differs]:
            if (
                step := self._blame.for_observation(comparison.observation, source, target)
            ) is None:
                where, spots = comparison.where, comparison.spots
                return evolve(found, observation=comparison.observation, where=where, spots=spots)
            steps.append(step)
        if steps:
            return OpaqueDifference(steps[0])
        values = [c for c in seen if c.observation.failure is None]
        is_trivial = bool(values) and not any(comparison.says_something for comparison in values)
        if any(comparison.spots is not None for comparison in seen):
            # A few elements that agree make no test.
            return Agreement(is_trivial=True)
        return Agreement(excuses, any(comparison.has_poison for comparison in values), is_trivial)

    def _run_source(self, valuation: Valuation, budget: Budget) -> Outcome:
        source = self.run("source", valuation, budget)
        if "unordered calls" not in source.run.notes or STEADY_CALLS in valuation.numbers:
            return source
        # With callees that do the same each time, the order of calls changes no result.
        valuation.numbers[STEADY_CALLS] = 1
        return self.run("source", valuation, budget)

    def _compare_up_to(
        self, fault: Broken, valuation: Valuation, budget: Budget, choices: int
    ) -> Difference | OpaqueDifference | Excluded:
        """The source is defined after all if the last call before its fault does not return."""
        is_undefined = fault.condition.severity in ("hard", "hoistable", "soft")
        if is_undefined and fault.last_call is not None and LAST_CALL not in valuation.numbers:
            valuation.numbers[LAST_CALL] = fault.last_call
            found = self.compare(valuation, budget, choices)
            if isinstance(found, Difference | OpaqueDifference):
                return found
            del valuation.numbers[LAST_CALL]
        return Excluded(fault)

    def _comparisons(self, source: Outcome, target: Outcome) -> list[Comparison]:
        seen = observations(self.pair, source, target)
        return [
            Comparison(one, source, target, self.spots.get(one.subject))
            for one in seen
            if one.is_certain
        ]

    def _vary(self, found: Difference, variation: Variation, budget: Budget) -> Outcome:
        if found.source not in self._varied:
            self._varied.clear()
        runs = self._varied.setdefault(found.source, {})
        if variation not in runs:
            runs[variation] = self.run("source", found.valuation, budget, variation)
        return runs[variation]

    def _confirm_fault(self, found: Difference, budget: Budget) -> Difference | Agreement:
        notes = found.source.run.notes
        for variation in latitude.variations(notes, self._options.strict_float, False):
            try:
                self._vary(found, variation, budget)
            except Broken:
                return Agreement(latitude.VARIED & notes, is_trivial=True)
        return found

    def _rule_out_noise(
        self, found: Difference, seen: list[Comparison], budget: Budget
    ) -> frozenset[Freedom]:
        """Clears each difference that another legal run of the source might not show."""
        assert found.target is not None
        inexact = found.target.run.notes & latitude.APPROXIMATE
        notes, is_large = found.source.run.notes | inexact, found.source.run.is_slow
        for comparison in seen:
            comparison.keep_few_spots()
        source = found.source
        for variation in latitude.variations(notes, self._options.strict_float, is_large):
            if latitude.is_needless(variation, run_of(source)):
                continue
            try:
                source = self._vary(found, variation, budget)
                target = found.target
                if variation.noise and inexact:
                    noisy = evolve(found.variation, noise=variation.noise)
                    target = self.run("target", found.valuation, budget, noisy)
                again = [one for one in observations(self.pair, source, target) if one.is_certain]
            except Broken:
                again = []
            for number, old in [(n, old) for n, old in enumerate(seen) if old.differs]:
                is_alike = len(again) == len(seen)
                new = Comparison(again[number], source, target, old.spots) if is_alike else None
                old.keep_lasting(new, is_large)
            if not any(comparison.differs for comparison in seen):
                break
        return latitude.VARIED & notes - ({"reduction"} if self._options.strict_float else set())
