"""From a pair to a verdict: proofs first, then hints and tests, then restricted proofs."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import modelling_for
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.proof import plan
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.proof.prover import Doubt
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.search.definedness import is_ever_defined
from mlir_prove.checker.search.hints import hint
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.semantics.errors import Deadline, Inexpressible, OutOfTime, TooLarge
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.modelling import Modelling

if TYPE_CHECKING:
    from mlir_prove.checker.search.replay import Difference
    from mlir_prove.checker.search.testing import Tester

_FIRST_TESTS = 12
_PROOF_SHARE = 0.75
_ENOUGH_TESTS = 36
_MOST_TESTS = 144


class _Settled(Exception):
    """Ends the search, from however deep."""

    def __init__(self, answer: "Result | Difference") -> None:
        super().__init__()
        self.answer = answer


def is_unchanged(pair: Pair) -> bool:
    before, after = pair.source.used, pair.target.used
    return len(before) == len(after) and all(map(same_ir, before, after))


class Strategy:
    def __init__(self, pair: Pair, options: Options, solver: Solver, deadline: Deadline) -> None:
        self._pair, self._options, self._solver, self._deadline = pair, options, solver, deadline
        self._whole = deadline
        self._base = evolve(modelling_for(pair, options), lenient=True)
        self._first: Attempt | None = None
        self._defined: dict[Attempt, bool | None] = {}
        self._obstacle = "the solver gave no answer in time"
        self._restricted: tuple[Result, Attempt] | None = None

    def decide(self) -> "Result | Difference":
        answer = self._settled()
        is_vacuous = isinstance(answer, Result) and answer.verdict is Verdict.VACUOUS
        if is_vacuous and self._first and self._first.narrowings:
            # The inputs that were left out may be the very ones on which the source is defined.
            whole = Strategy(self._pair, self._options, self._solver, self._whole)
            whole._base = evolve(self._base, lenient=False)
            return whole._settled()
        return answer

    def _settled(self) -> "Result | Difference":
        try:
            return self._search()
        except _Settled as settled:
            return settled.answer

    def _search(self) -> Result:
        bounded = None
        if self._options.engine == "numpy" or is_unchanged(self._pair):
            self._run_source_alone()
        if self._options.engine != "numpy":
            if is_unchanged(self._pair):
                return self._unless_vacuous(
                    Result(verdict=Verdict.PROVED, assumptions=self._assumed)
                )
            self._deadline = self._whole.share(1 if self._options.engine == "smt" else _PROOF_SHARE)
            try:
                bounded = self._prove()
            finally:
                self._deadline = self._whole
        if self._options.engine != "smt":
            self._settle(
                self._tester.test(_ENOUGH_TESTS, self._deadline.share(0.25 if bounded else 0.9))
            )
            self._settle(self._tester.test(_MOST_TESTS, self._deadline.share(0.5, 1)))
        if bounded is None:
            return self._tested()
        result = self._unless_vacuous(*bounded)
        return evolve(result, notes=tuple(dict.fromkeys([*result.notes, *self._tester.notes])))

    # Proofs

    def _prove(self) -> tuple[Result, Attempt] | None:
        """Settles the check if it can, and otherwise gives a restricted proof if there is one."""
        is_unlikely = plan.reorders_aliased_accesses(self._pair, self._base)
        modellings = plan.complete(self._pair, self._base)
        failed = list(self._failures(modellings, 0.15 if is_unlikely else 0.5))
        if failed and failed[0].source.run.choices:
            others = [evolve(failed[0].modelling, choices=c) for c in plan.OTHER_CHOICES]
            failed += self._failures(others, 0.1)
        if self._restricted:
            return self._restricted
        separate, proofs = [], []
        for attempt in self._attempts(plan.without_aliasing(self._pair, self._base), 0.25):
            if not attempt.open_goals:
                proofs.append(self._accept(attempt))
                break
            separate.append(attempt)
        self._require_not_vacuous()
        if proofs and is_unlikely:
            self._deadline = self._whole = self._whole.share(0.25)
        doubted = [*separate[:1], *failed[:2]]
        if not self._is_large:
            self._look_for_counterexample(doubted)
        candidates = sorted(
            [*failed, *([] if proofs else separate)],
            key=lambda a: (a.modelling.flat, len(a.open_goals)),
        )
        if candidates and candidates[0].use_identities(self._deadline.share(0.6, 5)):
            proofs.append(self._accept(candidates.pop(0)))
        if not proofs and not self._is_large and self._options.engine != "smt":
            self._settle(self._tester.test(_MOST_TESTS, self._deadline.share(0.1, 1)))
        for number, attempt in enumerate(candidates):
            share = (0.6 if number + 1 == len(candidates) else 0.35) / (1 + self._is_large)
            if (not proofs or attempt in failed) and self._insist(attempt, share):
                proofs.append(self._accept(attempt))
        if self._is_large:
            self._deadline = self._whole
            self._look_for_counterexample(doubted)
        if not proofs:
            for attempt in self._attempts(plan.with_bounded_loops(self._pair, self._base), 0.3):
                self._look_for_counterexample([attempt])
                if self._insist(attempt, 0.2) and self._is_defined(attempt):
                    return self._accept(attempt)
        return proofs[0] if proofs else None

    def _attempts(self, modellings: list[Modelling], share: float) -> Iterator[Attempt]:
        for modelling in modellings:
            is_only = len(modellings) == 1 and self._first is None
            deadline = self._deadline.share(
                0.8 if is_only else share / (1 + (modelling.unroll > 1))
            )
            try:
                attempt = Attempt(self._pair, modelling, self._solver, deadline)
                if self._first is None and not modelling.bound:
                    self._first = attempt
                attempt.prove(deadline)
            except (Inexpressible, TooLarge) as obstacle:
                self._obstacle = str(obstacle)
            except OutOfTime:
                pass
            else:
                yield attempt

    def _failures(self, modellings: list[Modelling], share: float) -> Iterator[Attempt]:
        for attempt in self._attempts(modellings, share):
            if not attempt.open_goals:
                self._restricted = self._restricted or self._accept(attempt)
                return
            goal = attempt.open_goals[0][0]
            if goal.suspicion and attempt is self._first:
                self._obstacle = f"it could not be ruled out that {goal.suspicion}"
            yield attempt

    def _insist(self, attempt: Attempt, share: float) -> bool:
        with contextlib.suppress(OutOfTime):
            for doubt in attempt.insist(self._deadline.share(share)):
                if doubt.precision.floats != "ordered" and not self._is_large:
                    self._follow(attempt, doubt)
        return not attempt.open_goals

    def _accept(self, attempt: Attempt) -> tuple[Result, Attempt]:
        """Settles the check if the proof is complete; otherwise gives what it does show."""
        if any(not narrowing.is_limit for narrowing in attempt.narrowings):
            wider = self._attempts([evolve(attempt.modelling, lenient=False)], 0.2)
            attempt = next((found for found in wider if not found.open_goals), attempt)
        limits, parts = [], [attempt]
        if self._base.aliasing and not attempt.modelling.aliasing:
            limits += (
                [] if plan.aliasing_cannot_matter(attempt) else ["no aliasing among arguments"]
            )
        if attempt.relies_on_return:
            stopping = self._proof_where_a_call_stops(attempt)
            parts += [stopping] if stopping else []
            limits += [] if stopping else ["every call and print returns"]
        used = {n for part in parts for n in part.narrowed_by(self._deadline.share(0.2))}
        limits += sorted(n.value.format(bound=attempt.modelling.bound) for n in used if n.is_limit)
        assumptions = [*self._assumed, *sorted(n.value for n in used if not n.is_limit)]
        empty: list[str] = []
        try:
            has_poison = attempt.yields_poison(self._deadline.share(0.2))
            empty = attempt.always_empty()
        except (OutOfTime, TooLarge, Inexpressible):
            has_poison = True
        assumptions += ["source-poison"] * has_poison + ["speculation"] * attempt.speculates
        assumptions += ["empty-results"] * bool(empty)
        result = Result(
            verdict=Verdict.BOUNDED if limits else Verdict.PROVED,
            assumptions=tuple(assumptions),
            limits=tuple(limits),
            notes=tuple([f"the source is defined only where {name} is empty" for name in empty]),
        )
        if not limits:
            raise _Settled(self._unless_vacuous(result, attempt))
        return result, attempt

    def _proof_where_a_call_stops(self, attempt: Attempt) -> Attempt | None:
        """What the source requires after a call says nothing of the inputs on which that exits."""
        for stopping in self._attempts([evolve(attempt.modelling, stops=True)], 0.4):
            if stopping.open_goals:
                self._look_for_counterexample([stopping])
            if self._insist(stopping, 0.4):
                return stopping
        return None

    @property
    def _assumed(self) -> tuple[str, ...]:
        return tuple(sorted(self._options.assume))

    # Counterexamples

    @cached_property
    def _tester(self) -> "Tester":
        from mlir_prove.checker.search.testing import Tester

        facts = self._first.facts if self._first else []
        return Tester(self._pair, self._options, self._solver, facts, self._whole, self._is_large)

    def _settle(self, difference: "Difference | None") -> None:
        if difference is None:
            return
        if difference.valuation.has_poison:
            # A witness that needs no poison is the more convincing one.
            difference = (
                self._tester.test(_ENOUGH_TESTS, self._deadline.share(0.05, 1)) or difference
            )
        raise _Settled(difference)

    @property
    def _is_large(self) -> bool:
        """Whether one concrete run takes so long that the solver should go first."""
        return self._first is not None and self._first.source.run.is_large

    def _look_for_counterexample(self, doubted: list[Attempt]) -> None:
        """Everyday inputs first: they make the better witness."""
        doubts = [
            (attempt, doubt)
            for attempt in doubted
            if not attempt.is_hopeless
            for doubt in (*attempt.sharper_doubts[-1:], *[d for _, d in attempt.open_goals[:4]])
        ]
        unusual = [pair for pair in doubts if not self._follow(*pair, plain=True)]
        if self._options.engine != "smt":
            self._settle(self._tester.test(_FIRST_TESTS, self._deadline.share(0.1, 1)))
        for attempt, doubt in unusual:
            self._follow(attempt, doubt)

    def _follow(self, attempt: Attempt, doubt: Doubt, plain: bool = False) -> bool:
        """Replays a hint, and says if it did so whole. A `plain` one is tiny and unpoisoned."""
        model = hint(attempt, doubt, self._deadline.share(0.15, 2), tiny=plain)
        if model is None:
            return False
        is_whole = not (plain and model.has_poison)
        deadline = self._deadline.share(0.5) if self._is_large else self._deadline.share(0.2, 2)
        self._settle(self._tester.replay(model if is_whole else model.without_poison(), deadline))
        return is_whole

    def _tested(self) -> Result:
        runs = [run for run in self._tester.agreements if not run.is_trivial]
        runs = runs or [run for run in self._tester.agreements if run.has_poison]
        if not runs or self._options.engine == "smt":
            reason = (
                self._tester.obstacle or "no input was found on which the source gives a result"
            )
            reasons = [self._obstacle] * (self._options.engine != "numpy")
            reasons += [reason] * (self._options.engine != "smt")
            return self._unless_vacuous(
                Result(verdict=Verdict.UNKNOWN, reason=", and ".join(reasons))
            )
        excuses = {excuse for run in runs for excuse in run.excuses}
        assumptions = [*self._assumed, *["float-reassociation"] * ("reduction" in excuses)]
        assumptions += ["source-poison"] * any(run.has_poison for run in runs)
        return Result(
            verdict=Verdict.TESTED,
            reason=None if self._options.engine == "numpy" else f"not proved: {self._obstacle}",
            assumptions=tuple(assumptions),
            limits=(f"{len(runs)} concrete run{'s' * (len(runs) > 1)}",),
            notes=self._tester.notes,
        )

    # Vacuity

    def _run_source_alone(self) -> None:
        for modelling in plan.complete(self._pair, self._base):
            with contextlib.suppress(Inexpressible, TooLarge, OutOfTime):
                self._first = Attempt(
                    self._pair, modelling, self._solver, self._deadline.share(0.4)
                )
                return

    def _is_defined(self, attempt: Attempt | None) -> bool | None:
        if attempt is None:
            return None
        if attempt not in self._defined:
            deadline = self._deadline.share(0.3)
            self._defined[attempt] = is_ever_defined(attempt.facts, self._solver, deadline)
        return self._defined[attempt]

    def _require_not_vacuous(self) -> None:
        if self._first and self._is_defined(self._first) is False:
            raise _Settled(self._vacuous(self._first))

    def _unless_vacuous(self, result: Result, attempt: Attempt | None = None) -> Result:
        attempt = attempt or self._first
        is_defined = self._is_defined(attempt)
        if is_defined is False and not result.limits:
            return self._vacuous(attempt)
        if is_defined or (is_defined is None and self._tester.source_is_defined(self._deadline)):
            return result
        if is_defined is False and self._tester.agreements:
            return self._tested()
        if not self._tester.has_inputs and self._tester.exclusion:
            return self._vacuous(None)
        if result.verdict is Verdict.UNKNOWN:
            return result
        reason = "no input was found on which the source is defined"
        return Result(verdict=Verdict.UNKNOWN, reason=reason)

    def _vacuous(self, attempt: Attempt | None) -> Result:
        conditions = attempt.source.run.conditions if attempt else []
        calls = attempt.source.run.calls if attempt and attempt.relies_on_return else []
        may_exit = any(call.op.name == "func.call" for call in calls)
        if attempt and may_exit and self._options.engine != "smt":
            # What it does up to a call that exits must be kept all the same.
            self._proof_where_a_call_stops(attempt)
            self._settle(self._tester.test(_FIRST_TESTS, self._deadline.share(0.1, 1)))
        culprit = next((c for c in conditions if c.claim.is_constant), None)
        if culprit is None:
            self._tester.source_is_defined(self._deadline.share(0.1, 0.3))
            culprit = self._tester.exclusion.condition if self._tester.exclusion else None
        reason = "the source is undefined on every input" + " where its calls return" * may_exit
        if culprit is not None:
            op = culprit.op
            reason += f"; on one, {culprit.failure} ('{op.name}', line {op.position.line})"
        return Result(verdict=Verdict.VACUOUS, reason=reason)
