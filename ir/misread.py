"""Affine expressions to which MLIR may give another value than the text has."""

from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, operations
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.settled import is_settled
from mlir_prove.ir.shapes import evaluate, linear_terms, strides_and_offset
from mlir_prove.ir.types import MemRefType


def may_wrap_constants(expr: AffineExpr) -> bool:
    """The parser merges constants in 64 bits."""

    def weight(part: AffineExpr) -> int:
        if not isinstance(part, Binary):
            return max(abs(part.value), 1) if isinstance(part, Constant) else 1
        lhs, rhs = weight(part.lhs), weight(part.rhs)
        return {"+": lhs + rhs, "*": lhs * rhs}.get(part.operator, max(lhs, rhs))

    return not is_settled(expr) and weight(expr) >= 2**63


def sure_strides(type: MemRefType) -> StridedLayout | None:
    """Its strides and offset, unless MLIR may give it others."""
    strided, map = strides_and_offset(type), type.layout
    if strided and isinstance(map, AffineMap) and len(map.results) == 1:
        return None if _may_have_other_strides(map) else strided
    return strided


def _may_have_other_strides(layout: AffineMap) -> bool:
    """MLIR simplifies a linear layout in 64 bits. A stride whose symbols cancel is then static."""
    expr, rank = layout.results[0], layout.dims
    if may_wrap_constants(expr) or any(
        node.operator not in ("+", "*") and _variables(node) for node in operations(expr)
    ):
        return True
    first, second = [linear_terms(expr, rank, at) or () for at in _scattered(2, layout.symbols)]
    varies = [((a or 0) - (b or 0)) % 2**64 != 0 for a, b in zip(first, second, strict=False)]
    terms = linear_terms(expr, rank) or ()
    wraps = any(abs(term or 0) >= 2**63 for term in terms)
    return wraps or varies != [term is None for term in terms]


@lru_cache(maxsize=2**12)
def may_be_one_loop(expr: AffineExpr, loops: int) -> bool:
    """The parser simplifies some sums that we do not, so this goes by values."""
    points = _scattered(8, loops)
    values = [evaluate(expr, point) for point in points]
    return any(values == [point[loop] for point in points] for loop in range(loops))


def _scattered(count: int, rank: int) -> list[list[int]]:
    return [[crc32(b"%d %d" % (seed, axis)) for axis in range(rank)] for seed in range(count)]


def is_taken_for_remainder(expr: AffineExpr) -> bool:
    """Release 22 reads `e + ((e floordiv q) * q - 1)` as `e mod q`. `True` in doubt.

    It swaps, nests and cancels terms first. So this asks only whether a sum has the three parts.
    """
    sums = [node for node in operations(expr) if node.operator == "+"]
    if is_settled(expr) and all(map(_is_flat, sums)):
        return False
    return any(
        any(map(_may_give_minus_one, rest)) and _shares_a_variable(quotient.lhs, rest)
        for node in sums
        for quotient, rest in _added_quotients(node, (), is_negated=False)
    )


def may_flatten_to_remainder(expr: AffineExpr) -> bool:
    """Flattening writes `mod` with `floordiv`, and leaves a sum nested if its factor comes to 1."""
    return any(
        node.operator != "+"
        and all(isinstance(side, Binary) and _variables(side) for side in (node.lhs, node.rhs))
        and {"floordiv", "mod"} & {inner.operator for inner in operations(node)[:-1]}
        for node in operations(expr)
    )


def _is_flat(node: Binary) -> bool:
    """Whether this step of a sum adds one term, and to no number."""
    before = node.lhs.rhs if isinstance(node.lhs, Binary) and node.lhs.operator == "+" else node.lhs
    adds_a_sum = isinstance(node.rhs, Binary) and node.rhs.operator == "+"
    return not adds_a_sum and bool(_variables(before))


def _added_quotients(
    expr: AffineExpr, rest: tuple[AffineExpr, ...], is_negated: bool | None
) -> Iterator[tuple[Binary, tuple[AffineExpr, ...]]]:
    """Each `floordiv` that is not surely subtracted, with all that is added to it."""
    if not isinstance(expr, Binary):
        return
    if expr.operator == "floordiv" and not is_negated:
        yield expr, rest
    for own, other in ((expr.lhs, expr.rhs), (expr.rhs, expr.lhs)):
        if expr.operator == "+":
            yield from _added_quotients(own, (*rest, other), is_negated)
        elif is_negated is None or (expr.operator == "*" and isinstance(other, Binary)):
            yield from _added_quotients(own, rest, None)
        else:
            flips = expr.operator == "*" and isinstance(other, Constant) and other.value < 0
            yield from _added_quotients(own, rest, is_negated != flips)


def _may_give_minus_one(expr: AffineExpr) -> bool:
    """A negative number does not, if it only scales what can never become a number."""
    if not isinstance(expr, Binary):
        return isinstance(expr, Constant) and expr.value < 0
    for own, other in ((expr.lhs, expr.rhs), (expr.rhs, expr.lhs)) if expr.operator == "*" else ():
        if isinstance(other, Constant) and _variables(own) and is_settled(own):
            return _may_give_minus_one(own)
    return _may_give_minus_one(expr.lhs) or _may_give_minus_one(expr.rhs)


def _shares_a_variable(dividend: AffineExpr, rest: tuple[AffineExpr, ...]) -> bool:
    """A dividend of numbers alone may have had one until they were put in."""
    own = _variables(dividend)
    return not own or any(not own.isdisjoint(_variables(term)) for term in rest)


def _variables(expr: AffineExpr) -> set[AffineExpr]:
    if isinstance(expr, Binary):
        return _variables(expr.lhs) | _variables(expr.rhs)
    return set() if isinstance(expr, Constant) else {expr}
