"""Memrefs: a descriptor, and the allocation that it describes."""

from collections.abc import Callable, Collection
from typing import Literal

from attrs import evolve, frozen

from mlir_prove.ir.types import Type, VectorType
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import dot
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.values.backing import Storage
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.leaf import Indivisible
from mlir_prove.semantics.values.scalars import element_of
from mlir_prove.semantics.values.shapes import Index
from mlir_prove.semantics.values.tensors import Tensor

# `constant` is a constant global, `tensor` the read-only buffer of a tensor, and `external` one
# that an external function has handed out and may still use.
Kind = Literal["argument", "global", "constant", "heap", "stack", "tensor", "external"]


@frozen(eq=False)
class Descriptor:
    """Element `i` lives `offset + sum(i[k] * strides[k])` elements after the base."""

    offset: Term
    sizes: tuple[Term, ...]
    strides: tuple[Term, ...]

    def position(self, index: Index) -> Term:
        return self.offset + dot(index, self.strides)

    @property
    def fields(self) -> tuple[Term, ...]:
        return self.offset, *self.sizes, *self.strides


def live_slot(slot: str) -> str:
    return f"{slot} is live"


def released_slot(slot: str) -> str:
    """Poison where `to_tensor writable` gave an element away."""
    return f"{slot} is released"


@frozen(eq=False)
class Block:
    """The `size` bytes that LLVM's `malloc` or `alloca` gave. The cells start after `padding`.

    If it holds pointers, `fields` has the type at each byte where something was ever stored, and
    `depth` says in how many loops it was made.
    """

    padding: Term
    size: Term
    has_more_bytes: bool
    fields: dict[int, Type] | None = None
    depth: int = 0


@frozen(eq=False)
class Allocation:
    """A block of `capacity` elements, whose contents are in the memory slot `slot`.

    The slot is indexed by address, or, if there is a `grid`, by the coordinates of that view.
    Allocations that may be one and the same share a slot; `identity` then comes first in the index.
    """

    name: str
    kind: Kind
    element: Type
    slot: str
    capacity: Term
    pointer: Term
    grid: Descriptor | None = None
    identity: tuple[Term, ...] = ()
    clone_of: "MemRef | None" = None
    buffer_of: Tensor | None = None
    alignment: int = 1
    # It stands for a tensor that is marked `bufferization.writable = false`.
    is_protected: bool = False
    block: Block | None = None
    # `memref.alloc` made it, and so its lowering is known.
    is_from_malloc: bool = False

    @property
    def live_slot(self) -> str:
        return live_slot(self.slot)

    @property
    def released_slot(self) -> str:
        return released_slot(self.slot)

    @property
    def is_shared(self) -> bool:
        return self.kind in ("argument", "global", "external")

    @property
    def is_read_only(self) -> bool:
        return self.kind in ("constant", "tensor")


@frozen(eq=False)
class Place:
    """Where a view lies if `guard` holds. `base` counts the allocation's elements.

    `embedding` takes its indices to the allocation's grid. An `unchecked` view was reinterpreted,
    so that being inside it does not mean being inside the allocation. A pointer's cells may be
    `packed_as` the lanes of a vector, which do not lie as in an array.
    """

    allocation: Allocation
    base: Term = ZERO
    embedding: Embedding | None = None
    unchecked: bool = False
    guard: Term = TRUE
    packed_as: VectorType | None = None
    # The base of a buffer that was passed as one pointer, which is then the allocated one too.
    bare_base: Term | None = None


@frozen(eq=False)
class MemRef(Indivisible):
    """A view of one of `places`; there are several after a branch or a select.

    Where it `is_retyped`, a type has replaced a field that was exempt from agreeing with it.
    """

    element: Type
    descriptor: Descriptor
    places: tuple[Place, ...]
    poison: Term = FALSE
    is_retyped: Term = FALSE

    @property
    def shape(self) -> tuple[Term, ...]:
        return self.descriptor.sizes

    @property
    def rank(self) -> int:
        return len(self.shape)

    def poisoned(self, condition: Term) -> "MemRef":
        return evolve(self, poison=self.poison | condition)

    def faulted(self, fault: Term, shapeless: Term) -> "MemRef":
        return self.poisoned(fault).poisoned(shapeless)

    def has_type(self, type: Type) -> bool:
        return self.element == element_of(type)

    def check_scope(self, scope: Collection[Term]) -> None:
        check_bound((*self.descriptor.fields, self.poison), scope)

    def viewed(self, descriptor: Descriptor, embedding: Embedding) -> "MemRef":
        """Some of the same elements, which `embedding` finds among this view's."""
        return self._changed(
            descriptor, lambda p: evolve(p, embedding=p.embedding and embedding.inside(p.embedding))
        )

    def reinterpreted(self, descriptor: Descriptor, shift: Term = ZERO) -> "MemRef":
        """Any view from the same base, or from `shift` elements after it."""
        return self._changed(
            descriptor, lambda p: evolve(p, base=p.base + shift, embedding=None, unchecked=True)
        )

    def _changed(self, descriptor: Descriptor, change: Callable[[Place], Place]) -> "MemRef":
        return evolve(self, descriptor=descriptor, places=tuple(map(change, self.places)))


@frozen
class Mirror(Storage):
    """The buffer that `to_tensor` took a tensor from, and what it held then.

    It `keeps_indices` if each element of the tensor would lie at the same index of the buffer.
    """

    memref: MemRef
    snapshot: Tensor
    is_writable: bool = False
    keeps_indices: bool = True
