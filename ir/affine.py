"""Affine expressions, maps and sets, as written: reading them drops only `+ 0` and `* 1`."""

from typing import Literal

from attrs import frozen

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.shown import Shown

Operator = Literal["+", "*", "mod", "floordiv", "ceildiv"]


@frozen(repr=False)
class Dim(Shown):
    position: int


@frozen(repr=False)
class Symbol(Shown):
    position: int


@frozen(repr=False)
class Constant(Shown):
    value: int


@frozen(repr=False, cache_hash=True)
class Binary(Shown):
    """As in MLIR, `a - b` is `a + b * -1`."""

    operator: Operator
    lhs: "AffineExpr"
    rhs: "AffineExpr"


AffineExpr = Dim | Symbol | Constant | Binary


def operations(expr: AffineExpr) -> list[Binary]:
    """Operands first."""
    if not isinstance(expr, Binary):
        return []
    return [*operations(expr.lhs), *operations(expr.rhs), expr]


@frozen(repr=False)
class AffineMap(Attribute):
    dims: int
    symbols: int
    results: tuple[AffineExpr, ...]

    @staticmethod
    def identity(rank: int) -> "AffineMap":
        return AffineMap(rank, 0, tuple(map(Dim, range(rank))))

    def used_operands(self) -> set[int]:
        """The positions, dimensions before symbols, of those that a result mentions."""
        found, pending = set(), list(self.results)
        while pending:
            match pending.pop():
                case Dim(position):
                    found.add(position)
                case Symbol(position):
                    found.add(self.dims + position)
                case Binary(_, lhs, rhs):
                    pending += [lhs, rhs]
        return found


@frozen(repr=False)
class Constraint(Shown):
    """`expr == 0` or `expr >= 0`."""

    expr: AffineExpr
    is_equality: bool


@frozen(repr=False)
class IntegerSet(Attribute):
    dims: int
    symbols: int
    constraints: tuple[Constraint, ...]
