"""The values that a run has computed, and reading them as operands."""

from collections.abc import Sequence
from typing import Any

from mlir_prove.ir.operation import Value
from mlir_prove.semantics.state.context import Context
from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.node import Term, integer
from mlir_prove.semantics.values import (
    AnyValue,
    Leaf,
    Scalar,
    Tensor,
    index_width,
    is_moderate,
    largest_extent,
    map_leaves,
)


class Operands(Context):
    """`values` holds each SSA value that is in sight."""

    values: dict[Value, AnyValue]
    _renamed: dict[tuple[Tensor, int], Tensor]

    def __getitem__(self, value: Value) -> Any:
        found = self.values[value]
        return map_leaves(found, self._apart_from_scope) if self.scope else found

    def _apart_from_scope(self, found: Leaf) -> Leaf:
        if isinstance(found, Tensor) and any(i.args and i in self.scope for i in found.indices):
            # Made outside a loop, a tensor may have the name of its counter for an index.
            key = found, len(self.scope)
            if key not in self._renamed:
                self._renamed[key] = found.renamed(range(key[1], key[1] + found.rank))
            return self._renamed[key]
        return found

    def operands(self, values: Sequence[Value]) -> list[Any]:
        return [self[value] for value in values]

    def index(self, entry: int | Value | Scalar) -> Term:
        """An index that an op computes with. A poison one is a soft fault."""
        if isinstance(entry, int):
            return integer(entry)
        scalar: Scalar = self[entry] if isinstance(entry, Value) else entry
        self.soft_fault_unless(~scalar.poison, "an index is poison")
        return scalar.term

    def extent(self, entry: int | Value | Scalar | Term) -> Term:
        """An extent of the op's result. With a bad one, the result has no shape."""
        if isinstance(entry, int):
            entry = integer(entry)
        if not isinstance(entry, Term):
            scalar: Scalar = self[entry] if isinstance(entry, Value) else entry
            self.shapeless_unless(~scalar.poison, "a size is poison")
            entry = scalar.term
        self.shapeless_unless(entry >= 0, "a size is negative")
        return self.assume_moderate(entry)

    def undefined_if_poison(self, scalar: Scalar, what: str) -> Term:
        """The value of an operand that it is undefined behaviour to have as poison."""
        self.undefined_unless(~scalar.poison, f"{what} is poison")
        return scalar.term

    def assume_moderate(self, term: Term) -> Term:
        """Assumes that the source's arithmetic on extents and addresses stays far from overflow."""
        failure = f"an extent, offset or stride is beyond 2^{largest_extent().bit_length() - 1}"
        self.standing_assumption(is_moderate(term), failure)
        return term

    def wrap_index(self, term: Term) -> Term:
        """`term` wrapped as an `index`. Leaving out a needless wrap keeps addresses polynomial."""
        wrapped = integers.wrap(term, index_width())
        if wrapped.op != "wrap":
            return wrapped
        # Without the context, an op gets the same answer wherever a pass has moved it.
        with self.without(self.context):
            return term if self.knows(integers.fits(term, index_width())) else wrapped
