"""Formulas about any number of axes, at least one.

A term is either *open*, and has a value for each axis, or closed. `every` and `total` close one.
"""

from collections.abc import Hashable, Iterable

from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import all_of, conjuncts, implies
from mlir_prove.semantics.terms.node import BOOL, INT, ONE, Term, walk
from mlir_prove.semantics.terms.polynomials import linear_combination, split

# Far more than any type can have.
_MOST_AXES = 2**32


class Axes:
    """`claims` has, for each truth that `every` made, the open term that it says always holds.

    `axioms` are true of every input, whether or not the source is defined on it.
    """

    def __init__(self) -> None:
        self.claims: dict[Term, Term] = {}
        self.axioms: list[Term] = []
        self.open_symbols: set[Term] = set()
        self._arrays: dict[Hashable, Term] = {}
        self._summands: dict[Term, Term] = {}

    def array(self, key: Hashable, sort: str, lo: int = 0, hi: int = 0) -> Term:
        """An unknown function, the same for equal keys."""
        if key not in self._arrays:
            self._arrays[key] = arrays.unknown(f"unknown {len(self._arrays)}", sort, lo, hi)
        return self._arrays[key]

    def symbol(
        self, key: Hashable, sort: str, lo: int = 0, hi: int = 0, *, is_open: bool = False
    ) -> Term:
        term = arrays.read(self.array((key, is_open), sort, lo, hi))
        if is_open:
            self.open_symbols.add(term)
        return term

    def is_open(self, term: Term) -> bool:
        return not self.open_symbols.isdisjoint(walk([term]))

    def every(self, condition: Term) -> Term:
        parts = {part: self.is_open(part) for part in conjuncts(condition)}
        closed = [part for part, is_open in parts.items() if not is_open]
        if len(closed) == len(parts):
            return condition
        claim = all_of([part for part, is_open in parts.items() if is_open])
        truth = self.symbol(("every", claim), BOOL)
        self.claims[truth] = claim
        return all_of([*closed, truth])

    def all(self, conditions: Iterable[Term]) -> Term:
        return self.every(all_of(conditions))

    def some(self, condition: Term) -> Term:
        return ~self.every(~condition)

    def state(self, axiom: Term) -> None:
        self.axioms.append(self.every(axiom))

    def total(self, term: Term, *, so_far: bool = False) -> Term:
        """The sum over all axes, or the open sum over those up to each.

        Little is known of a sum: that it is linear, and what `equal` says.
        """
        constant, monomials = split(term)
        parts = []
        for monomial, scale in [*monomials.items(), (ONE, constant)]:
            most = max(-monomial.lo, monomial.hi) * _MOST_AXES
            symbol = self.symbol(("sum", monomial), INT, -most, most, is_open=so_far)
            parts.append((symbol, scale))
            self._summands[symbol] = monomial
        return linear_combination(0, parts)

    def multiplies_unknowns(self, term: Term) -> bool:
        """Whether it would, with its sums spelt out."""
        return any(self._summands.get(m, m).op == "product" for m in split(term)[1])

    def equal(self, lhs: Term, rhs: Term) -> Term:
        """Of two integers. A sum whose terms are all 0 is 0."""
        monomials = split(lhs - rhs)[1].items()
        sums = [(m, n) for m, n in monomials if m in self._summands and m not in self.open_symbols]
        if sums:
            terms = linear_combination(0, [(self._summands[s], scale) for s, scale in sums])
            self.state(implies(self.every(terms.eq(0)), linear_combination(0, sums).eq(0)))
        return lhs.eq(rhs)
