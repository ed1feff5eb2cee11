"""One observation on concrete outcomes, and which of its differences rounding cannot explain."""

import numpy as np

from mlir_prove.checker.observations import Observation
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.search.probes import probed, spots_in
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.kernels.operations import same
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.terms.node import FALSE, INT, TRUE
from mlir_prove.semantics.values import Tensor

# A difference within this many times the spread of the variations may be rounding alone.
_TOLERANCE = 4
_CONFIRMED_SPOTS = 4


def run_of(outcome: Outcome | None) -> ConcreteRun:
    assert outcome is not None and isinstance(outcome.run, ConcreteRun)
    return outcome.run


def arrays_of(outcome: Outcome, tensor: Tensor) -> tuple[Array, Array]:
    """The elements of a concrete tensor, and where they are poison."""
    run = run_of(outcome)
    return run.whole(tensor.element.term, tensor), run.whole(tensor.element.poison, tensor)


class Comparison:
    """Of tensors that a run has left as terms, only the elements at `spots` are compared."""

    def __init__(
        self, observation: Observation, source: Outcome, target: Outcome, spots: Array | None = None
    ) -> None:
        self.observation, self.where = observation, None
        self.spots: Array | None = None
        self.has_poison = self.says_something = self._shapes_differ = False
        decided, expected, actual = source.run.decided, observation.expected, observation.actual
        if decided(observation.shape_claim) is FALSE:
            self._shapes_differ = True
        elif decided(observation.element_context) is TRUE:
            sides = [(source, expected), (target, actual)]
            if spots is None and any(run_of(side).is_deferred(tensor) for side, tensor in sides):
                spots = spots_in(expected)
            if spots is not None and expected.rank == spots.shape[1]:
                self.spots = spots
                sides = [(side, probed(run_of(side), tensor, spots)) for side, tensor in sides]
            (self._old, old_poison), (self._new, self._poison) = [arrays_of(*s) for s in sides]
            self._is_float = expected.element.term.sort != INT
            with np.errstate(all="ignore"):
                self.where = np.asarray(
                    ~old_poison & (self._poison | ~self._same(self._old, self._new))
                )
                self.has_poison = bool(old_poison.any())
                self.says_something = bool((~old_poison & (self._old == self._old)).any())

    def _same(self, a: Array, b: Array) -> Array:
        return same(a, b) if self._is_float else np.asarray(a == b)

    @property
    def differs(self) -> bool:
        return self._shapes_differ or (self.where is not None and bool(self.where.any()))

    def keep_few_spots(self) -> None:
        """Each variation costs as much again for each of them."""
        if self.spots is not None and self.where is not None:
            kept = np.flatnonzero(self.where)[:_CONFIRMED_SPOTS]
            self.spots, self.where = self.spots[kept], self.where[kept]
            self._old, self._new, self._poison = (
                self._old[kept],
                self._new[kept],
                self._poison[kept],
            )

    def keep_lasting(self, other: "Comparison | None", is_the_only: bool) -> None:
        """Keeps only the differences that `other`, a variation, shows too and cannot explain."""
        if not self.differs:
            return
        self._shapes_differ &= other is not None and other._shapes_differ
        if self.where is None:
            return
        is_alike = other is not None and other.spots is self.spots
        if (
            other is None
            or other.where is None
            or other.where.shape != self.where.shape
            or not is_alike
        ):
            self.where = np.zeros_like(self.where)
            return
        with np.errstate(all="ignore"):
            moved = ~(self._same(self._old, other._old) & self._same(self._new, other._new))
            spread = _gap(self._old, other._old) + _gap(self._new, other._new)
            if is_the_only and self._is_float:
                # One variation may leave an element in place by chance.
                spread = np.maximum(spread, np.median(np.nan_to_num(spread)))
                moved |= spread > 0
            is_far = _gap(self._old, self._new) > _TOLERANCE * spread
            lasts = ~moved | is_far
            if self._is_float:
                # No tolerance spans a number, an infinity and a NaN.
                old, new = _class(self._old), _class(self._new)
                is_steady = (old == _class(other._old)) & (new == _class(other._new))
                lasts = np.where(old == new, lasts, is_steady)
        self.where = self.where & other.where & (self._poison | lasts)


def _class(numbers: Array) -> Array:
    return np.where(np.isnan(numbers), 2, np.isinf(numbers) * np.where(numbers > 0, 1, -1))


def _gap(a: Array, b: Array) -> Array:
    return np.where(a == b, 0, np.abs(a.astype(np.float64) - b.astype(np.float64)))
