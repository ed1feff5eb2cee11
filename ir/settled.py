"""Whether MLIR's parser leaves an affine expression as it is written.

It may reorder the terms of a sum, whose additions wrap, and merge a chain of constant factors. Any
other simplification can make compiled code divide or multiply what the text lacks.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from zlib import crc32

from mlir_prove.ir.affine import AffineExpr, Binary, Constant, Operator, operations

_NUMBER = "number"
_POINTS = 16
_OPERATORS: dict[Operator, Callable[[int, int], int]] = {
    "+": int.__add__,
    "*": int.__mul__,
    "mod": int.__mod__,
    "floordiv": int.__floordiv__,
    "ceildiv": lambda lhs, rhs: -(-lhs // rhs),
}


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


@lru_cache(maxsize=2**12)
def is_settled(expr: AffineExpr) -> bool:
    """`False` in doubt."""
    return _form(expr) is not None


def may_wrap_constants(expr: AffineExpr) -> bool:
    """The parser merges constants in 64 bits."""

    def weight(part: AffineExpr) -> int:
        if not isinstance(part, Binary):
            return max(abs(part.value), 1) if isinstance(part, Constant) else 1
        lhs, rhs = weight(part.lhs), weight(part.rhs)
        return {"+": lhs + rhs, "*": lhs * rhs}.get(part.operator, max(lhs, rhs))

    return not is_settled(expr) and weight(expr) >= 2**63


@lru_cache(maxsize=2**12)
def is_taken_for_remainder(expr: AffineExpr) -> bool:
    """Release 22 reads `e + ((e floordiv q) * q - 1)` as `e mod q`. `True` in doubt."""
    # Whatever the parser makes of the term first, its values stay one short of a multiple.
    return any(
        all(_is_one_short(term, scale, node.rhs, point) for point in range(_POINTS))
        for term, scale in _added_sums(expr, frozenset())
        for node in operations(term)
        if node.operator == "floordiv"
    )


def _added_sums(expr: AffineExpr, scales: frozenset[int]) -> Iterator[tuple[AffineExpr, int]]:
    """What the parser may add as a sum of its own, and what it divides that by before."""
    if not isinstance(expr, Binary):
        return
    if expr.operator == "+":
        yield from product((expr.lhs, expr.rhs), scales)
        if isinstance(expr.rhs, Binary) and (expr.rhs.operator == "+" or not is_settled(expr.rhs)):
            yield expr.rhs, 1
    if expr.operator == "floordiv" and not is_settled(expr) and (divisor := _value(expr.rhs, 0)):
        scales |= {n * divisor for n in (1, *scales) if 1 < n * divisor < 2**63}
    yield from _added_sums(expr.lhs, scales)
    yield from _added_sums(expr.rhs, scales)


def _is_one_short(term: AffineExpr, scale: int, divisor: AffineExpr, point: int) -> bool:
    multiple = _value(divisor, point)
    return not multiple or (_value(term, point) // scale + 1) % multiple == 0


def _value(expr: AffineExpr, point: int) -> int:
    """At a point with scattered coordinates. A division by 0 gives 0."""
    if isinstance(expr, Constant):
        return expr.value
    if not isinstance(expr, Binary):
        return crc32(f"{point} {expr!r}".encode())
    lhs, rhs = _value(expr.lhs, point), _value(expr.rhs, point)
    return _OPERATORS[expr.operator](lhs, rhs) if rhs or expr.operator == "+" else 0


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
    return _Form(expr.operator, operands)


def _scaled(form: _Form, number: int) -> _Form | None:
    factor = form.factor * number
    is_kept = abs(factor) < 2**63 and (form.is_number or factor not in (0, 1))
    return form._replace(factor=factor) if is_kept else None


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
