"""Accesses that take up only part of a cell, or have another type. Only a concrete run has them."""

from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered.places import from_first_cell, true_offset
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.bytes import from_bytes, to_bytes
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import FALSE, integer
from mlir_prove.semantics.values import Scalar, holds_floats, parts_of, poison, width_of
from mlir_prove.semantics.values.memrefs import MemRef, Place
from mlir_prove.semantics.values.pointers import AT_BASE, BYTE, Pointer

_MISFIT = "memory is accessed as another type than it holds, or between two elements"


def _cells(run: RunState, pointer: Pointer, size: int) -> list[tuple[MemRef, range]]:
    """Each cell that the bytes lie in, and which of its bytes those are."""
    places = [place for place in pointer.places if run.decided(place.guard) is not FALSE]
    if not run.is_replaying or run.scope or len(places) != 1 or places[0].packed_as:
        raise Inexpressible(_MISFIT)
    allocation = places[0].allocation
    start = run.decided(true_offset(run, from_first_cell(pointer, places[0]))).value
    unit = bytes_of(allocation.element)
    return [
        (
            MemRef(allocation.element, AT_BASE, (Place(allocation, integer(n), unchecked=True),)),
            range(max(start - n * unit, 0), min(start + size - n * unit, unit)),
        )
        for n in range(start // unit, (start + size - 1) // unit + 1)
    ]


def as_bytes(run: RunState, scalar: Scalar) -> list[Scalar]:
    """Those that a store of it writes."""
    parts = parts_of(scalar) if holds_floats(scalar.type) else []
    may_be_nan = any(run.decided(floats.is_nan(p.term) & ~p.poison) is not FALSE for p in parts)
    if scalar.width % 8 or may_be_nan:
        raise Inexpressible("some bits of a value in memory are not specified")
    return [byte.mapped(run.decided) for byte in to_bytes(run, scalar)]


def _padded(run: RunState, cell: Scalar) -> list[Scalar]:
    own = as_bytes(run, cell)
    return [*own, *[poison(BYTE)] * (bytes_of(cell.type) - len(own))]


def load_bytes(run: RunState, pointer: Pointer, size: int) -> list[Scalar]:
    cells = _cells(run, pointer, size)
    return [_padded(run, access.load(run, cell, []))[at] for cell, span in cells for at in span]


def store_bytes(run: RunState, pointer: Pointer, values: list[Scalar]) -> None:
    """A cell is poison as a whole, so it cannot be left so in part."""
    rest = iter(values)
    for cell, span in _cells(run, pointer, len(values)):
        old, given = as_bytes(run, access.load(run, cell, [])), {at: next(rest) for at in span}
        new = [given.get(at, byte) for at, byte in enumerate(old)]
        if len({run.decided(byte.poison) for byte in new}) > 1:
            raise Inexpressible("part of an element is left poison")
        access.store(run, cell, [], from_bytes(new, cell.element).mapped(run.decided))


def load(run: RunState, pointer: Pointer, type: Type) -> Scalar:
    if width_of(type) % 8:
        raise Inexpressible(_MISFIT)
    return from_bytes(load_bytes(run, pointer, width_of(type) // 8), type)


def store(run: RunState, pointer: Pointer, value: Scalar) -> None:
    _cells(run, pointer, 1)
    store_bytes(run, pointer, as_bytes(run, value))
