"""Comparisons of integers, in one normal form, and decided at once where ranges decide them."""

from collections.abc import Iterable
from math import gcd

from mlir_prove.semantics.terms import polynomials
from mlir_prove.semantics.terms.connectives import all_of, negate
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    UNBOUNDED,
    Term,
    boolean,
    by_key,
    integer,
    make,
    remembered,
    variables,
)

# How many variables or atoms one decision may replace by their extremes.
_DEPTH = 6


@remembered
def nonnegative(term: Term) -> Term:
    if term.lo >= 0 or term.hi < 0:
        return boolean(term.lo >= 0)
    constant, monomials = polynomials.split(term)
    if (cases := _cases(constant, monomials)) is not None:
        return _by_cases(cases[0], cases[1] >= 0, cases[2] >= 0)
    scale = gcd(*monomials.values())
    constant, monomials = constant // scale, {m: c // scale for m, c in monomials.items()}
    term = polynomials.join(constant, monomials)
    opposite = polynomials.join(-constant - 1, {m: -c for m, c in monomials.items()})
    if plainly_nonnegative(term):
        return TRUE
    if plainly_nonnegative(opposite):
        return FALSE
    if next(iter(monomials.values())) > 0:
        return make("nonnegative", BOOL, (term,))
    return negate(make("nonnegative", BOOL, (opposite,)))


@remembered
def is_zero(term: Term) -> Term:
    if term.op == "const" or term.lo > 0 or term.hi < 0:
        return boolean(term.lo == 0 == term.hi)
    constant, monomials = polynomials.split(term)
    if (cases := _cases(constant, monomials)) is not None:
        return _by_cases(cases[0], cases[1] == 0, cases[2] == 0)
    scale = gcd(*monomials.values()) * (1 if next(iter(monomials.values())) > 0 else -1)
    if constant % scale:
        return FALSE
    term = polynomials.join(constant // scale, {m: c // scale for m, c in monomials.items()})
    for size in sorted({abs(c // scale) for c in monomials.values()} - {1}, reverse=True):
        # Equal addresses have equal digits, if the lower ones cannot carry.
        high, low = polynomials.divide_out(term, integer(size))
        for carry in (0, 1):
            if -size < low.lo - carry * size and low.hi - carry * size < size:
                return is_zero(high + carry) & is_zero(low - carry * size)
    return make("zero", BOOL, (term,))


def within(index: Term, extent: Term) -> Term:
    return TRUE if extent is UNBOUNDED else (index >= 0) & (index < extent)


def all_within(index: Iterable[Term], shape: Iterable[Term]) -> Term:
    return all_of([within(i, extent) for i, extent in zip(index, shape, strict=True)])


def inhabited(*terms: Term) -> Term:
    """Every variable of `terms` has an index to take."""
    return all_of([v.args[0] > 0 for v in variables(*terms)])


@remembered
def minimum(lhs: Term, rhs: Term) -> Term:
    if plainly_nonnegative(rhs - lhs):
        return lhs
    if plainly_nonnegative(lhs - rhs):
        return rhs
    args = tuple(sorted((lhs, rhs), key=by_key))
    return make("min", INT, args, None, min(lhs.lo, rhs.lo), min(lhs.hi, rhs.hi))


def maximum(lhs: Term, rhs: Term) -> Term:
    return -minimum(-lhs, -rhs)


def _by_cases(condition: Term, then: bool, otherwise: bool) -> Term:
    if then == otherwise:
        return boolean(then)
    return condition if then else negate(condition)


def _cases(constant: int, monomials: polynomials.Monomials) -> tuple[Term, int, int] | None:
    """The condition and the two values of a polynomial that only chooses between constants."""
    if len(monomials) == 1:
        ((choice, scale),) = monomials.items()
        if choice.op == "ite" and choice.args[1].op == "const" == choice.args[2].op:
            condition, first, second = choice.args
            return condition, constant + scale * first.data, constant + scale * second.data
    return None


def plainly_nonnegative(term: Term, depth: int = _DEPTH) -> bool:
    """Shows `term >= 0` by putting in the worst case of one bounded factor after another."""
    if term.lo >= 0 or term.hi < 0 or depth == 0:
        return term.lo >= 0
    _, monomials = polynomials.split(term)
    for least, scale in monomials.items():
        if least.op == "min" and scale > 0:
            rest = term - least * scale
            return all(plainly_nonnegative(rest + arm * scale, depth - 1) for arm in least.args)
    bounded = [
        (factor, monomial)
        for monomial, coefficient in monomials.items()
        for factor in polynomials.factors(monomial)
        if coefficient < 0
        and (_upper_bounds(factor) or (factor.op == "variable" and factor is not monomial))
    ]
    if not bounded:
        return False
    # Inner variables go first, as their extents may mention outer ones.
    factor, monomial = max(bounded, key=lambda pair: (len(pair[0].free), pair[0].op != "variable"))
    cofactor = polynomials.without(monomial, factor)
    if cofactor is None or cofactor.lo < 0:
        return False
    weight = cofactor * monomials[monomial]
    rest = term - weight * factor
    if factor.op == "div" and factor.args[1].op == "const":
        dividend, divisor = factor.args
        return plainly_nonnegative(rest * divisor + weight * dividend, depth - 1)
    bounds = _upper_bounds(factor) or (integer(factor.hi),)
    return any(plainly_nonnegative(rest + weight * bound, depth - 1) for bound in bounds)


def _upper_bounds(factor: Term) -> tuple[Term, ...]:
    """Bounds that say more than the factor's own `hi`."""
    if factor.op == "variable" and not factor.args[0].is_constant:
        return (factor.args[0] - 1,)
    if factor.op == "min":
        return factor.args
    if factor.op == "mod" and factor.args[1].lo > 0 and not factor.args[1].is_constant:
        return (factor.args[1] - 1,)
    if factor.op == "div" and factor.args[1].op == "const" and factor.args[1].lo > 0:
        return (factor.args[0],)
    return ()
