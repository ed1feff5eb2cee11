"""One side's memory, as the writes that it has made."""

from collections.abc import Callable

from mlir_prove.checker.rules.every_rank.errors import not_covered
from mlir_prove.checker.rules.every_rank.side import Side
from mlir_prove.checker.rules.every_rank.values import Buffer, View
from mlir_prove.checker.rules.every_rank.world import Cell, is_one_to_one
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import Index, Scalar, choose, has_elements

Contents = Callable[[Cell], Scalar]


class Memory:
    """A body has no branches, so whether a buffer is freed does not depend on the input.

    `written` says of each argument whether it is written. A side `has_returned` once one of its
    results has turned out to be a new buffer.
    """

    def __init__(self, side: Side) -> None:
        self._side, self._world = side, side.world
        self.contents: Contents = self._world.first_contents
        self.freed: set[Buffer] = set()
        self.written: dict[Buffer, Term] = {}
        self.has_clones = self.has_returned = False

    def _touch(self, view: View, index: Index) -> Cell:
        if view.buffer in self.freed:
            raise not_covered(self._side.op, "uses a freed buffer")
        cell = self._world.cell(view, index)
        if view.embedding is None:
            self._side.require(self._world.is_allocated(cell))
        return cell

    def _touch_all(self, view: View) -> None:
        index = self._world.index(0, view)
        with self._side.under(self._world.is_within(index, view.shape)):
            self._touch(view, index)

    def _change(self, buffer: Buffer, where: Term) -> None:
        if buffer.kind == "tensor" or (self.has_clones and not self._side.is_source):
            raise not_covered(self._side.op, "changes a buffer that may be shared")
        if buffer.kind == "argument":
            self.written[buffer] = self.written.get(buffer, FALSE) | where

    def load(self, view: View, index: Index) -> Scalar:
        return self.contents(self._touch(view, index))

    def snapshot(self, view: View) -> Callable[[Index], Scalar]:
        self._touch_all(view)
        contents = self.contents
        return lambda index: contents(self._world.cell(view, index))

    def store(self, view: View, index: Index, element: Scalar) -> None:
        self._change(view.buffer, TRUE)
        own, old = self._touch(view, index), self.contents

        def contents(cell: Cell) -> Scalar:
            is_hit = self._world.is_same(own, cell)
            return old(cell) if is_hit is FALSE else choose(is_hit, element, old(cell))

        self.contents = contents

    def overwrite(self, view: View, element: Callable[[Index], Scalar]) -> None:
        if not self._side.is_source and not is_one_to_one(view):
            raise not_covered(self._side.op, "writes a view that may overlap itself")
        self._change(view.buffer, self._side.axes.every(has_elements(view.shape)))
        self._touch_all(view)
        old, own = self.contents, view.buffer

        def contents(cell: Cell) -> Scalar:
            other = cell.buffer
            are_alike = own.kind == other.kind == "argument" and own.element == other.element
            if own is not other and not are_alike:
                return old(cell)
            inside, index = self._world.hit(view, cell)
            return choose(inside, element(index), old(cell))

        self.contents = contents

    def free(self, view: View) -> None:
        buffer = view.buffer
        if buffer.kind != "heap" or buffer in self.freed or view.descriptor is not buffer.root:
            raise not_covered(self._side.op, "frees what the function did not just allocate")
        self._change(buffer, TRUE)
        self.freed.add(buffer)
