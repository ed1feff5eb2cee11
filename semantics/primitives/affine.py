"""The values of affine expressions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim, Symbol
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, integer, variable
from mlir_prove.semantics.terms.polynomials import split, total
from mlir_prove.semantics.values import Index, index_width, largest_extent

_OPERATORS: dict[str, Callable[[Term, Term], Term]] = {
    "+": Term.__add__,
    "*": Term.__mul__,
    "mod": integers.modulo,
    "floordiv": integers.floor_divide,
    "ceildiv": integers.ceil_divide,
}


def exact_value(expr: AffineExpr, dims: Index) -> Term:
    """For the maps of linalg and vector ops, which take only loop indices."""
    if isinstance(expr, Dim):
        return dims[expr.position]
    if isinstance(expr, Constant):
        return integer(expr.value)
    assert not isinstance(expr, Symbol)
    lhs, rhs = exact_value(expr.lhs, dims), exact_value(expr.rhs, dims)
    if expr.operator not in ("+", "*") and rhs.lo <= 0:
        raise Unsupported("an indexing map whose divisor may not be positive")
    return _OPERATORS[expr.operator](lhs, rhs)


def require_exact(run: RunState, expr: AffineExpr, dims: Index) -> None:
    """Compiled code wraps, which changes `exact_value` only if it divides what has wrapped."""
    if isinstance(expr, Binary):
        require_exact(run, expr.lhs, dims)
        require_exact(run, expr.rhs, dims)
        if expr.operator not in ("+", "*"):
            dividend = run.assume_moderate(exact_value(expr.lhs, dims))
            fits = [
                integers.fits(t, index_width()) for t in (dividend, exact_value(expr.rhs, dims))
            ]
            run.maybe_undefined_unless(all_of(fits), "an indexing map overflows")


def refuse_hidden_loops(map: AffineMap) -> None:
    """If MLIR's parser simplifies a result to one loop, that loop takes its extent from there."""
    dims = [variable(f"d{axis}", integer(largest_extent())) for axis in range(map.dims)]
    if any(isinstance(r, Binary) and exact_value(r, dims) in dims for r in map.results):
        raise Unsupported("an indexing map with a compound result that is just one loop")


def checked_value(run: RunState, expr: AffineExpr, dims: Index, symbols: Index) -> Term:
    """A divisor that is not positive is a soft fault, and so is overflow."""
    return _checked(run, expr, dims, symbols).value


class _Part(NamedTuple):
    """`numbers` are the constants among its terms, or its factors, which MLIR's parser may move."""

    value: Term
    operator: str = ""
    numbers: tuple[int, ...] = ()
    is_number: bool = False

    def numbers_for(self, operator: str) -> tuple[int, ...]:
        if self.is_number:
            return (self.value.value,)
        return self.numbers if operator == self.operator else ()


def _checked(run: RunState, expr: AffineExpr, dims: Index, symbols: Index) -> _Part:
    if isinstance(expr, Dim | Symbol):
        return _Part((dims if isinstance(expr, Dim) else symbols)[expr.position])
    if isinstance(expr, Constant):
        return _Part(integer(expr.value), is_number=True)
    lhs, rhs = [_checked(run, side, dims, symbols) for side in (expr.lhs, expr.rhs)]
    numbers = lhs.numbers_for(expr.operator) + rhs.numbers_for(expr.operator)
    if run.side == "target" and not (lhs.is_number or rhs.is_number):
        for regrouped in _without_numbers(expr.operator, lhs.value, rhs.value, numbers):
            forbid_overflow(run, regrouped)
    value = _applied(run, expr, lhs.value, rhs.value)
    return _Part(value, expr.operator, numbers, value.is_constant)


def _without_numbers(operator: str, lhs: Term, rhs: Term, numbers: Sequence[int]) -> list[Term]:
    """The extremes of what compiled code computes first, once constants have moved outwards."""
    if operator == "*":
        return [-(lhs * rhs)] if any(number < 0 for number in numbers) else []
    parts = sum(n for n in numbers if n < 0), sum(n for n in numbers if n > 0)
    return [lhs + rhs - part for part in parts if part and operator == "+"]


def _applied(run: RunState, expr: Binary, lhs: Term, rhs: Term) -> Term:
    if expr.operator == "+":
        # Passes regroup a sum, whose huge terms would then no longer cancel.
        run.assume_moderate(lhs)
    if expr.operator in ("+", "*"):
        return without_overflow(run, _OPERATORS[expr.operator](lhs, rhs))
    run.soft_fault_unless(rhs > 0, "an affine divisor is not positive")
    if expr.operator == "ceildiv":
        # The lowering negates the dividend.
        run.soft_fault_unless(
            run.assume_moderate(lhs) > integers.signed_range(index_width())[0],
            "affine arithmetic overflows",
        )
    return _OPERATORS[expr.operator](run.assume_moderate(lhs), rhs)


def without_overflow(run: RunState, term: Term) -> Term:
    if run.side == "source":
        return run.assume_moderate(term)
    fits = integers.fits(term, index_width())
    if fits is not TRUE and run.modelling.lenient and _multiplies_unknowns(term):
        # Folding two slices multiplies their strides, which the source never did. The exact
        # product is the real one unless it overflows, and says nothing of its operands.
        run.narrow(Narrowing.AFFINE_PRODUCTS, TRUE)
        return term
    if run.knows(fits):
        return term
    run.soft_fault_unless(fits, "affine arithmetic overflows")
    return integers.wrap(term, index_width())


def forbid_overflow(run: RunState, term: Term) -> None:
    """Of a value that the target's compiled code may compute on the way. It never refutes."""
    fits = integers.fits(term, index_width())
    if fits is not TRUE and run.modelling.lenient and _multiplies_unknowns(term):
        run.narrow(Narrowing.AFFINE_PRODUCTS, TRUE)
    else:
        run.maybe_undefined_unless(fits, "regrouped affine arithmetic overflows")


def require_sum(run: RunState, terms: Index) -> None:
    """No order of adding `terms` may overflow. Two need only their sum to fit."""
    if run.side == "source":
        for term in terms:
            run.assume_moderate(term)
    elif len(terms) > 2:
        fits = all_of(
            [
                integers.fits(total([extreme(term, ZERO) for term in terms]), index_width())
                for extreme in (minimum, maximum)
            ]
        )
        if fits is not TRUE and run.modelling.lenient and any(map(_multiplies_unknowns, terms)):
            run.narrow(Narrowing.AFFINE_PRODUCTS, TRUE)
        elif not run.knows(fits):
            run.soft_fault_unless(fits, "affine arithmetic overflows")


def _multiplies_unknowns(term: Term) -> bool:
    return any(monomial.op == "product" for monomial in split(term)[1])


def apply_map(run: RunState, map: AffineMap, operands: Index) -> list[Term]:
    dims, symbols = operands[: map.dims], operands[map.dims :]
    return [checked_value(run, result, dims, symbols) for result in map.results]
