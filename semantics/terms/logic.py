"""Boolean connectives, choice and equality."""

from collections.abc import Iterable

from mlir_prove.semantics.terms import comparisons, floats, integers
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    ZERO,
    Term,
    boolean,
    by_key,
    make,
)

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


def ite(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition.op == "const":
        return then if condition is TRUE else otherwise
    if condition.op == "not":
        condition, then, otherwise = condition.args[0], otherwise, then
    if then.op == "ite" and then.args[0] is condition:
        then = then.args[1]
    if otherwise.op == "ite" and otherwise.args[0] is condition:
        otherwise = otherwise.args[2]
    if then is otherwise:
        return then
    if then.sort == BOOL and then.op == "const" == otherwise.op:
        return condition if then is TRUE else ~condition
    if then is ZERO and otherwise.op == "variable" and condition is otherwise.args[0].eq(1):
        # Frameworks broadcast with `extent == 1 ? 0 : i`.
        return otherwise
    if then.sort == INT and condition.op == "nonnegative":
        # The condition says which arm is the larger.
        slack = condition.args[0]
        if then - otherwise in (slack, slack + 1):
            return integers.maximum(then, otherwise)
        if otherwise - then in (slack, slack + 1):
            return integers.minimum(then, otherwise)
    lo, hi = min(then.lo, otherwise.lo), max(then.hi, otherwise.hi)
    return make("ite", then.sort, (condition, then, otherwise), None, lo, hi)


def equal(lhs: Term, rhs: Term) -> Term:
    """Sameness: for floats, all NaNs are the same and the two zeros are not."""
    if lhs is rhs:
        return TRUE
    if lhs.sort == INT:
        return comparisons.is_zero(lhs - rhs)
    if lhs.op == "const":
        lhs, rhs = rhs, lhs
    if lhs.op == "const":
        return boolean(floats.canonical(lhs) is floats.canonical(rhs))
    if rhs.op == "const" and rhs.sort == BOOL:
        return lhs if rhs is TRUE else ~lhs
    return make("equal", BOOL, tuple(sorted((lhs, rhs), key=by_key)))


def all_equal(lhs: Iterable[Term], rhs: Iterable[Term]) -> Term:
    return all_of([equal(a, b) for a, b in zip(lhs, rhs, strict=True)])
