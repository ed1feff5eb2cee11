"""Tensors and memrefs whose lists have one entry for all the open axes."""

from collections.abc import Callable
from typing import Literal

from attrs import frozen

from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.ir.types import Type
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index, Scalar
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import Descriptor


@frozen(eq=False)
class Array:
    """A tensor. An element is closed, and means nothing unless its index is in range."""

    shape: tuple[Term, ...]
    place: Place
    element: Callable[[Index], Scalar]


@frozen(eq=False)
class Buffer:
    """An allocation. One that the function made has `contents` to start with.

    `root` is the view that it came as, which does not overlap itself.
    """

    name: str
    kind: Literal["argument", "heap", "tensor"]
    element: Type
    root: Descriptor
    place: Place
    contents: Callable[[Index], Scalar] | None = None


@frozen(eq=False)
class View:
    """A memref. `embedding` finds its elements in the root, unless it was reinterpreted."""

    buffer: Buffer
    descriptor: Descriptor
    place: Place
    embedding: Embedding | None

    @property
    def shape(self) -> tuple[Term, ...]:
        return self.descriptor.sizes


Held = Scalar | Array | View
