"""Two terms without the values that they choose among, so that a check is as small as the choice.

The value of an element of a deep network is a huge term, which an induction need not look into.
"""

from collections.abc import Sequence
from functools import cache

from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.connectives import conjuncts
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import BOOL, INT, Term, walk
from mlir_prove.semantics.terms.polynomials import split
from mlir_prove.semantics.terms.substitution import substitute


def outlines(counters: Sequence[Term], lhs: Term, rhs: Term) -> tuple[Term, Term]:
    """If these two are equal, whatever their unknowns are, then so are `lhs` and `rhs`.

    Each keeps its choices by index, and those that depend on the last counter. A value that is
    chosen on just one trip is spelt with that trip for its counter, as the closed form has it.
    """
    unknowns: dict[Term, Term] = {}
    extents = [variable.args[0] for variable in lhs.free | rhs.free if variable.args]
    plain = [counter for counter in counters if not any(counter in e.free for e in extents)]

    @cache
    def outline(term: Term) -> Term:
        if term.is_constant:
            return term
        if term.op != "ite" or not (counters[-1] in term.free or _is_on_indices(term.args[0])):
            key = InputKey(f"value {len(unknowns)} of an outline", "choice")
            bounds = (term.lo, term.hi)
            return unknowns.setdefault(term, arrays.read(arrays.unknown(key, term.sort, *bounds)))
        condition, then, otherwise = term.args
        trips = {c: trip for c in plain if (trip := _only_trip(c, condition)) is not None}
        then = substitute(then, trips) if trips else then
        return ite(condition, outline(then), outline(otherwise))

    return outline(lhs), outline(rhs)


def _is_on_indices(condition: Term) -> bool:
    return all(part.sort in (BOOL, INT) and part.op not in BINDERS for part in walk([condition]))


def _only_trip(counter: Term, condition: Term) -> Term | None:
    """What `counter` must be where `condition` holds."""
    for part in conjuncts(condition):
        factor = split(part.args[0])[1].get(counter) if part.op == "zero" else None
        if factor in (1, -1) and counter not in (trip := counter - part.args[0] * factor).free:
            return trip
    return None
