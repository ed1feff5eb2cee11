"""From an index into a view to the cells of its allocation."""

from mlir_prove.ir.types import IndexType, IntegerType, Type
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.memory.layouts import is_row_major
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.comparisons import all_within, within
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ONE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import divide_out, factors, product, split
from mlir_prove.semantics.values import Index, width_of
from mlir_prove.semantics.values.indexing import delinearize
from mlir_prove.semantics.values.memrefs import Allocation, Descriptor, MemRef, Place

Cell = tuple[Term, ...]


def bytes_of(type: Type) -> int:
    """As LLVM lays it out: a power of two, or beyond 16 bytes a multiple of that."""
    size = -(-width_of(type) // 8)
    return 1 << (size - 1).bit_length() if size <= 16 else -(-size // 16) * 16


def is_alike(lhs: Type, rhs: Type) -> bool:
    """Whether the two have the same terms, as `index` and the integer that it is lowered to."""
    are_integers = all(isinstance(type, IndexType | IntegerType) for type in (lhs, rhs))
    return lhs == rhs or (are_integers and width_of(lhs) == width_of(rhs))


def cells_per_element(memref: MemRef, place: Place) -> int:
    """More than one for a `memref.view`, whose elements lie in a buffer of bytes."""
    if is_alike(memref.element, place.allocation.element):
        return 1
    if width_of(memref.element) != 8 * bytes_of(memref.element):
        raise Unsupported("a view whose elements do not fill whole bytes")
    return bytes_of(memref.element)


def address_of(memref: MemRef, place: Place, index: Index) -> Term:
    return place.base + memref.descriptor.position(index) * cells_per_element(memref, place)


def pointer_of(memref: MemRef) -> Term:
    """The base pointer, in bytes."""
    pointer = ZERO
    for place in memref.places:
        own = place.allocation.pointer + place.base * bytes_of(place.allocation.element)
        pointer = own if place is memref.places[0] else ite(place.guard, own, pointer)
    return pointer


def cells_of(run: RunState, memref: MemRef, place: Place, index: Index) -> list[Cell]:
    allocation = place.allocation
    if place.embedding is not None:
        return [tuple(place.embedding.outward(index))]
    first = address_of(memref, place, index)
    addresses = [first + part for part in range(cells_per_element(memref, place))]
    if allocation.grid is None:
        return [(*allocation.identity, address) for address in addresses]
    with run.under(place.guard):
        return [_coordinates(run, allocation, allocation.grid, address) for address in addresses]


def _coordinates(run: RunState, allocation: Allocation, grid: Descriptor, address: Term) -> Cell:
    """Reads an address as an index into the grid, if it can be shown to be one."""
    is_dense = is_row_major(grid)
    is_whole = is_dense and allocation.capacity is product(grid.sizes)
    is_static = is_whole and all(stride.is_constant for stride in grid.strides)
    if not is_static and (index := _matched(run, grid, address)) is not None:
        return index
    if is_whole or (is_dense and run.knows(within(address, product(grid.sizes)))):
        return tuple(delinearize(address, grid.sizes))
    raise Inexpressible(f"a reinterpreted view may reach outside the view of {allocation.name}")


def _matched(run: RunState, grid: Descriptor, address: Term) -> Cell | None:
    """The factors of the strides in the address, if they are known to be an index."""
    rest, index = address - grid.offset, [ZERO] * len(grid.sizes)
    for axis in sorted(range(len(index)), key=lambda axis: _size_order(grid.strides[axis])):
        stride = grid.strides[axis]
        if stride.is_constant and grid.sizes[axis] is not ONE:
            index[axis], rest = rest // stride, rest % stride
        elif grid.sizes[axis] is not ONE:
            index[axis], rest = divide_out(rest, stride)
    return tuple(index) if run.knows(rest.eq(0) & all_within(index, grid.sizes)) else None


def is_on_grid(run: RunState, place: Place, address: Term) -> bool:
    """Whether an element of the grid is sure to lie there. That takes no product to show."""
    grid = place.allocation.grid
    if grid is None or all(stride.is_constant for stride in grid.strides):
        return False
    with run.under(place.guard):
        return _matched(run, grid, address) is not None


def _size_order(stride: Term) -> tuple[int, int]:
    degree = max([len(factors(monomial)) for monomial in split(stride)[1]], default=0)
    return -degree, -abs(stride.hi)
