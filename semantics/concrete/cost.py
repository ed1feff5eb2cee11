"""Which tensors a run that only probes its results leaves as terms."""

import math
from collections.abc import Sequence

from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.terms.binders import open_fold
from mlir_prove.semantics.terms.node import Term, walk

MANY_ELEMENTS = 2**20
_FEW_ELEMENTS = 2**12
_LITTLE_WORK = 2**16
_MOST_TRIPS = 2**21
_MOST_TRIPS_OF_FEW = 2**25


def trips_in(term: Term) -> int:
    """The most loop trips that one element takes. What a loop does not change is computed once."""

    def within(root: Term, counter: Term | None) -> int:
        def varies(part: Term) -> bool:
            return counter is None or counter in part.free

        most = 1
        for fold in [part for part in walk([root], varies) if part.op == "fold" and varies(part)]:
            loop = open_fold(fold)
            most = max(most, *[loop.count.hi * within(s.step, loop.counter) for s in loop.states])
        return most

    return within(term, None)


def is_worth_deferring(term: Term, indices: Sequence[Term]) -> bool:
    """Raises `TooLarge` if even a few of the elements would take too long."""
    size = math.prod([index.hi + 1 for index in indices if index in term.free])
    is_small, trips = size <= _FEW_ELEMENTS, trips_in(term)
    if trips > (_MOST_TRIPS_OF_FEW if is_small else _MOST_TRIPS):
        raise TooLarge("one element depends on too many others")
    return not is_small and size * trips > _LITTLE_WORK
