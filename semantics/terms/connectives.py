"""Boolean connectives."""

from collections.abc import Iterable

from mlir_prove.semantics.terms.node import BOOL, FALSE, TRUE, Term, by_key, make

# Nested connectives are flattened only up to this size, which keeps long chains linear.
_WIDEST = 32


def negate(term: Term) -> Term:
    if term.op == "const":
        return FALSE if term is TRUE else TRUE
    return term.args[0] if term.op == "not" else make("not", BOOL, (term,))


def all_of(terms: Iterable[Term]) -> Term:
    return _connect("and", terms, TRUE, FALSE)


def any_of(terms: Iterable[Term]) -> Term:
    return _connect("or", terms, FALSE, TRUE)


def _connect(op: str, terms: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    parts: set[Term] = set()
    for term in terms:
        if term is decisive:
            return decisive
        if term.op == op and len(term.args) <= _WIDEST:
            parts.update(term.args)
        elif term is not neutral:
            parts.add(term)
    if len(parts) <= 1:
        return parts.pop() if parts else neutral
    if any(part.op == "not" and part.args[0] in parts for part in parts):
        return decisive
    return make(op, BOOL, tuple(sorted(parts, key=by_key)))


def implies(premise: Term, conclusion: Term) -> Term:
    return TRUE if conclusion is premise else ~premise | conclusion


def conjuncts(term: Term) -> list[Term]:
    if term.op == "and":
        return [part for arg in term.args for part in conjuncts(arg)]
    if term.op == "not" and term.args[0].op == "or":
        return [part for arg in term.args[0].args for part in conjuncts(~arg)]
    return [] if term is TRUE else [term]
