"""Concrete values as text: single elements, and windows on arrays."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from mlir_prove.checker.counterexample.data import Grid, Row, View
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import I1, ComplexType, FloatType, Type
from mlir_prove.semantics.kernels.numbers import Array, float_dtype, part_of
from mlir_prove.semantics.memory.addressing import address_of
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.replay.valuation import Cells
from mlir_prove.semantics.terms.node import TRUE, integer
from mlir_prove.semantics.values import Tensor, domain_of
from mlir_prove.semantics.values.memrefs import MemRef, Place

POISON = "poison"

# The most cells of a buffer that are drawn.
MOST_ADDRESSES = 256

_MOST_ROWS = 8
_MOST_COLUMNS = 16
_ROW_WIDTH = 72


def float_text(value: float, sort: str) -> str:
    """The shortest decimal that names this float and no other of its type."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else repr(value)
    if value.is_integer() and abs(value) < 2**24:
        return repr(value)
    if sort in ("f32", "f64"):
        return repr(float(str(float_dtype(sort).type(value))))
    encode = FORMATS[sort].encode
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return repr(next((near for near in candidates if encode(near) == encode(value)), value))


def part_arrays(values: Array, type: ComplexType) -> list[Array]:
    return [part_of(values, which, domain_of(type.element)[0]) for which in (0, 1)]


def element_text(cells: Cells, index: tuple[int, ...], type: Type) -> str:
    if np.broadcast_to(cells.poison, cells.values.shape)[index]:
        return POISON
    value = cells.values[index]
    if isinstance(type, ComplexType):
        parts = [Cells(part) for part in part_arrays(np.asarray(value), type)]
        return f"({', '.join(element_text(part, (), type.element) for part in parts)})"
    if isinstance(type, FloatType):
        return float_text(float(value), type.name)
    return str(bool(value)).lower() if type == I1 else str(int(value))


def cells_of(run: ConcreteRun, tensor: Tensor) -> Cells:
    return Cells(run.whole(tensor.element.term, tensor), run.whole(tensor.element.poison, tensor))


def grids_of(
    arrays: Sequence[Cells], type: Type, around: Sequence[int] = (), marked: Array | None = None
) -> list[Grid]:
    """The same window on each of several arrays of one shape."""
    shape = arrays[0].values.shape
    if 0 in shape:
        return [Grid(shape, ()) for _ in arrays]
    *leading, length = shape or (1,)
    *row, column = around or (0,) * max(len(shape), 1)
    middle = int(np.ravel_multi_index(row, leading)) if leading else 0
    numbers = _window(middle, math.prod(leading), _MOST_ROWS)
    prefixes = [tuple(map(int, np.unravel_index(n, leading))) if leading else () for n in numbers]

    def rows(cells: Cells, columns: range) -> tuple[Row, ...]:
        found = []
        for prefix in prefixes:
            indices = [(*prefix, c)[: len(shape)] for c in columns]
            marks = [n for n, i in enumerate(indices) if marked is not None and marked[i]]
            texts = [element_text(cells, i, type) for i in indices]
            found.append(Row(indices[0], tuple(texts), tuple(marks)))
        return tuple(found)

    widest = [rows(cells, _window(column, length, _MOST_COLUMNS)) for cells in arrays]
    width = max(len(text) for found in widest for one in found for text in one.cells) + 2
    columns = _window(column, length, min(_MOST_COLUMNS, max(_ROW_WIDTH // width, 1)))
    hidden = math.prod(shape) - len(prefixes) * len(columns)
    return [Grid(shape, rows(cells, columns), hidden) for cells in arrays]


def grid_of(cells: Cells, type: Type) -> Grid:
    return grids_of([cells], type)[0]


def _window(middle: int, length: int, size: int) -> range:
    start = max(min(middle - size // 2, length - size), 0)
    return range(start, min(start + size, length))


def place_of(run: ConcreteRun, memref: MemRef) -> Place:
    return next((p for p in memref.places if run.decided(p.guard) is TRUE), memref.places[0])


def view_of(
    run: ConcreteRun, name: str, memref: MemRef, index: Sequence[int] | None = None
) -> View:
    place, descriptor = place_of(run, memref), memref.descriptor
    offset, *fields = [run.decided(field).value for field in descriptor.fields]
    sizes, strides = tuple(fields[: memref.rank]), tuple(fields[memref.rank :])

    def address(index: Sequence[int]) -> int:
        return run.decided(address_of(memref, place, [integer(i) for i in index])).value

    is_small = all(0 < size <= MOST_ADDRESSES for size in sizes)
    indices = islice(np.ndindex(*sizes), MOST_ADDRESSES) if is_small else ()
    has_index = index is not None and len(index) == memref.rank
    return View(
        name,
        place.allocation.name,
        run.decided(place.base).value,
        offset,
        sizes,
        strides,
        tuple(map(address, indices)),
        address(index or ()) if has_index else None,
    )
