"""The concrete side of a check: replaying hints, and testing where no proof is found."""

from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.search.draw import FAMILIES, valuation_of
from mlir_prove.checker.search.models import Model
from mlir_prove.checker.search.replay import Agreement, Difference, Excluded, Replayer
from mlir_prove.checker.search.sampling import Sampler
from mlir_prove.semantics.errors import Deadline, Inexpressible, OutOfTime, TooLarge
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms.node import Term

_ROUNDING = "floats differed, but by no more than MLIR allows"
_EXCUSES = {
    "unordered reducer": "the source's result depends on the order of a parallel loop",
    "dependent iterations": (
        "on overlapping arguments, the result depends on the order of linalg iterations"
    ),
    "hoisting": "a hoisted loop or branch is undefined if an argument is poison",
}

# One draw shows a difference in rounding only about half the time, so cheap hints get more.
_ROUNDING_FAMILIES = ("any", "weights") * 4
_SECONDS_FOR_MORE_DRAWS = 0.25

# Every op takes its other choice: always, and then on every second execution.
_TAKEN = (7, 7, 15, 8)

_IMPATIENT_TRIES = 4
_UNCOUNTED = ("scf.while", "cf.cond_br", "cf.switch")


class Tester:
    """`facts` are the source's conditions, as far as a symbolic run got.

    A method's deadline stops new runs. One under way may use more of the `whole` time, since
    giving it up would waste what it has taken.
    """

    def __init__(
        self,
        pair: Pair,
        options: Options,
        solver: Solver,
        facts: list[Term],
        whole: Deadline,
        is_large: bool,
    ) -> None:
        self._whole, self._is_large = whole, is_large
        self._longest_given_up = 0.0
        self._options, self._replayer = options, Replayer(pair, options, solver)
        self._sampler = Sampler(pair, facts, solver, options.seed)
        self._aliasing = pair.may_alias and "no-alias" not in options.assume
        self._tries = 0
        self._may_spin = not (pair.source.op_names | pair.target.op_names).isdisjoint(_UNCOUNTED)
        # A large function gets few runs, and is likely a network, which whole numbers overflow.
        self._families = sorted(FAMILIES, key=lambda family: not (is_large and family == "weights"))
        self._hints_seen: list[Model] = []
        self.agreements: list[Agreement] = []
        self.exclusion: Broken | None = None
        self.has_inputs = True
        self.obstacle: str | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        """Why differences that were seen did not refute."""
        excuses = {excuse for run in self.agreements for excuse in run.excuses}
        return tuple(sorted({_EXCUSES.get(excuse, _ROUNDING) for excuse in excuses}))

    def replay(self, model: Model, deadline: Deadline) -> Difference | None:
        if model in self._hints_seen:
            return None
        self._hints_seen.append(model)
        brief = deadline.share(1, _SECONDS_FOR_MORE_DRAWS)
        for number, family in enumerate([*self._families[:4], *_ROUNDING_FAMILIES]):
            if number >= 4 and brief.remaining <= 0:
                break
            found = self._compare(model, family, number, deadline)
            if found is not None or deadline.remaining <= 0:
                return found
        return None

    def test(self, runs: int, deadline: Deadline) -> Difference | None:
        """Goes on until there have been `runs` runs in all."""
        while len(self.agreements) < runs and self._tries < 3 * runs:
            if deadline.remaining <= 0 or (self._tries and not self.has_inputs):
                break
            model, family = self._next(deadline)
            found = self._compare(model, family, self._tries, deadline)
            if found is not None:
                return found
        return None

    def source_is_defined(self, deadline: Deadline) -> bool:
        """Whether a run of the source alone ends well on some input."""
        for _ in range(0 if self.agreements else 3 * len(FAMILIES)):
            model, family = self._next(deadline)
            self._replayer.is_impatient = False
            valuation = valuation_of(model, family, self._options.seed + self._tries)
            try:
                self._replayer.run("source", valuation, deadline)
            except Broken as fault:
                self.exclusion, self.has_inputs = fault, bool(valuation.cells or valuation.numbers)
            except (TooLarge, Inexpressible) as obstacle:
                self.obstacle = str(obstacle)
            except OutOfTime:
                break
            else:
                return True
            if not self.has_inputs:
                break
        return bool(self.agreements)

    def _next(self, deadline: Deadline) -> tuple[Model, str]:
        number, self._tries = self._tries, self._tries + 1
        model = self._sampler.sample(number, self._aliasing, deadline.share(0.5))
        return model, self._families[number % len(FAMILIES)]

    def _compare(
        self, model: Model, family: str, number: int, deadline: Deadline
    ) -> Difference | None:
        if deadline.remaining <= 0:
            return None
        seconds = max(deadline.remaining, self._whole.remaining * (1 if self._is_large else 0.35))
        if not self.agreements and seconds < 1.5 * self._longest_given_up:
            return None
        deadline = Deadline(seconds)
        # A loop with no trip count may not end on some inputs, and others are then worth more.
        is_stuck = self._tries > _IMPATIENT_TRIES and not self.agreements
        self._replayer.is_impatient = self._may_spin and self.has_inputs and not is_stuck
        valuation = valuation_of(model, family, self._options.seed * 1000 + number)
        try:
            found = self._replayer.compare(
                valuation, deadline, _TAKEN[number % 4] if model.takes_a_choice else number % 16
            )
        except (TooLarge, Inexpressible) as obstacle:
            self.obstacle = str(obstacle)
            return None
        except OutOfTime:
            self._longest_given_up = seconds
            self.obstacle = self.obstacle or "a concrete run takes longer than the time limit"
            return None
        self.has_inputs = bool(valuation.cells or valuation.numbers)
        if isinstance(found, Excluded):
            self.exclusion = found.fault
        elif isinstance(found, Agreement):
            self.agreements.append(found)
        return found if isinstance(found, Difference) else None
