"""Tries the condition that allows the most first; each counterexample rules out many others."""

from collections.abc import Iterator, Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from mlir_prove.checker.results import Verdict
from mlir_prove.checker.rules.expressions import Expression, apply, number
from mlir_prove.checker.rules.scope import Scope
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.checker.specs.suggest.candidates import Candidate, candidates, lengths_of
from mlir_prove.checker.specs.suggest.flags import suggest_flags
from mlir_prove.checker.specs.suggest.points import Points, point_of
from mlir_prove.checker.specs.suggest.sampling import sample
from mlir_prove.checker.specs.suggest.subjects import Subject, subject_of
from mlir_prove.checker.specs.suggest.suggestion import Suggestion
from mlir_prove.checker.specs.suggest.vocabulary import vocabulary_of
from mlir_prove.semantics.budget import Budget

# For each of the three stages of the search.
_MOST_ROUNDS = 40
_MOST_PAIRED = 1500
_SAMPLED_RANKS = 2
_FAIR_SHARE = 0.4

Truths = NDArray[np.bool_]


def suggest(spec: Spec, seconds: float) -> Iterator[Suggestion]:
    """Flags, then a precondition, under which the ordinary check proves what it now refutes."""
    subject, budget = subject_of(spec), Budget(seconds)
    flags = suggest_flags(subject, budget.share(0.5))
    if flags:
        yield flags
    search = _Search(subject, budget)
    if condition := search.broad() if flags else search.run():
        yield condition


@frozen(eq=False)
class _Sample:
    """A point is `roomy` if none of its extents is below 2 that could be more."""

    case: int
    points: Points
    roomy: Truths


class _Search:
    def __init__(self, subject: Subject, budget: Budget) -> None:
        self._subject, self._budget = subject, budget
        self._scopes = scopes = [rewrite.scope for rewrite in subject.rewrites]
        cases = {scope.rank: case for case, scope in reversed(list(enumerate(scopes)))}
        self._vocabulary = vocabulary_of(subject.rewrites, subject.has_one_rank)
        self._candidates = candidates(self._vocabulary, [scopes[case] for case in cases.values()])
        self._spelt: dict[int, list[Expression]] = {}
        sampled = [cases[rank] for rank in sorted(cases.keys() - {0})[:_SAMPLED_RANKS] or [0]]
        if self._vocabulary.integers and len(cases) == 1:
            # Ranges differ from type to type.
            sampled = sorted({*sampled, len(scopes) - 1})
        self._samples = list(map(self._sample, sampled))
        # What each candidate says of each sample, and of each counterexample so far.
        self._allows = np.hstack([self._truths(s.case, s.points) for s in self._samples])
        self._admits = np.zeros((len(self._candidates), 0), np.bool_)

    def _sample(self, case: int) -> _Sample:
        scope, options = self._scopes[case], self._subject.spec.directives.options
        extents = _entries(self._vocabulary.extents, scope)
        found = sample(self._subject.rewrites[case], extents, self._vocabulary, options)
        points = Points(scope, found)
        roomy = np.ones(len(found), np.bool_)
        for large in [points.column(extent) >= 2 for extent in extents]:
            roomy &= large | ~large.any()
        return _Sample(case, points, roomy)

    def _truths(self, case: int, points: Points) -> Truths:
        if case not in self._spelt:
            self._spelt[case] = [points.scope.condition(c.condition) for c in self._candidates]
        truths = [points.holds(condition) for condition in self._spelt[case]]
        return np.array(truths, np.bool_).reshape(len(truths), len(points.points))

    def run(self) -> Suggestion | None:
        """A condition that only tiny extents meet, such as an empty slice, is the last resort."""
        roomy = self._allows[:, np.hstack([sample.roomy for sample in self._samples])]
        everywhere, in_room = self._allows.sum(1), roomy.sum(1)
        singles = np.arange(len(self._candidates))[:, None]
        return (
            self._best_of(singles, in_room)
            or self._best_of(*self._pairs(roomy))
            or self._best_of(singles, everywhere * (in_room == 0))
        )

    def broad(self) -> Suggestion | None:
        """Beside flags, a condition is worth showing only if it allows a fair share of inputs."""
        scores = self._allows.sum(1)
        scores *= scores >= _FAIR_SHARE * self._allows.shape[1]
        return self._best_of(np.arange(len(self._candidates))[:, None], scores)

    def _pairs(self, allows: Truths) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        useful = np.flatnonzero(allows.any(1) & ~self._admits.all(1))[:_MOST_PAIRED]
        weights = allows[useful].astype(np.float32)
        first, second = np.triu_indices(len(useful), 1)
        scores = (weights @ weights.T)[first, second].astype(np.intp)
        return np.stack([useful[first], useful[second]], 1), scores

    def _best_of(self, choices: NDArray[np.intp], scores: NDArray[np.intp]) -> Suggestion | None:
        """Each row of `choices` numbers candidates that are to hold together."""
        lengths = np.array([candidate.condition.length for candidate in self._candidates])
        choices, scores = choices[scores > 0], scores[scores > 0]
        choices, seen = choices[np.lexsort((lengths[choices].sum(1), -scores))], 0
        for _ in range(_MOST_ROUNDS):
            for admits in self._admits.T[seen:]:
                choices = choices[~admits[choices].all(1)]
            seen = self._admits.shape[1]
            if not len(choices) or self._budget.is_spent():
                break
            if found := self._attempt(choices[0].tolist()):
                return found
            choices = choices[1:]
        return None

    def _attempt(self, chosen: list[int]) -> Suggestion | None:
        subject, picks = self._subject, [self._candidates[index] for index in chosen]
        conditions = [pick.condition for pick in picks]
        applies = set()
        for case, scope in enumerate(self._scopes):
            result = subject.check(case, conditions)
            if result.counterexample is not None:
                truths = self._truths(case, Points(scope, [point_of(result.counterexample, scope)]))
                self._admits = np.hstack([self._admits, truths])
            if result.verdict is Verdict.PROVED:
                applies.add(case)
            elif result.verdict is not Verdict.VACUOUS:
                return None
        # At rank 0, even an absurd condition on the axes holds.
        if applies.isdisjoint(sample.case for sample in self._samples):
            return None
        amended = subject.amended(conditions)
        result = amended.check()
        if not amended.is_proved_by(result):
            return None
        example, is_roomy = self._example(picks)
        return Suggestion(
            condition=" and ".join(map(str, conditions)),
            meaning=" and ".join(dict.fromkeys(p.meaning or str(p.condition) for p in picks)),
            advice=subject.advice,
            lines=tuple(subject.lines(conditions)),
            result=result,
            example=example,
            needs_tiny_extents=not is_roomy,
        )

    def _example(self, picks: list[Candidate]) -> tuple[str | None, bool]:
        """Small inputs that meet the conditions, once a check shows the source defined on them."""
        conditions, allowed = [pick.condition for pick in picks], []
        for taken in self._samples:
            points = taken.points
            truths = [points.holds(points.scope.condition(c)) for c in conditions]
            for index in np.flatnonzero(np.all(truths, 0)).tolist():
                cost = sum(abs(v) + 10 * (v < 0) for v in points.points[index].values())
                allowed.append((not taken.roomy[index], taken.case, cost, index, taken))
        is_tight, case, _, index, best = min(allowed, key=lambda entry: entry[:4])
        equations, scope = [], best.points.scope
        for quantity in self._vocabulary.quantities:
            entries = _entries([quantity], scope)
            if entries and quantity.operator not in ("item", "list"):
                found = [number(int(best.points.column(entry)[index])) for entry in entries]
                is_list = lengths_of(quantity, [scope]) != (None,)
                equations.append(
                    apply("==", quantity, apply("list", *found) if is_list else found[0])
                )
        applies = self._subject.check(case, [*conditions, *equations]).verdict is Verdict.PROVED
        return ", ".join(map(str, equations)) if applies else None, not is_tight


def _entries(quantities: Sequence[Expression], scope: Scope) -> list[Expression]:
    """A quantity such as the size of a third axis has none at a lower rank."""
    spelt = scope.scalars(apply("list", *[q for q in quantities if lengths_of(q, [scope])]))
    assert isinstance(spelt, list)
    return spelt
