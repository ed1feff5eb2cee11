"""The concrete side of a check: replaying hints, and testing where no proof is found."""

import contextlib
from collections.abc import Iterator
from itertools import islice

from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.search.draw import FAMILIES, on_turn, valuation_of
from mlir_prove.checker.search.findings import (
    Agreement,
    Difference,
    Excluded,
    OpaqueDifference,
    RunFailed,
    SourceRan,
)
from mlir_prove.checker.search.models import Model
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.checker.search.sampling import Sampler
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms.node import Term

Finding = Difference | OpaqueDifference | Agreement | SourceRan | RunFailed

# One draw shows a difference in rounding only about half the time, so cheap hints get more.
_ROUNDING_FAMILIES = ("any", "weights") * 4
_SECONDS_FOR_MORE_DRAWS = 0.25

# Every op takes its other choice: always, and then on every second execution.
_TAKEN = (7, 7, 15, 8)

_IMPATIENT_TRIES = 4
_SECONDS_FOR_A_SUSPECT = 5

# Sums of the first are exact, and the second keeps a softmax from being all zeros and ones.
_GLANCES = ("small", "weights", "distinct", "bits", "positive")


class Tester:
    """`facts` are the source's conditions, as far as a symbolic run got.

    A method's budget stops new runs. One under way may take `seconds_for_a_run`, since giving it
    up would waste what it has taken.
    """

    def __init__(
        self, pair: Pair, options: Options, solver: Solver, facts: list[Term], is_large: bool
    ) -> None:
        self.seconds_for_a_run = 0.0
        self._longest_given_up = 0.0
        self._options, self._replayer = options, Replayer(pair, options, solver)
        self._solver = solver
        self._sampler = Sampler(pair, facts, solver, options.seed)
        self._aliasing = pair.may_alias and "no-alias" not in options.assume
        self._tries = self._agreements = 0
        self._may_spin = pair.has_op_with("Uncounted")
        # A large function gets few runs, and is likely a network, which whole numbers overflow.
        self._families = sorted(FAMILIES, key=lambda family: not (is_large and family == "weights"))
        self._hints_seen: list[Model] = []
        self.exclusion: Broken | None = None
        self.has_inputs = True

    def replay(self, model: Model, budget: Budget) -> Iterator[Finding]:
        if model in self._hints_seen:
            return
        more_draws, given_up = Budget(_SECONDS_FOR_MORE_DRAWS), self._longest_given_up
        for number, family in enumerate([*self._families[:4], *_ROUNDING_FAMILIES]):
            if number >= 4 and more_draws.is_spent():
                break
            if number and budget.is_spent():
                return
            yield from self._compare(model, family, number, budget)
        if self._agreements or given_up == self._longest_given_up == 0:
            self._hints_seen.append(model)

    def test(self, runs: int, budget: Budget) -> Iterator[Finding]:
        """Goes on until there have been `runs` runs in all."""
        while self._agreements < runs and self._tries < 3 * runs:
            if (
                (self._tries and not self.has_inputs)
                or budget.is_spent()
                or self._is_futile(budget)
            ):
                break
            model, family = self._next(budget)
            yield from self._compare(model, family, self._tries, budget)

    def glance(self, budget: Budget, probes: bool, is_suspect: bool) -> Iterator[Finding]:
        """A few runs, apart from the tests' own sequence. Only a difference counts.

        If a layer `is_suspect`, they get longer, and a function too deep to probe is run whole.
        """
        patience = _SECONDS_FOR_A_SUSPECT * is_suspect
        try:
            for model, family in self._glances(budget):
                budget.check()
                yield from self._difference(model, family, probes, budget.renewed(patience))
        except TooLarge:
            if probes and is_suspect:
                model = self._sampler.sample(0, False, budget.renewed(0.5))
                with contextlib.suppress(TooLarge):
                    yield from self._difference(model, "weights", False, budget.renewed(patience))

    def _difference(
        self, model: Model, family: str, probes: bool, budget: Budget
    ) -> Iterator[Difference]:
        # What makes one side too long to go trip by trip here says nothing of the tests.
        replayer = Replayer(self._replayer.pair, self._options, self._solver)
        replayer.is_impatient = self._may_spin
        with contextlib.suppress(Inexpressible):
            valuation = valuation_of(model, family, self._options.seed, probes)
            if isinstance(found := replayer.compare(valuation, budget), Difference):
                yield found

    def _glances(self, budget: Budget) -> Iterator[tuple[Model, str]]:
        slender = ((model, "positive") for model in self._sampler.slender(budget))
        yield from islice(slender, 1)
        for number, family in enumerate(_GLANCES):
            yield (
                self._sampler.sample((number + 1) % len(_GLANCES), False, budget.share(0.3)),
                family,
            )
            yield from slender

    def run_source(self, budget: Budget) -> Iterator[Finding]:
        """Tries the source alone, until a run of it ends well."""
        for _ in range(0 if self._agreements else 3 * len(FAMILIES)):
            if budget.is_spent():
                return
            model, family = self._next(budget)
            self._replayer.is_impatient = False
            valuation = valuation_of(model, family, self._options.seed + self._tries)
            try:
                self._replayer.run("source", valuation, budget)
            except Broken as fault:
                self.exclusion, self.has_inputs = fault, bool(valuation.cells or valuation.numbers)
            except (TooLarge, Inexpressible) as obstacle:
                yield RunFailed(str(obstacle))
            except OverBudget:
                return
            else:
                yield SourceRan()
                return
            if not self.has_inputs:
                return

    def _next(self, budget: Budget) -> tuple[Model, str]:
        number, self._tries = self._tries, self._tries + 1
        model = self._sampler.sample(number, self._aliasing, budget.share(0.5, 0.5))
        turn, place = divmod(number, len(FAMILIES))
        return model, on_turn(self._families[place], turn)

    def _is_futile(self, budget: Budget) -> bool:
        """Whether no run has ended yet, and this one would get no more than the last."""
        seconds = max(budget.remaining, self.seconds_for_a_run)
        if self._agreements or seconds >= 1.5 * self._longest_given_up:
            return False
        budget.falls_short()
        return True

    def _compare(self, model: Model, family: str, number: int, budget: Budget) -> Iterator[Finding]:
        if self._is_futile(budget):
            return
        budget = budget.renewed(self.seconds_for_a_run)
        # A loop with no trip count may not end on some inputs, and others are then worth more.
        is_stuck = self._tries > _IMPATIENT_TRIES and not self._agreements
        self._replayer.is_impatient = self._may_spin and self.has_inputs and not is_stuck
        valuation = valuation_of(model, family, self._options.seed * 1000 + number)
        try:
            found = self._replayer.compare(
                valuation, budget, _TAKEN[number % 4] if model.takes_a_choice else number % 16
            )
        except (TooLarge, Inexpressible) as obstacle:
            yield RunFailed(str(obstacle))
            return
        except OverBudget:
            self._longest_given_up = budget.seconds
            return
        self.has_inputs = bool(valuation.cells or valuation.numbers)
        if isinstance(found, Excluded):
            self.exclusion = found.fault
            return
        self._agreements += isinstance(found, Agreement | OpaqueDifference)
        yield found
