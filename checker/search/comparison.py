"""One observation on concrete outcomes, and which of its differences rounding cannot explain."""

import numpy as np

from mlir_prove.checker.observations import Observation
from mlir_prove.checker.outcome import Outcome
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.kernels.operations import same
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.terms.node import FALSE, INT, TRUE
from mlir_prove.semantics.values import Tensor

# A difference within this many times the spread of the variations may be rounding alone.
_TOLERANCE = 4


def arrays_of(outcome: Outcome, tensor: Tensor) -> tuple[Array, Array]:
    """The elements of a concrete tensor, and where they are poison."""
    run = outcome.run
    assert isinstance(run, ConcreteRun)
    return run.whole(tensor.element.term, tensor), run.whole(tensor.element.poison, tensor)


class Comparison:
    def __init__(self, observation: Observation, source: Outcome, target: Outcome) -> None:
        self.observation, self.where = observation, None
        self.has_poison = self.says_something = self._shapes_differ = False
        decided, expected, actual = source.run.decided, observation.expected, observation.actual
        if decided(observation.shape_claim) is FALSE:
            self._shapes_differ = True
        elif decided(observation.element_context) is TRUE:
            (self._old, old_poison), (self._new, self._poison) = (
                arrays_of(source, expected),
                arrays_of(target, actual),
            )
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

    def keep_lasting(self, other: "Comparison | None", is_the_only: bool) -> None:
        """Keeps only the differences that `other`, a variation, shows too and cannot explain."""
        if not self.differs:
            return
        self._shapes_differ &= other is not None and other._shapes_differ
        if self.where is None:
            return
        if other is None or other.where is None or other.where.shape != self.where.shape:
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
