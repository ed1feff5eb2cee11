"""Tensors and vectors."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from mlir_prove.semantics.terms.node import (
    FALSE,
    Term,
    fresh_name,
    variable,
)
from mlir_prove.semantics.terms.substitution import Substitution, at
from mlir_prove.semantics.values.backing import UNBACKED, Backing
from mlir_prove.semantics.values.scalars import Scalar
from mlir_prove.semantics.values.shapes import Index


@frozen(eq=False)
class Tensor:
    """A tensor or vector: a shape, and its element at the variables `indices`.

    Where `broken` holds the value is poison as a whole, and its shape means nothing.
    """

    shape: tuple[Term, ...]
    indices: tuple[Term, ...]
    element: Scalar
    broken: Term = FALSE
    backing: Backing = UNBACKED

    @property
    def rank(self) -> int:
        return len(self.shape)

    def __getitem__(self, index: Index) -> Scalar:
        """Means nothing unless `index` is in range."""
        values = at(self.indices, index)
        return self.element.mapped(Substitution(values).__call__) if values else self.element

    def poisoned(self, condition: Term, whole: Term = FALSE) -> "Tensor":
        where = condition | whole
        own = self if where.free.isdisjoint(self.indices) else self.renamed()
        return evolve(own, element=own.element.poisoned(where), broken=self.broken | whole)

    def renamed(self, names: Sequence[int | str] | None = None) -> "Tensor":
        """The same value, with indices of other names: by default, ones that nothing else has."""
        names = [fresh_name() for _ in self.shape] if names is None else names
        indices = tuple([variable(*axis) for axis in zip(names, self.shape, strict=True)])
        return evolve(self, indices=indices, element=self[indices])

    def mapped(self, change: Callable[[Term], Term]) -> "Tensor":
        shape, indices = tuple(map(change, self.shape)), tuple(map(change, self.indices))
        return Tensor(shape, indices, self.element.mapped(change), change(self.broken))


def boxed(element: Scalar) -> Tensor:
    return Tensor((), (), element)
