"""Shapes and indices."""

from collections.abc import Sequence
from typing import TypeAlias

from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, Term

Index: TypeAlias = Sequence[Term]

# Extents, offsets, strides and the source's arithmetic on them are assumed to stay within this.
LARGEST_EXTENT = 2**56


def same_shape(lhs: Index, rhs: Index) -> Term:
    return all_equal(lhs, rhs) if len(lhs) == len(rhs) else FALSE


def is_moderate(term: Term) -> Term:
    return (term >= -LARGEST_EXTENT) & (term <= LARGEST_EXTENT)


def has_elements(shape: Index) -> Term:
    return all_of([extent > 0 for extent in shape])
