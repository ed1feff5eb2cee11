"""LLVM's pointers, each of which keeps the allocation that it was derived from."""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.ir.types import IntegerType, PointerType, Type, VectorType
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.node import FALSE, ZERO, Term
from mlir_prove.semantics.values.composites import Leaf
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef, Place
from mlir_prove.semantics.values.scalars import Scalar, element_of
from mlir_prove.semantics.values.shapes import Index
from mlir_prove.semantics.values.tensors import Tensor

BYTE = IntegerType(8)
AT_BASE = Descriptor(ZERO, (), ())

# Only the low 64 bits of an offset count. With so many more, it stays a polynomial.
_OFFSET = IntegerType(256)


def _offset(term: Term, poison: Term) -> Scalar:
    return Scalar(_OFFSET, wrap(term, _OFFSET.width), poison)


@frozen(eq=False)
class Pointer:
    """It lies `offset` bytes after the base of `origin`, and is poison if that offset is.

    Where no place of `origin` applies it has no allocation, and the offset is its address.
    """

    origin: MemRef
    offset: Scalar

    @staticmethod
    def into(places: Sequence[Place], offset: Term = ZERO, poison: Term = FALSE) -> "Pointer":
        return Pointer(MemRef(BYTE, AT_BASE, tuple(places)), _offset(offset, poison))

    def after(self, bytes: Term) -> "Pointer":
        return Pointer(self.origin, _offset(self.offset.term + bytes, self.offset.poison))

    @property
    def places(self) -> tuple[Place, ...]:
        return self.origin.places

    @property
    def poison(self) -> Term:
        return self.offset.poison | self.origin.poison

    @property
    def has_allocation(self) -> Term:
        return any_of([place.guard for place in self.places])

    def leaves(self) -> Sequence[Leaf]:
        return self.origin, self.offset

    def rebuilt(self, leaves: Sequence[Leaf]) -> "Pointer":
        origin, offset = leaves
        assert isinstance(origin, MemRef) and isinstance(offset, Scalar)
        return Pointer(origin, offset)

    def has_type(self, type: Type) -> bool:
        return isinstance(type, PointerType)


@frozen(eq=False)
class Pointers:
    """A vector of pointers that have one origin."""

    origin: MemRef
    offsets: Tensor

    def __getitem__(self, lane: Index) -> Pointer:
        return Pointer(self.origin, self.offsets[lane])

    def leaves(self) -> Sequence[Leaf]:
        return self.origin, self.offsets

    def rebuilt(self, leaves: Sequence[Leaf]) -> "Pointers":
        origin, offsets = leaves
        assert isinstance(origin, MemRef) and isinstance(offsets, Tensor)
        return Pointers(origin, offsets)

    def has_type(self, type: Type) -> bool:
        return isinstance(type, VectorType) and isinstance(element_of(type), PointerType)
