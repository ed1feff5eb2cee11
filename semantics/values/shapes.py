"""Shapes and indices."""

from collections.abc import Sequence
from typing import TypeAlias

from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, Term
from mlir_prove.semantics.values.machine import largest_extent

Index: TypeAlias = Sequence[Term]


def same_shape(lhs: Index, rhs: Index) -> Term:
    return all_equal(lhs, rhs) if len(lhs) == len(rhs) else FALSE


def is_moderate(term: Term) -> Term:
    return (term >= -largest_extent()) & (term <= largest_extent())


def has_elements(shape: Index) -> Term:
    return all_of([extent > 0 for extent in shape])
