"""Tensors and vectors."""

from collections.abc import Callable, Collection, Sequence

from attrs import evolve, frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.terms.node import FALSE, Term, fresh_name, variable
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.terms.substitution import Substitution, at
from mlir_prove.semantics.values.backing import UNBACKED, Backing
from mlir_prove.semantics.values.leaf import Indivisible
from mlir_prove.semantics.values.scalars import Scalar
from mlir_prove.semantics.values.shapes import Index


@frozen(eq=False)
class Tensor(Indivisible):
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

    def poisoned(self, condition: Term) -> "Tensor":
        return self.faulted(condition, FALSE)

    def faulted(self, fault: Term, shapeless: Term) -> "Tensor":
        """Each element is poison where `fault` holds, and the whole where `shapeless` does."""
        where = fault | shapeless
        own = self if where.free.isdisjoint(self.indices) else self.renamed()
        return evolve(own, element=own.element.poisoned(where), broken=self.broken | shapeless)

    def has_type(self, type: Type) -> bool:
        return self.element.has_type(type)

    def check_scope(self, scope: Collection[Term]) -> None:
        check_bound((*self.shape, self.broken), scope)
        self.element.check_scope((*scope, *self.indices))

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
