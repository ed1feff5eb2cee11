"""Affine expressions to which MLIR's parser gives another value than the text has."""

from collections.abc import Callable, Iterator
from itertools import product
from zlib import crc32

from mlir_prove.ir.affine import AffineExpr, Binary, Constant, Operator, operations
from mlir_prove.ir.settled import is_settled

_POINTS = 48
_OPERATORS: dict[Operator, Callable[[int, int], int]] = {
    "+": int.__add__,
    "*": int.__mul__,
    "mod": int.__mod__,
    "floordiv": int.__floordiv__,
    "ceildiv": lambda lhs, rhs: -(-lhs // rhs),
}


def may_wrap_constants(expr: AffineExpr) -> bool:
    """The parser merges constants in 64 bits."""

    def weight(part: AffineExpr) -> int:
        if not isinstance(part, Binary):
            return max(abs(part.value), 1) if isinstance(part, Constant) else 1
        lhs, rhs = weight(part.lhs), weight(part.rhs)
        return {"+": lhs + rhs, "*": lhs * rhs}.get(part.operator, max(lhs, rhs))

    return not is_settled(expr) and weight(expr) >= 2**63


def is_taken_for_remainder(expr: AffineExpr) -> bool:
    """Release 22 reads `e + ((e floordiv q) * q - 1)` as `e mod q`. `True` in doubt."""
    points = [point for point in range(_POINTS) if value_at(expr, point) is not None]
    if not points:
        return {"+", "floordiv"} <= {node.operator for node in operations(expr)}
    # Whatever the parser makes of the term first, its values stay one short of a multiple.
    return any(
        all(_is_one_short(term, scale, node.rhs, point) for point in points)
        for term, scale in _added_sums(expr, frozenset(), points[0])
        for node in operations(term)
        if node.operator == "floordiv"
    )


def _added_sums(
    expr: AffineExpr, scales: frozenset[int], point: int
) -> Iterator[tuple[AffineExpr, int]]:
    """What the parser may add as a sum of its own, and what it divides that by before."""
    if not isinstance(expr, Binary):
        return
    if expr.operator == "+":
        yield from product((expr.lhs, expr.rhs), scales)
        if isinstance(expr.rhs, Binary) and (expr.rhs.operator == "+" or not is_settled(expr.rhs)):
            yield expr.rhs, 1
    if expr.operator == "floordiv" and not is_settled(expr):
        divisor = value_at(expr.rhs, point) or 1
        scales |= {n * divisor for n in (1, *scales) if 1 < n * divisor < 2**63}
    yield from _added_sums(expr.lhs, scales, point)
    yield from _added_sums(expr.rhs, scales, point)


def _is_one_short(term: AffineExpr, scale: int, divisor: AffineExpr, point: int) -> bool:
    value, multiple = value_at(term, point), value_at(divisor, point)
    return value is None or not multiple or (value // scale + 1) % multiple == 0


def value_at(expr: AffineExpr, point: int) -> int | None:
    """At a point with scattered coordinates. The parser's laws hold only of positive divisors."""
    if isinstance(expr, Constant):
        return expr.value
    if not isinstance(expr, Binary):
        scattered = crc32(f"{point} {expr!r}".encode())
        # Some divisors are positive only at small or negative coordinates.
        return (scattered, scattered - 2**31, scattered % 17 - 8)[point % 3]
    lhs, rhs = value_at(expr.lhs, point), value_at(expr.rhs, point)
    if lhs is None or rhs is None or (rhs <= 0 and expr.operator not in ("+", "*")):
        return None
    return _OPERATORS[expr.operator](lhs, rhs)
