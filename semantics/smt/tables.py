"""Reads of constant tables, as choices among their elements."""

import math
from collections.abc import Sequence
from itertools import product

from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import Term


def values_of(term: Term, most: int) -> list[Term]:
    """The constants that `term` may be, if it is one or reads a small table. Else none."""
    if term.op != "read" or term.args[0].op != "table":
        return [term] if term.is_constant else []
    table = term.args[0]
    if math.prod(table.data.shape) > most:
        return []
    indices = product(*map(range, table.data.shape))
    return list({table.data.element(index, table.sort): None for index in indices})


def lookup(table: Term, index: Sequence[Term], largest: int) -> Term | None:
    """The element at `index`, unless there are more than `largest` that it could be."""
    spans = [
        range(min(max(i.lo, 0), extent - 1), max(min(i.hi, extent - 1), 0) + 1)
        for i, extent in zip(index, table.data.shape, strict=True)
    ]
    if math.prod(map(len, spans)) > largest:
        return None

    def choose(fixed: list[int], span: range | None = None) -> Term:
        axis = len(fixed)
        if axis == len(spans):
            element: Term = table.data.element(fixed, table.sort)
            return element
        span = spans[axis] if span is None else span
        if len(span) == 1:
            return choose([*fixed, span[0]])
        half = len(span) // 2
        return ite(index[axis] < span[half], choose(fixed, span[:half]), choose(fixed, span[half:]))

    return choose([])
