"""Loading and storing a value of any type through a pointer."""

from mlir_prove.ir.llvm.allocations import is_complex
from mlir_prove.ir.llvm.layout import (
    as_vector,
    has_plain_lanes,
    lies_as_array,
    members,
    offsets_of,
    padding_in,
)
from mlir_prove.ir.types import ArrayType, ComplexType, PointerType, StructType, Type, VectorType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered import pieces, records
from mlir_prove.semantics.lowered.blanks import blank
from mlir_prove.semantics.lowered.places import may_ask_more, view_at
from mlir_prove.semantics.lowered.vectors import as_rows, from_rows
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.cells import is_in_allocation
from mlir_prove.semantics.memory.layouts import row_major
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import equal
from mlir_prove.semantics.terms.node import TRUE, integer
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    element_of,
    from_parts,
    parts_of,
    poison,
)
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.memrefs import MemRef
from mlir_prove.semantics.values.pointers import BYTE, Pointer


def load(run: RunState, pointer: Pointer, type: Type) -> AnyValue:
    if not pointer.places:
        return blank(run, type, TRUE)
    if view := _complex_cell(run, pointer, type):
        return Aggregate(type, tuple(parts_of(access.load(run, view, []))))
    vector = as_vector(type)
    if isinstance(type, StructType | ArrayType) and not vector:
        return Aggregate(type, tuple([load(run, *part) for part in _members(pointer, type)]))
    if records.holds_fields(pointer):
        return records.load(run, pointer, type)
    if vector:
        return as_rows(run, _load_lanes(run, lanes_at(run, pointer, vector)), type)
    view = scalar_at(run, pointer, type)
    return access.load(run, view, []) if view else pieces.load(run, pointer, type)


def store(run: RunState, pointer: Pointer, value: AnyValue, type: Type) -> None:
    if not pointer.places:
        return
    if isinstance(value, Aggregate) and (view := _complex_cell(run, pointer, type)):
        real, imaginary = value.fields
        assert isinstance(real, Scalar) and isinstance(imaginary, Scalar)
        if not (may_ask_more(run) or run.knows(equal(real.poison, imaginary.poison))):
            raise Inexpressible("part of a complex number in memory is poison")
        access.store(run, view, [], from_parts(real, imaginary))
    elif isinstance(value, Aggregate):
        for field, (at, own) in zip(value.fields, _members(pointer, type), strict=True):
            store(run, at, field, own)
        for offset in padding_in(type):
            store(run, pointer.after(integer(offset)), poison(BYTE), BYTE)
    elif records.holds_fields(pointer):
        records.store(run, pointer, value, type)
    elif vector := as_vector(type):
        cells, lanes = lanes_at(run, pointer, vector), from_rows(run, value, 1)
        nested(run, cells.shape, [], lambda at, _: access.store(run, cells, at, lanes[at]))
    else:
        view = scalar_at(run, pointer, type)
        assert isinstance(value, Scalar)
        access.store(run, view, [], value) if view else pieces.store(run, pointer, value)


def _members(pointer: Pointer, type: Type) -> list[tuple[Pointer, Type]]:
    starts = [pointer.after(integer(offset)) for offset in offsets_of(type)]
    return list(zip(starts, members(type), strict=True))


def _complex_cell(run: RunState, pointer: Pointer, type: Type) -> MemRef | None:
    if not (isinstance(type, StructType) and is_complex(type)):
        return None
    number = ComplexType(type.fields[0])
    is_held = any(place.allocation.element == number for place in pointer.places)
    return scalar_at(run, pointer, number) if is_held else None


def scalar_at(run: RunState, pointer: Pointer, type: Type) -> MemRef | None:
    _refuse_pointers(type)
    is_packed = any(place.packed_as for place in pointer.places)
    return None if is_packed else view_at(run, pointer, type)


def _refuse_pointers(type: Type) -> None:
    if isinstance(element_of(type), PointerType):
        raise Inexpressible("a pointer is kept in memory that holds numbers")


def lanes_at(run: RunState, pointer: Pointer, vector: VectorType) -> MemRef:
    """The cells that a vector, or an array of its rows, takes up."""
    _refuse_pointers(vector)
    is_row = len(vector.shape) == 1
    row = vector if is_row else VectorType(vector.shape[-1:], vector.element)
    is_plain = has_plain_lanes(row) if is_row else not vector.scalable_axes and lies_as_array(row)
    packings = {place.packed_as for place in pointer.places}
    fits = (packings == {row} and not vector.scalable_axes) or (packings == {None} and is_plain)
    if not (first := view_at(run, pointer, vector.element) if fits else None):
        raise Inexpressible("a vector is accessed in memory that holds another type")
    return first.reinterpreted(row_major(extents(run, vector)))


def _load_lanes(run: RunState, row: MemRef) -> Tensor:
    def lane(index: Index) -> Scalar:
        if not run.modelling.source_loads_rows:
            return access.load(run, row, index)
        # As for the `vector.load` that this is the lowering of.
        is_inside = all_of([is_in_allocation(row, place, index) for place in row.places])
        failure = "a lane of the load is out of bounds"
        run.no_worse_than_source("lanes in bounds", is_inside, failure)
        with run.under(is_inside):
            return access.load(run, row, index).poisoned(~is_inside)

    return run.tabulate(row.shape, lane)
