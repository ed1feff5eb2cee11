"""Whether MLIR's parser leaves an affine expression as it is written.

It may reorder the terms of a sum, whose additions wrap, and merge a chain of constant factors. Any
other simplification can make compiled code divide or multiply what the text lacks.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from mlir_prove.ir.affine import AffineExpr, Binary, Constant, Operator

_NUMBER = "number"


class _Form(NamedTuple):
    """`factor` times the result of `operator`, which is 1 for a number."""

    operator: str
    operands: "frozenset[_Form]" = frozenset()
    factor: int = 1

    @property
    def is_number(self) -> bool:
        return self.operator == _NUMBER

    @property
    def terms(self) -> "frozenset[_Form]":
        return self.operands if (self.operator, self.factor) == ("+", 1) else frozenset({self})

    @property
    def divisor(self) -> int:
        """A multiple of the largest one that MLIR knows."""
        inner = [operand.divisor for operand in self.operands]
        if self.operator == "*":
            return self.factor * inner[0] * inner[-1]
        return self.factor * (math.gcd(*inner) if self.operator in ("+", "mod") else 1)


def is_settled(expr: AffineExpr) -> bool:
    """`False` in doubt."""
    return _form(expr) is not None


@lru_cache(maxsize=2**14)
def _form(expr: AffineExpr) -> _Form | None:
    if isinstance(expr, Constant):
        return _Form(_NUMBER, factor=expr.value)
    if not isinstance(expr, Binary):
        return _Form(f"{type(expr).__name__} {expr.position}")
    if (lhs := _form(expr.lhs)) is None or (rhs := _form(expr.rhs)) is None:
        return None
    if expr.operator == "*" and (lhs.is_number or rhs.is_number):
        return _scaled(*((rhs, lhs.factor) if lhs.is_number else (lhs, rhs.factor)))
    if (lhs.is_number and rhs.is_number) or _is_simplified(expr.operator, lhs, rhs):
        return None
    operands = lhs.terms | rhs.terms if expr.operator == "+" else frozenset({lhs, rhs})
    return _in_range(_Form(expr.operator, operands))


def _scaled(form: _Form, number: int) -> _Form | None:
    factor = form.factor * number
    is_kept = abs(factor) < 2**63 and (form.is_number or factor not in (0, 1))
    return _in_range(form._replace(factor=factor)) if is_kept else None


def _in_range(form: _Form) -> _Form | None:
    """The divisor that MLIR knows wraps in 64 bits, and it then folds by a false one."""
    return form if abs(form.divisor) < 2**63 else None


def _is_simplified(operator: Operator, lhs: _Form, rhs: _Form) -> bool:
    if operator == "*":
        return (lhs.factor, rhs.factor) != (1, 1)
    if operator == "+":
        # A side that is a sum may also be merged as a whole.
        left, right = [{(t.operator, t.operands) for t in {s, *s.terms}} for s in (lhs, rhs)]
        is_zero = 0 in (lhs.factor, rhs.factor)
        return bool(left & right) or is_zero or any(map(_may_leave_remainder, (lhs, rhs)))
    if not rhs.is_number:
        return False
    if rhs.factor <= 1 or operator == lhs.operator == "mod":
        return True
    return any(part.divisor % rhs.factor == 0 for part in lhs.terms)


def _may_leave_remainder(term: _Form) -> bool:
    """Whether it may be the second term of `e - (e floordiv q) * q`."""
    if term.operator == "floordiv":
        return _Form(_NUMBER, factor=-term.factor) in term.operands
    is_product = term.operator == "*" and term.factor < 0
    return is_product and any(operand.operator == "floordiv" for operand in term.operands)
