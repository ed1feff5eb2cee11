"""Concrete buffers: laying out arguments, inverting views, and finding races."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from mlir_prove.semantics.concrete import evaluate
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.memory.access import overwrite
from mlir_prove.semantics.memory.addressing import address_of
from mlir_prove.semantics.memory.allocation import create_slots
from mlir_prove.semantics.memory.arguments import Parameter, alias_classes, on_grid
from mlir_prove.semantics.memory.layouts import end_of, is_row_major, lowest_of
from mlir_prove.semantics.replay.valuation import Valuation
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.records import CertainAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import INT, ZERO, Term, boolean, integer, variables
from mlir_prove.semantics.values import Index, Leaf, element_of
from mlir_prove.semantics.values.indexing import Embedding, delinearize, linearize
from mlir_prove.semantics.values.memrefs import Allocation, Descriptor, Kind, MemRef, Place

_MOST_POSITIONS = evaluate.LARGEST_ARRAY // 8


def positions(descriptor: Descriptor, base: int = 0) -> Array:
    """The address of each element of a view."""
    shape = [max(size.value, 0) for size in descriptor.sizes]
    # An empty axis makes the others no cheaper.
    if math.prod(filter(None, shape)) > _MOST_POSITIONS:
        raise TooLarge(f"a strided view has the sizes {shape}")
    found = np.full(shape, base + descriptor.offset.value)
    for axis, stride in zip(np.ix_(*map(np.arange, shape)), descriptor.strides, strict=True):
        found += axis * stride.value
    return found


def is_distinct(descriptor: Descriptor) -> bool:
    if is_row_major(descriptor) or not all(field.is_constant for field in descriptor.fields):
        return True
    reach = 1
    for stride, size in sorted(
        zip([abs(s.value) for s in descriptor.strides], descriptor.sizes, strict=True),
        key=lambda axis: axis[0],
    ):
        if size.value > 1 and stride < reach:
            found = positions(descriptor)
            return np.unique(found).size == found.size
        reach += stride * (size.value - 1)
    return True


def placed(
    run: RunState, valuation: Valuation, descriptors: dict[Parameter, Descriptor]
) -> dict[str, Leaf]:
    """Arguments with the same `allocation` number share one, if they are allowed to."""
    shared = [parameter for parameter in descriptors if parameter.is_shared]
    classes = alias_classes(shared) if run.modelling.aliasing else []
    groups: dict[object, list[Parameter]] = {}
    for parameter in descriptors:
        key: object = parameter
        for number, members in enumerate(classes):
            if parameter in members:
                own = shared.index(parameter)
                which = InputKey(parameter.name, "allocation")
                key = (
                    number,
                    own if parameter.kind == "global" else run.input_size(which, 0, own).value,
                )
        groups.setdefault(key, []).append(parameter)
    found: dict[str, Leaf] = {}
    for members in groups.values():
        found |= _one_allocation(
            run, valuation, {member: descriptors[member] for member in members}
        )
    return found


def _one_allocation(
    run: RunState, valuation: Valuation, views: dict[Parameter, Descriptor]
) -> dict[str, MemRef]:
    bases, capacity = {}, 0
    for parameter, descriptor in views.items():
        is_global = parameter.kind == "global"
        bases[parameter] = (
            ZERO if is_global else run.input_size(InputKey(parameter.name, "base"), 0, 0)
        )
        end = bases[parameter] + end_of(descriptor)
        room = end if is_global else run.input_size(InputKey(parameter.name, "capacity"), 0, end)
        capacity = max(capacity, end.value, room.value)
        lowest = bases[parameter] + lowest_of(descriptor)
        world.check_layout(run, parameter.name, lowest=lowest.value)
    (first, descriptor), *_ = views.items()
    name, element = first.name, element_of(first.type)
    is_plain = len(views) == 1 and is_row_major(descriptor) and capacity == end_of(descriptor).value
    if is_plain and InputKey(name, "memory") not in valuation.cells.keys() | valuation.suggested:
        return {name: on_grid(run, first, descriptor)}
    kind: Kind = "global" if any(parameter.kind == "global" for parameter in views) else "argument"
    allocation = Allocation(
        name, kind, element, name, integer(capacity), run.input_pointer(InputKey(name, "address"))
    )
    cells = run.input_tensor(InputKey(name, "memory"), element, [allocation.capacity])
    create_slots(run, allocation, cells.shape, cells.__getitem__)
    found = {p.name: MemRef(element, d, (Place(allocation, bases[p]),)) for p, d in views.items()}
    for parameter, view in zip(views, found.values(), strict=True):
        is_given = InputKey(parameter.name) in valuation.cells.keys() | valuation.suggested
        if parameter.role == "holds" or is_given:
            overwrite(
                run,
                view,
                run.input_tensor(InputKey(parameter.name), element, view.shape).__getitem__,
            )
    return found


def by_table(
    memref: MemRef, place: Place, read_of: Callable[[Array, str, Index], Term]
) -> Embedding:
    """Any concrete view can be inverted, by a table from each address to the element there."""
    capacity, grid = place.allocation.capacity.value, place.allocation.grid
    if capacity > _MOST_POSITIONS:
        raise TooLarge(f"a buffer has {capacity} elements")
    addresses = positions(memref.descriptor, place.base.value).reshape(-1)
    inside = np.flatnonzero((addresses >= 0) & (addresses < capacity))
    owners = np.full(max(capacity, 1), -1)
    owners[addresses[inside]] = inside

    def outward(index: Index) -> Index:
        address = address_of(memref, place, index)
        return [address] if grid is None else delinearize(address, grid.sizes)

    def inward(cell: Index) -> tuple[Term, Index]:
        owner = read_of(owners, INT, cell if grid is None else [linearize(cell, grid.sizes)])
        return owner >= 0, delinearize(owner, memref.shape)

    return Embedding(outward, inward, boolean(np.count_nonzero(owners >= 0) == inside.size))


def has_race(run: RunState, threads: Sequence[tuple[Term, Sequence[CertainAccess]]]) -> bool:
    accesses = [(trip, access) for trip, seen in threads for access in dict.fromkeys(seen)]
    for slot in sorted({access.slot for _, access in accesses if access.is_write}):
        shape = run.memory[slot].shape
        size = math.prod([max(extent.value, 0) for extent in shape])
        if size > _MOST_POSITIONS:
            raise TooLarge(f"a buffer has {size} elements")
        first, last, written = np.full(size, 2**62), np.full(size, -1), np.zeros(size, bool)
        for trip, access in accesses:
            if access.slot == slot:
                terms = [linearize(access.cell, shape), trip, access.context]
                indices = variables(*terms)
                terms[2] &= evaluate.in_range(indices)
                if evaluate.grid_size(*terms) > _MOST_POSITIONS:
                    raise TooLarge("a parallel loop makes too many accesses to check for races")
                grids = [evaluate.on_grid(term, indices, run.knowledge.budget) for term in terms]
                cells, trips, happens = np.broadcast_arrays(*grids)
                happens = happens & (cells >= 0) & (cells < size)
                cells, trips = cells[happens].astype(np.int64), trips[happens].astype(np.int64)
                np.minimum.at(first, cells, trips)
                np.maximum.at(last, cells, trips)
                written[cells] |= access.is_write
        if (written & (first != last)).any():
            return True
    return False
