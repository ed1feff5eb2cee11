"""Division, wrapping and bit operations on mathematical integers."""

import operator
from math import gcd

from mlir_prove.semantics.terms import comparisons, logic, polynomials
from mlir_prove.semantics.terms.node import INT, ONE, ZERO, Term, by_key, integer, make, remembered

_BITWISE = {"bit_and": operator.and_, "bit_or": operator.or_, "bit_xor": operator.xor}

# A wrapped sum of more monomials stays opaque, which keeps long chains linear.
_MOST_UNWRAPPED = 16


def signed_range(width: int) -> tuple[int, int]:
    return -(1 << (width - 1)), (1 << (width - 1)) - 1


def signed_width(term: Term) -> int:
    """The fewest bits that hold every value of `term` in two's complement."""
    return max((~n if n < 0 else n).bit_length() for n in (term.lo, term.hi)) + 1


@remembered
def floor_divide(dividend: Term, divisor: Term) -> Term:
    """Rounds down. Division by zero gives zero."""
    if divisor is ZERO or dividend is ZERO:
        return ZERO
    if divisor.op == "const" == dividend.op:
        return integer(dividend.data // divisor.data)
    if divisor.op == "const" and divisor.data < 0:
        return floor_divide(-dividend, -divisor)
    quotient, rest, exact = _reduce(dividend, divisor)
    if exact:
        return quotient
    if divisor.op == "const":
        size = divisor.value
        if rest.lo // size == rest.hi // size:
            return quotient + rest.lo // size
        if rest.op == "div" and rest.args[1].op == "const":
            return quotient + floor_divide(rest.args[0], rest.args[1] * size)
        if (parts := _common_factor(rest, size)) is not None:
            return quotient + floor_divide(parts[1], integer(size // parts[0]))
        lo, hi = rest.lo // size, rest.hi // size
    elif divisor.lo >= 0:
        lo, hi = min(rest.lo, 0), max(rest.hi, 0)
    else:
        hi = max(-rest.lo, rest.hi)
        lo = -hi
    return quotient + make("div", INT, (rest, divisor), None, lo, hi)


@remembered
def modulo(dividend: Term, divisor: Term) -> Term:
    """`dividend - divisor * (dividend div divisor)`."""
    if divisor is ZERO or dividend is ZERO:
        return dividend
    if divisor.op == "const" == dividend.op:
        return integer(dividend.data % divisor.data)
    if divisor.op == "const" and divisor.data < 0:
        return -modulo(-dividend, -divisor)
    if divisor.op == "const" and dividend.op == "wrap" and (1 << dividend.data) % divisor.data == 0:
        return modulo(dividend.args[0], divisor)
    _, rest, exact = _reduce(dividend, divisor)
    if exact:
        return rest
    if divisor.op == "const":
        size = divisor.value
        if rest.lo // size == rest.hi // size:
            return rest - rest.lo // size * size
        if rest.op == "mod" and rest.args[1].op == "const" and rest.args[1].data % size == 0:
            return modulo(rest.args[0], divisor)
        if (parts := _common_factor(rest, size)) is not None:
            return modulo(parts[1], integer(size // parts[0])) * parts[0] + parts[2]
    lo, hi = min(divisor.lo + 1, 0), max(divisor.hi - 1, 0)
    if divisor.lo <= 0 <= divisor.hi:
        lo, hi = min(lo, rest.lo), max(hi, rest.hi)
    return make("mod", INT, (rest, divisor), None, lo, hi)


def _reduce(dividend: Term, divisor: Term) -> tuple[Term, Term, bool]:
    """`(q, r, exact)`: the quotient is `q + r div divisor`, and just `q` if `exact`."""
    quotient, rest = polynomials.divide_out(dividend, divisor)
    if rest.lo >= 0 and comparisons.plainly_nonnegative(divisor - 1 - rest):
        return quotient, rest, True
    return (quotient, rest, False) if divisor.lo > 0 else (ZERO, dividend, False)


def _common_factor(dividend: Term, size: int) -> tuple[int, Term, Term] | None:
    """`(g, q, r)` with `dividend = g * q + r`, where `g` divides `size` and `0 <= r < g`."""
    _, monomials = polynomials.split(dividend)
    for factor in sorted({gcd(c, size) for c in monomials.values()} - {1, size}, reverse=True):
        quotient, rest = polynomials.divide_out(dividend, integer(factor))
        if rest.lo >= 0 and rest.hi < factor:
            return factor, quotient, rest
    return None


def ceil_divide(dividend: Term, divisor: Term) -> Term:
    if divisor.op == "const" and divisor.data > 0:
        return (dividend + divisor - 1) // divisor
    return -(-dividend // divisor)


def truncating_divide(dividend: Term, divisor: Term) -> Term:
    same_sign = logic.equal(dividend >= 0, divisor >= 0)
    return logic.ite(same_sign, dividend // divisor, ceil_divide(dividend, divisor))


def truncating_remainder(dividend: Term, divisor: Term) -> Term:
    size = comparisons.maximum(divisor, -divisor)
    return logic.ite(dividend >= 0, dividend % size, -(-dividend % size))


def fits(term: Term, width: int) -> Term:
    lo, hi = signed_range(width)
    return (term >= lo) & (term <= hi)


def wrap(term: Term, width: int) -> Term:
    """The signed value of the low `width` bits."""
    lo, hi = signed_range(width)
    if lo <= term.lo and term.hi <= hi:
        return term
    if term.op == "ite" and term.args[1].op == "const" == term.args[2].op:
        return logic.ite(term.args[0], wrap(term.args[1], width), wrap(term.args[2], width))
    constant, monomials = polynomials.split(_unwrapped(term, width))
    modulus = 1 << width
    monomials = {m: (c - lo) % modulus + lo for m, c in monomials.items()}
    term = polynomials.join((constant - lo) % modulus + lo, monomials)
    if lo <= term.lo and term.hi <= hi:
        return term
    return make("wrap", INT, (term,), width, lo, hi)


def _unwrapped(term: Term, width: int) -> Term:
    """A polynomial with the same low bits, without the wraps that cannot change them."""

    def bare(factor: Term) -> Term:
        keeps_bits = (factor.op == "wrap" and factor.data >= width) or (
            factor.op == "mod"
            and factor.args[1].op == "const"
            and factor.args[1].data % (1 << width) == 0
        )
        if keeps_bits and len(factor.args[0].args) <= _MOST_UNWRAPPED and _is_shallow(factor):
            return factor.args[0]
        return factor

    constant, monomials = polynomials.split(term)
    parts = [
        (polynomials.product([bare(factor) for factor in polynomials.factors(m)]), coefficient)
        for m, coefficient in monomials.items()
    ]
    return polynomials.linear_combination(constant, parts)


def _is_shallow(wrapped: Term) -> bool:
    """Repeated squaring would otherwise double the size of the bounds at each step."""
    return signed_width(wrapped.args[0]) <= 4 * signed_width(wrapped) + 64


def unsigned(term: Term, width: int) -> Term:
    return term % (1 << width)


def bitwise(op: str, lhs: Term, rhs: Term) -> Term:
    """`bit_and`, `bit_or` or `bit_xor` in two's complement, with the sign extended for ever."""
    if lhs.op == "const":
        lhs, rhs = rhs, lhs
    if lhs.op == "const":
        return integer(_BITWISE[op](lhs.data, rhs.data))
    if lhs is rhs:
        return ZERO if op == "bit_xor" else lhs
    if rhs is ZERO:
        return ZERO if op == "bit_and" else lhs
    if rhs is -ONE:
        return {"bit_and": lhs, "bit_or": rhs, "bit_xor": -1 - lhs}[op]
    if op == "bit_and" and rhs.op == "const" and rhs.data & (rhs.data + 1) == 0:
        return lhs % (rhs.value + 1)
    width = max(signed_width(lhs), signed_width(rhs))
    if width == 1:
        a, b = lhs.ne(0), rhs.ne(0)
        truth = a & b if op == "bit_and" else a | b if op == "bit_or" else ~logic.equal(a, b)
        return logic.ite(truth, -ONE, ZERO)
    lo, hi = signed_range(width)
    lo = 0 if min(lhs.lo, rhs.lo) >= 0 else lo
    return make(op, INT, tuple(sorted((lhs, rhs), key=by_key)), None, lo, hi)


def shift_left(term: Term, amount: Term, width: int) -> Term:
    """`term * 2^(amount mod width)`, with no bits lost."""
    amount = amount % width
    if amount.op == "const" or term is ZERO:
        return term * (1 << amount.lo)
    most = min(amount.hi, width - 1)
    lo, hi = min(term.lo, 0) << most, max(term.hi, 0) << most
    return make("shift_left", INT, (term, amount), width, lo, hi)


def shift_right(term: Term, amount: Term, width: int) -> Term:
    """`term div 2^(amount mod width)`."""
    amount = amount % width
    if amount.op == "const" or term is ZERO:
        return term // (1 << amount.lo)
    return make("shift_right", INT, (term, amount), width, min(term.lo, 0), max(term.hi, 0))
