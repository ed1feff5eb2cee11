"""Choice and equality, for terms of any sort."""

from collections.abc import Iterable

from mlir_prove.semantics.terms import comparisons, floats
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import BOOL, INT, TRUE, ZERO, Term, boolean, by_key, make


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
            return comparisons.maximum(then, otherwise)
        if otherwise - then in (slack, slack + 1):
            return comparisons.minimum(then, otherwise)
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
