"""Concrete values for a spec's quantities, and the truth of conditions on them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mlir_prove.checker.counterexample import Counterexample
from mlir_prove.checker.rules.expressions import MEASURES, Expression, value
from mlir_prove.checker.rules.scope import Scope, bits_of, is_integer, limit_of
from mlir_prove.ir.types import Type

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
    ">": lambda a, b: np.maximum(np.sign(a - b), 0),
    ">=": lambda a, b: np.minimum(np.sign(a - b) + 1, 1),
}


_TRUTHS = {"false": "0", "true": "1"}


def as_read(bits: int, type: Type) -> int:
    """The number that a condition takes such a value for."""
    lowest = limit_of(type, "lowest")
    return (bits - lowest) % (1 << bits_of(type)) + lowest


def measures(name: str, **fields: Sequence[object]) -> list[Expression]:
    """The keys for the entries of `fields`, which are named by measure, one after another."""
    return [
        Expression(measure, (value(name),), axis)
        for measure, entries in fields.items()
        for axis in range(len(entries))
    ]


def point_of(counterexample: Counterexample, scope: Scope) -> Point:
    point: dict[Expression, int] = {}
    for given in counterexample.inputs:
        fields = {"size": given.value.shape}
        if given.view:
            fields |= {"stride": given.view.strides, "offset": (given.view.offset,)}
        entries = [entry for field in fields.values() for entry in field]
        point |= dict(zip(measures(given.name, **fields), entries, strict=True))
        type = scope.parameters.get(given.name)
        if type and is_integer(type) and (cell := given.value.rows[0].cells[0]) != "poison":
            point[value(given.name)] = as_read(int(_TRUTHS.get(cell, cell)), type)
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
        if scalar.operator in ("value", "unsigned", "power_of_two", *MEASURES):
            found = [self._exact(scalar, point) for point in self.points]
            return np.array([np.nan if n is None else n for n in found], np.float64)
        return _OPERATORS[scalar.operator](*map(self.column, scalar.operands))

    def _exact(self, scalar: Expression, point: Point) -> int | None:
        if scalar.operator not in ("unsigned", "power_of_two"):
            return point.get(scalar)
        (operand,) = scalar.operands
        if (n := self._exact(operand, point)) is None:
            return None
        if scalar.operator == "power_of_two":
            return n > 0 and n.bit_count() == 1
        return n % (1 << bits_of(self.scope.parameters[str(operand.datum)]))
