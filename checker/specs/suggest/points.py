"""Concrete values for a spec's quantities, and the truth of conditions on them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mlir_prove.checker.counterexample import Counterexample
from mlir_prove.checker.rules.expressions import MEASURES, Expression, value
from mlir_prove.checker.rules.scope import Scope

# The values of a parameter or of one entry of a measure, keyed by its scalar expression.
Point = Mapping[Expression, int]
# Floats have NaN for poison and do not wrap. Being inexact only costs the search a round.
Column = NDArray[np.float64]

_OPERATORS: dict[str, Callable[..., Column]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
    "mod": lambda a, b: np.mod(a, np.where(b > 0, b, np.nan)),
    "and": np.minimum,
    "or": np.maximum,
    "==": lambda a, b: 1 - np.abs(np.sign(a - b)),
    "!=": lambda a, b: np.abs(np.sign(a - b)),
    "<": lambda a, b: np.maximum(np.sign(b - a), 0),
    "<=": lambda a, b: np.minimum(np.sign(b - a) + 1, 1),
    ">=": lambda a, b: np.minimum(np.sign(a - b) + 1, 1),
}


def measures(name: str, **fields: Sequence[object]) -> list[Expression]:
    """The keys for the entries of `fields`, which are named by measure, one after another."""
    return [
        Expression(measure, (value(name),), axis)
        for measure, entries in fields.items()
        for axis in range(len(entries))
    ]


def point_of(counterexample: Counterexample) -> Point:
    point: dict[Expression, int] = {}
    for given in counterexample.inputs:
        fields = {"size": given.value.shape}
        if given.view:
            fields |= {"stride": given.view.strides, "offset": (given.view.offset,)}
        entries = [entry for field in fields.values() for entry in field]
        point |= dict(zip(measures(given.name, **fields), entries, strict=True))
        if given.type == "index" and (cell := given.value.rows[0].cells[0]) != "poison":
            point[value(given.name)] = int(cell)
    return point


class Points:
    """Points of one scope."""

    def __init__(self, scope: Scope, points: Sequence[Point]) -> None:
        self.scope, self.points = scope, points
        self._columns: dict[Expression, Column] = {}

    def holds(self, scalar: Expression) -> NDArray[np.bool_]:
        return np.greater(self.column(scalar), 0)

    def column(self, scalar: Expression) -> Column:
        if scalar not in self._columns:
            self._columns[scalar] = self._evaluated(scalar)
        return self._columns[scalar]

    def _evaluated(self, scalar: Expression) -> Column:
        if scalar.operator in ("number", "truth"):
            return np.full(len(self.points), float(scalar.datum))
        if scalar.operator in ("value", *MEASURES):
            return np.array([point.get(scalar, np.nan) for point in self.points], np.float64)
        return _OPERATORS[scalar.operator](*map(self.column, scalar.operands))
