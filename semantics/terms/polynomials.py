"""Sums and products of integers, kept as polynomials so that equal arithmetic is identical.

A `sum` has monomials as operands and `(constant, coefficients)` as data. A monomial is a
`product` of factors, or a lone factor.
"""

from collections.abc import Iterable

from mlir_prove.semantics.terms.node import INT, ONE, ZERO, Term, by_key, integer, make, remembered

Monomials = dict[Term, int]

# Past these a product is left unexpanded, since expansion can grow exponentially.
_MOST_MONOMIALS = 64
_HIGHEST_DEGREE = 8


def split(term: Term) -> tuple[int, Monomials]:
    if term.op == "const":
        return term.data, {}
    if term.op == "sum":
        return term.data[0], dict(zip(term.args, term.data[1], strict=True))
    return 0, {term: 1}


def factors(monomial: Term) -> tuple[Term, ...]:
    return monomial.args if monomial.op == "product" else (monomial,)


def join(constant: int, monomials: Monomials) -> Term:
    present = sorted([m for m, coefficient in monomials.items() if coefficient], key=by_key)
    if not present:
        return integer(constant)
    if len(present) == 1 and constant == 0 and monomials[present[0]] == 1:
        return present[0]
    lo = hi = constant
    for monomial in present:
        coefficient = monomials[monomial]
        lo += coefficient * (monomial.lo if coefficient > 0 else monomial.hi)
        hi += coefficient * (monomial.hi if coefficient > 0 else monomial.lo)
    data = (constant, tuple([monomials[m] for m in present]))
    return make("sum", INT, tuple(present), data, lo, hi)


def monomial_of(parts: Iterable[Term]) -> Term:
    ordered = tuple(sorted(parts, key=by_key))
    if len(ordered) <= 1:
        return ordered[0] if ordered else ONE
    lo = hi = 1
    for factor in ordered:
        corners = (lo * factor.lo, lo * factor.hi, hi * factor.lo, hi * factor.hi)
        lo, hi = min(corners), max(corners)
    return make("product", INT, ordered, None, lo, hi)


def linear_combination(constant: int, parts: Iterable[tuple[Term, int]]) -> Term:
    monomials: Monomials = {}
    for term, scale in parts:
        if term.op == "const":
            constant += scale * term.data
        elif term.op == "sum":
            constant += scale * term.data[0]
            for monomial, coefficient in zip(term.args, term.data[1], strict=True):
                monomials[monomial] = monomials.get(monomial, 0) + scale * coefficient
        else:
            monomials[term] = monomials.get(term, 0) + scale
    return _undo_division(constant, monomials)


@remembered
def add(lhs: Term, rhs: Term, sign: int = 1) -> Term:
    if rhs is ZERO:
        return lhs
    if lhs.op == "const" == rhs.op:
        return integer(lhs.data + sign * rhs.data)
    return linear_combination(0, ((lhs, 1), (rhs, sign)))


def total(terms: Iterable[Term]) -> Term:
    return linear_combination(0, [(term, 1) for term in terms])


@remembered
def multiply(lhs: Term, rhs: Term) -> Term:
    if lhs.op == "const":
        lhs, rhs = rhs, lhs
    if rhs.op == "const":
        return lhs if rhs is ONE else linear_combination(0, ((lhs, rhs.data),))
    (left_constant, left), (right_constant, right) = split(lhs), split(rhs)
    degree = max([len(factors(m)) for m in left]) + max([len(factors(m)) for m in right])
    if len(left) * len(right) > _MOST_MONOMIALS or degree > _HIGHEST_DEGREE:
        return monomial_of((lhs, rhs))
    parts = [(m, c * right_constant) for m, c in left.items()]
    parts += [(m, c * left_constant) for m, c in right.items()]
    for first, c in left.items():
        parts += [(monomial_of(factors(first) + factors(m)), c * d) for m, d in right.items()]
    return linear_combination(left_constant * right_constant, parts)


def product(terms: Iterable[Term]) -> Term:
    result = ONE
    for term in terms:
        result = multiply(result, term)
    return result


def dot(lhs: Iterable[Term], rhs: Iterable[Term]) -> Term:
    return total([a * b for a, b in zip(lhs, rhs, strict=True)])


def without(monomial: Term, divisor: Term) -> Term | None:
    """`monomial / divisor`, if each factor of the divisor is one of the monomial's."""
    remaining = list(factors(monomial))
    for factor in factors(divisor):
        if factor not in remaining:
            return None
        remaining.remove(factor)
    return monomial_of(remaining)


def divide_out(term: Term, divisor: Term) -> tuple[Term, Term]:
    """`(q, r)` with `term = q * divisor + r`, moving into `q` what is plainly a multiple."""
    constant, monomials = split(term)
    if divisor.op == "const":
        size = divisor.data
        quotient = {m: c // size for m, c in monomials.items() if c % size == 0}
        rest = {m: c for m, c in monomials.items() if c % size}
        return join(constant // size, quotient), join(constant % size, rest)
    lead, scale = max(split(divisor)[1].items(), key=lambda item: len(factors(item[0])))
    parts = []
    for monomial, coefficient in monomials.items():
        cofactor = without(monomial, lead)
        if cofactor is not None and coefficient % scale == 0:
            parts.append((cofactor, coefficient // scale))
    multiple = linear_combination(0, parts)
    return multiple, term - multiple * divisor


def _undo_division(constant: int, monomials: Monomials) -> Term:
    """Turns `d * (x div d) + x mod d` back into `x`, which undoes a reshape of an index."""
    atoms = [
        factor
        for monomial, coefficient in monomials.items()
        if coefficient and monomial.op in ("product", "div", "mod")
        for factor in factors(monomial)
        if factor.op in ("div", "mod")
    ]
    if len(atoms) < 2:
        return join(constant, monomials)
    quotients = {atom.args: atom for atom in atoms if atom.op == "div"}
    for remainder in atoms:
        if remainder.op != "mod" or remainder.args not in quotients:
            continue
        dividend, divisor = remainder.args
        for monomial, coefficient in monomials.items():
            cofactor = without(monomial, remainder)
            if cofactor is None or not coefficient:
                continue
            scale = cofactor * coefficient
            _, partners = split(scale * divisor * quotients[remainder.args])
            if all(monomials.get(m) == c for m, c in partners.items()):
                others = {m: c for m, c in monomials.items() if m not in partners}
                del others[monomial]
                return join(constant, others) + scale * dividend
    return join(constant, monomials)
