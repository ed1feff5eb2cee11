"""Results of costly terms, kept across the runs of one valuation.

Confirming and explaining a difference runs both sides several times, and most of their work is
the same each time.
"""

from collections.abc import Callable, Sequence
from hashlib import sha1

import numpy as np

from mlir_prove.semantics.concrete.tables import elements_of
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.node import Term

_MOST_BYTES = 2**28


class Memo:
    def __init__(self) -> None:
        self._arrays: dict[bytes, Array] = {}
        self._bytes = 0

    def recalled(self, term: Term, indices: Sequence[Term], compute: Callable[[], Array]) -> Array:
        digests: dict[Term, bytes] = {}
        key = b"".join([_digest(part, digests) for part in (term, *indices)])
        if key in self._arrays:
            return self._arrays[key]
        values = compute()
        if self._bytes + values.nbytes <= _MOST_BYTES:
            self._arrays[key], self._bytes = values, self._bytes + values.nbytes
        return values


def _digest(term: Term, known: dict[Term, bytes]) -> bytes:
    """Equal for terms that differ only in which objects hold their tables."""
    if term not in known:
        digest = sha1(f"{term.op} {term.sort} {term.lo} {term.hi}".encode(), usedforsecurity=False)
        if term.op == "table":
            values = np.ascontiguousarray(elements_of(term))
            digest.update(f"{values.shape} {values.dtype}".encode())
            digest.update(
                repr(values.tolist()).encode()
                if values.dtype == object
                else values.view(np.uint8).data
            )
        elif term.op not in BINDERS:
            digest.update(repr(term.data).encode())
        for part in (*term.args, *(term.data.terms if term.op in BINDERS else ())):
            digest.update(_digest(part, known))
        known[term] = digest.digest()
    return known[term]
