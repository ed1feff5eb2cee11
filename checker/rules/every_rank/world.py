"""What both sides share: the arguments, and the memory that those point into."""

from collections.abc import Hashable, Sequence
from itertools import count

from attrs import frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.every_rank.axes import Axes
from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.checker.rules.every_rank.values import Array, Buffer, Held, View
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import BOOL, FALSE, HUGE, INT, TRUE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    domain_of,
    has_elements,
    is_moderate,
    largest_extent,
)
from mlir_prove.semantics.values.indexing import IDENTITY, row_major_strides
from mlir_prove.semantics.values.memrefs import Descriptor


@frozen
class Cell:
    """Where an element lies. `coordinates` are its index in the root, if that is known.

    `allocation` and `address` mean something only for the memory of arguments.
    """

    buffer: Buffer
    allocation: Term
    address: Term
    coordinates: tuple[Term, ...] | None


class World:
    """`small_shapes` are those that have at most 2^56 elements wherever the source is defined."""

    def __init__(self, options: Options) -> None:
        self.axes, self._assume = Axes(), options.assume
        self.small_shapes: list[Array | View] = []
        self._serials = count()
        self._cells: list[Cell] = []
        self._dense: list[tuple[Descriptor, Place]] = []
        self._hits: dict[Hashable, tuple[View, Cell, Term, Index]] = {}

    def index(self, key: Hashable, shaped: Array | View) -> tuple[Term, ...]:
        """An arbitrary index. Shapes that are laid out alike get the same for one `key`."""
        return self._numbers(("index", key), [None] * len(shaped.shape), shaped.place)

    def _numbers(
        self, key: Hashable, static: Sequence[int | None], place: Place, most: int = HUGE
    ) -> tuple[Term, ...]:
        def unknown(axis: int) -> Term:
            name = key, None if axis == place else axis
            return self.axes.symbol(name, INT, 0, most, is_open=axis == place)

        return tuple(unknown(axis) if n is None else integer(n) for axis, n in enumerate(static))

    def is_within(self, index: Index, shape: Index) -> Term:
        return self.axes.every(all_within(index, shape))

    # Arguments

    def argument(self, name: str, type: Type, place: Place, is_open: bool) -> Held:
        if not isinstance(type, TensorType | MemRefType):
            term = self.axes.symbol(name, *domain_of(type), is_open=is_open)
            is_poison = self.axes.symbol((name, "poison"), BOOL, is_open=is_open)
            return Scalar(type, term, FALSE if "no-poison" in self._assume else is_poison)
        shape = self._numbers((name, "size"), shape_of(type), place, largest_extent())
        if "non-empty" in self._assume:
            self.axes.state(has_elements([size for size in shape if not size.is_constant]))
        if isinstance(type, TensorType):
            found: Array | View = self._tensor(name, type.element, shape, place)
        else:
            root = self.layout(name, type, shape, place)
            self.axes.state(self.axes.all(map(is_moderate, root.fields)))
            found = View(Buffer(name, "argument", type.element, root, place), root, place, IDENTITY)
        self.small_shapes.append(found)
        return found

    def _tensor(self, name: str, type: Type, shape: tuple[Term, ...], place: Place) -> Array:
        """The open part of an index is one number, which is the same for equal parts."""
        numbers: dict[Term, Term] = {}

        def number_of(part: Term) -> Term:
            if part not in numbers:
                own = self.axes.symbol((name, "at", part), INT, 0, HUGE)
                for other, number in numbers.items():
                    self.axes.state(implies(self.axes.every(part.eq(other)), own.eq(number)))
                numbers[part] = own
            return numbers[part]

        def element(index: Index) -> Scalar:
            closed = [number_of(i) if axis == place else i for axis, i in enumerate(index)]
            return self._input(name, type, closed)

        return Array(shape, place, element)

    def _input(self, key: Hashable, type: Type, at: Index) -> Scalar:
        assert not any(map(self.axes.is_open, at))
        term = arrays.read(self.axes.array((key, "elements"), *domain_of(type)), at)
        is_poison = arrays.read(self.axes.array((key, "poisons"), BOOL), at)
        return Scalar(type, term, FALSE if "no-poison" in self._assume else is_poison)

    def layout(self, name: str, type: MemRefType, shape: Index, place: Place) -> Descriptor:
        """Any descriptor that the type permits."""
        if not isinstance(type.layout, StridedLayout):
            return self.dense(shape, place)
        static = type.layout.strides
        strides = self._numbers((name, "stride"), static, place, largest_extent())
        (offset,) = self._numbers((name, "offset"), [type.layout.offset], None, largest_extent())
        positive = self.axes.all(s >= 1 for s, n in zip(strides, static, strict=True) if n is None)
        self.axes.state(implies(self.axes.every(has_elements(shape)), positive))
        return Descriptor(offset, tuple(shape), strides)

    def dense(self, shape: Index, place: Place) -> Descriptor:
        """Row-major. Of a stride that spans open axes, we know only that the shape fixes it."""
        if place is None:
            return Descriptor(ZERO, tuple(shape), row_major_strides(shape))
        spanning = self._numbers(("dense", *shape, place), [None] * (place + 1), place)
        found = Descriptor(ZERO, tuple(shape), spanning + row_major_strides(shape)[place + 1 :])
        for other, other_place in self._dense:
            if (len(other.sizes), other_place) == (len(shape), place):
                alike = self.axes.every(all_equal(shape, other.sizes))
                self.axes.state(implies(alike, all_equal(found.strides, other.strides)))
        self._dense.append((found, place))
        return found

    def fresh_name(self) -> str:
        return f"buffer {next(self._serials)}"

    # Cells

    def position(self, descriptor: Descriptor, place: Place, index: Index) -> Term:
        steps = [i * stride for i, stride in zip(index, descriptor.strides, strict=True)]
        closed = [self.axes.total(s) if axis == place else s for axis, s in enumerate(steps)]
        return descriptor.offset + total(closed)

    def cell(self, view: View, index: Index) -> Cell:
        buffer, axes = view.buffer, self.axes
        coordinates = tuple(view.embedding.outward(index)) if view.embedding else None
        if buffer.kind != "argument":
            assert coordinates is not None
            return Cell(buffer, ZERO, ZERO, coordinates)
        if coordinates is None:
            position = self.position(view.descriptor, view.place, index)
        else:
            position = self.position(buffer.root, buffer.place, coordinates)
        base = axes.symbol((buffer, "base"), INT, 0, largest_extent())
        cell = Cell(buffer, self._allocation(buffer), base + position, coordinates)
        if cell not in self._cells:
            self._relate(cell)
        return cell

    def any_cell(self, buffer: Buffer) -> Cell:
        """Anywhere in the memory that arguments like `buffer` may point into."""
        allocation = self.axes.symbol("any allocation", INT, 0, HUGE)
        return Cell(buffer, allocation, self.axes.symbol("any address", INT, -HUGE, HUGE), None)

    def _allocation(self, buffer: Buffer) -> Term:
        own = self.axes.symbol((buffer, "allocation"), INT, 0, HUGE)
        for other in self._cells if "no-alias" in self._assume else ():
            if other.buffer is not buffer:
                self.axes.state(own.ne(other.allocation))
        return own

    def _relate(self, cell: Cell) -> None:
        """The root lies in its allocation, and gives each index an address of its own."""
        in_root = self._is_in_root(cell)
        self.axes.state(implies(in_root, self.is_allocated(cell)))
        for other in self._cells:
            is_same = self.is_same(cell, other)
            if other.buffer is cell.buffer and cell.coordinates and other.coordinates:
                agree = self.axes.every(all_equal(cell.coordinates, other.coordinates))
                self.axes.state(implies(in_root & self._is_in_root(other) & is_same, agree))
                self.axes.state(implies(agree, is_same))
        self._cells.append(cell)

    def _is_in_root(self, cell: Cell) -> Term:
        index = cell.coordinates
        return FALSE if index is None else self.is_within(index, cell.buffer.root.sizes)

    def is_allocated(self, cell: Cell) -> Term:
        room = self.axes.symbol((cell.buffer, "capacity"), INT, 0, HUGE)
        return (cell.address >= 0) & (cell.address < room)

    def is_same(self, a: Cell, b: Cell) -> Term:
        if a.buffer.kind == b.buffer.kind == "argument" and a.buffer.element == b.buffer.element:
            return a.allocation.eq(b.allocation) & self.axes.equal(a.address, b.address)
        if a.buffer is not b.buffer:
            return FALSE
        assert a.coordinates is not None and b.coordinates is not None
        return self.axes.every(all_equal(a.coordinates, b.coordinates))

    def first_contents(self, cell: Cell) -> Scalar:
        type, contents = cell.buffer.element, cell.buffer.contents
        if contents is None:
            return self._input(("memory", type), type, [cell.allocation, cell.address])
        assert cell.coordinates is not None
        return contents(cell.coordinates)

    def hit(self, view: View, cell: Cell) -> tuple[Term, Index]:
        """Whether the view has `cell` as an element, and an index at which it does."""
        if view.buffer.kind != "argument" and is_one_to_one(view):
            assert view.embedding and cell.coordinates is not None and view.buffer is cell.buffer
            inside, index = view.embedding.inward(cell.coordinates)
            return self.axes.every(inside), index
        key = view.shape, view.place, self.cell(view, self.index("key", view)), cell
        if key not in self._hits:
            inside, index = self.axes.symbol(("hit", key), BOOL), self.index(key, view)
            self._hits[key] = view, cell, inside, index
            self.axes.state(implies(inside, self._is_at(view, index, cell)))
            self._instantiate_misses()
        return self._hits[key][2:]

    def _is_at(self, view: View, index: Index, cell: Cell) -> Term:
        return self.is_within(index, view.shape) & self.is_same(self.cell(view, index), cell)

    def _instantiate_misses(self) -> None:
        """A view that misses a cell misses it at each index that is likely to matter."""
        *earlier, (view, cell, inside, index) = self._hits.values()
        if view.buffer is cell.buffer and view.embedding and cell.coordinates is not None:
            likely = view.embedding.inward(cell.coordinates)[1]
            self.axes.state(implies(self._is_at(view, likely, cell), inside))
        for other, other_cell, is_inside, other_index in earlier:
            if (other_cell, len(other.shape), other.place) == (cell, len(view.shape), view.place):
                self.axes.state(implies(self._is_at(view, other_index, cell), inside))
                self.axes.state(implies(self._is_at(other, index, cell), is_inside))


def is_one_to_one(view: View) -> bool:
    return view.embedding is not None and view.embedding.one_to_one is TRUE
