"""Affine expressions, maps and sets from the grammar's trees."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from lark import Token

from mlir_prove.ir.affine import (
    AffineExpr,
    AffineMap,
    Binary,
    Constant,
    Constraint,
    Dim,
    IntegerSet,
    Operator,
    Symbol,
)
from mlir_prove.ir.limits import MAX_AFFINE_DEPTH
from mlir_prove.ir.syntax.literals import BadLiteral, integer_value

Variable = Dim | Symbol
# An expression and its depth.
Nested = tuple[AffineExpr, int]


class AppliedMap(NamedTuple):
    """A map written over values. `groups` has each bound's `min` or `max` and its result count."""

    map: AffineMap
    operands: tuple[str, ...]
    groups: tuple[tuple[str, int], ...] = ()


class AffineBuilder:
    """Rules are built from left to right, so variables are declared before they are met."""

    def __init__(self) -> None:
        self._variables: dict[str, Variable] = {}
        self._dimension_values: dict[str, Variable] = {}
        self._symbol_values: dict[str, Variable] = {}

    def listed(self, *items: object) -> tuple[object, ...]:
        return items

    def variables(self, dims: Sequence[str], symbols: Sequence[str] = ()) -> tuple[int, int]:
        self._variables = {name: Dim(position) for position, name in enumerate(dims)}
        self._variables |= {name: Symbol(position) for position, name in enumerate(symbols)}
        if len(self._variables) != len(dims) + len(symbols):
            raise BadLiteral("a dimension or symbol is declared twice")
        return len(dims), len(symbols)

    def affine_map(self, counts: tuple[int, int], *results: Nested) -> AffineMap:
        self._refuse_values()
        return AffineMap(*counts, tuple(expr for expr, _ in results))

    def integer_set(
        self, counts: tuple[int, int], constraints: tuple[Constraint, ...]
    ) -> IntegerSet:
        self._refuse_values()
        return IntegerSet(*counts, constraints)

    def constraints(self, *constraints: Constraint) -> tuple[Constraint, ...]:
        return constraints or (Constraint(Constant(0), is_equality=True),)

    def constraint(self, lhs: Nested, comparison: Token, rhs: Nested) -> Constraint:
        if comparison == "<=":
            lhs, rhs = rhs, lhs
        expr, _ = lhs if rhs[0] == Constant(0) else self.binary(lhs, "-", rhs)
        return Constraint(expr, is_equality=comparison == "==")

    def subscripts(self, *results: Nested) -> AppliedMap:
        dims, symbols = self._dimension_values, self._symbol_values
        exprs = tuple(expr for expr, _ in results)
        return AppliedMap(AffineMap(len(dims), len(symbols), exprs), (*dims, *symbols))

    def bound(self, first: Token | Nested, *rest: Nested) -> tuple[str, tuple[Nested, ...]]:
        self._variables = {}  # Each bound decides anew whether a value is a dimension.
        return (str(first), rest) if isinstance(first, Token) else ("", (first,))

    def bounds(self, *bounds: tuple[str, tuple[Nested, ...]]) -> AppliedMap:
        applied = self.subscripts(*(expr for _, group in bounds for expr in group))
        return applied._replace(groups=tuple((word, len(group)) for word, group in bounds))

    def binary(self, lhs: Nested, operator: str, rhs: Nested) -> Nested:
        if operator == "-":
            operator, rhs = "+", self.negation(operator, rhs)
        # Ops tell a bare dimension from a compound result, and MLIR reads `d0 + 0` as the first.
        neutral = Constant(int(operator != "+"))
        if rhs[0] == neutral and operator != "mod":
            return lhs
        if lhs[0] == neutral and operator in ("+", "*"):
            return rhs
        depth = max(lhs[1], rhs[1]) + 1
        if depth > MAX_AFFINE_DEPTH:
            raise BadLiteral(f"an affine expression is deeper than the limit of {MAX_AFFINE_DEPTH}")
        return Binary(cast(Operator, str(operator)), lhs[0], rhs[0]), depth

    def negation(self, _minus: str, operand: Nested) -> Nested:
        if isinstance(operand[0], Constant):
            return Constant(-operand[0].value), 0
        return self.binary(operand, "*", (Constant(-1), 0))

    def constant(self, number: Token) -> Nested:
        return Constant(integer_value(number, 64, "s")), 0

    def variable(self, name: Token) -> Nested:
        if name not in self._variables:
            raise BadLiteral(f"'{name}' is not a declared dimension or symbol")
        return self._variables[name], 0

    def dimension_value(self, token: Token) -> Nested:
        return self._value(str(token), self._dimension_values, Dim)

    def symbol_value(self, token: Token) -> Nested:
        return self._value(str(token), self._symbol_values, Symbol)

    def _value(self, name: str, known: dict[str, Variable], kind: type[Variable]) -> Nested:
        # After `%r#1`, MLIR takes `%r` for the same value here.
        for other in (*self._dimension_values, *self._symbol_values):
            if other.startswith(f"{name}#") and other != f"{name}#0":
                raise BadLiteral(f"MLIR would read {name} as {other} here")
        if (key := name.removesuffix("#0")) not in self._variables:
            self._variables[key] = known.setdefault(name, kind(len(known)))
        return self._variables[key], 0

    def _refuse_values(self) -> None:
        if self._dimension_values or self._symbol_values:
            raise BadLiteral("a value cannot appear inside an affine map or set")
