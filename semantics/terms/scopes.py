"""The check that no term mentions an index outside the loop or the tensor that binds it."""

from collections.abc import Collection, Iterable

from mlir_prove.semantics.terms.node import Term


class ScopeError(Exception):
    """A fault of this program, which must stop it: the term would mean something else."""


def check_bound(terms: Iterable[Term], scope: Collection[Term]) -> None:
    for term in terms:
        for free in term.free:
            if free.op == "variable" and free not in scope:
                raise ScopeError(f"the index {free!r} is used outside its scope")


def check_apart(indices: Iterable[Term], scope: Collection[Term]) -> None:
    for index in indices:
        if not index.is_constant and index in scope:
            raise ScopeError(f"the index {index!r} of a tensor is also a loop's counter")
