"""A value, and what the lowering to LLVM makes of it."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.llvm.conversion import lowered
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import (
    I64,
    ComplexType,
    MemRefType,
    PointerType,
    Type,
    VectorType,
)
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.lowered import descriptors
from mlir_prove.semantics.lowered.places import ADDRESS_WIDTH, from_first_cell, in_bytes
from mlir_prove.semantics.lowered.vectors import as_rows, from_rows
from mlir_prove.semantics.memory.addressing import is_alike
from mlir_prove.semantics.memory.cells import same_allocation
from mlir_prove.semantics.memory.layouts import row_major
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import any_of, implies
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, ZERO, integer
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    element_of,
    from_parts,
    index_width,
    parts_of,
    poison,
)
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.memrefs import MemRef, Place
from mlir_prove.semantics.values.pointers import Pointer

# How many elements after a pointer into a new block a concrete run compares.
_COMPARED = 4096


def converted(run: RunState, op: Operation, inputs: Sequence[AnyValue]) -> list[AnyValue] | None:
    """`None` unless the one side of the cast is the lowering of the other."""
    if run.is_in_adapter and not op.results:
        _keep_apart(run, *inputs)
        return []
    if len(inputs) != 1:
        return None
    (value,), old, (new, *rest) = inputs, op.operands[0].type, [r.type for r in op.results]
    if isinstance(value, Pointer) and isinstance(new, MemRefType) and rest == [I64] * 3:
        return _allocation_and_offset(run, value, new, _is_final(run, op))
    if rest:
        return None
    if isinstance(old, MemRefType) and isinstance(new, PointerType):
        assert isinstance(value, MemRef)
        if run.is_in_adapter:
            bare = [
                evolve(p, bare_base=p.base) if p.allocation.is_shared else p for p in value.places
            ]
            value = evolve(value, places=tuple(bare))
        return [descriptors.aligned_pointer(value, old)]
    if isinstance(value, Pointer) and isinstance(new, MemRefType):
        is_static = new.shape is not None and None not in new.shape
        is_final = _is_final(run, op)
        return [descriptors.from_bare_pointer(run, value, new, is_final)] if is_static else None
    if lowered(old, index_width()) == new:
        return [_down(run, value, old, new)]
    return [_up(run, op, value, new)] if lowered(new, index_width()) == old else None


def _keep_apart(run: RunState, slot: AnyValue, *others: AnyValue) -> None:
    assert isinstance(slot, Pointer)
    leaves = [leaf for value in others for leaf in value.leaves()]
    reached = [place for leaf in leaves if isinstance(leaf, MemRef) for place in leaf.places]
    for own in slot.places:
        meets = any_of([other.guard & same_allocation(own, other) for other in reached])
        is_apart = FALSE if own.allocation.is_shared else ~meets
        failure = "a callee can reach the memory for its result in another way"
        run.maybe_undefined_unless(implies(own.guard, is_apart), failure)


def _is_final(run: RunState, op: Operation) -> bool:
    """Whether the checked function returns its result on every path from here."""
    users, block = run.program.flow.users[op.results[0]], run.program.function.body
    is_returned = any(user.name == "func.return" and user in block.operations for user in users)
    return is_returned and len(run.callers) == 1


def _retyped(value: Scalar, type: Type) -> Scalar:
    if not is_alike(value.type, type):
        raise Unsupported("a cast between a float that LLVM lacks and its bits")
    return Scalar(type, value.term, value.poison)


def _down(run: RunState, value: AnyValue, old: Type, new: Type) -> AnyValue:
    if isinstance(value, MemRef):
        assert isinstance(old, MemRefType)
        return descriptors.to_descriptor(run, value, old, new)
    if isinstance(value, Tensor):
        lane = lowered(element_of(old), index_width())
        assert lane is not None
        return as_rows(run, evolve(value, element=_retyped(value.element, lane)), new)
    assert isinstance(value, Scalar)
    if isinstance(old, ComplexType):
        return Aggregate(new, tuple(parts_of(value)))
    return _retyped(value, new)


def _up(run: RunState, op: Operation, value: AnyValue, new: Type) -> AnyValue:
    if isinstance(new, MemRefType):
        assert isinstance(value, Aggregate)
        return descriptors.from_descriptor(run, value, new, _is_final(run, op))
    if isinstance(new, VectorType):
        vector = from_rows(run, value, len(new.shape))
        return evolve(vector, element=_retyped(vector.element, new.element))
    scalars = [leaf for leaf in value.leaves() if isinstance(leaf, Scalar)]
    return from_parts(*scalars) if isinstance(new, ComplexType) else _retyped(scalars[0], new)


def _allocation_and_offset(
    run: RunState, pointer: Pointer, type: MemRefType, is_final: bool
) -> list[AnyValue]:
    """The cells that other code can reach through a pointer, how many bytes into them it lies,
    how many more its allocation has (-1 if it is into none), and how many of those come first.
    """
    made = [
        p.allocation for p in pointer.places if p.allocation.kind not in ("argument", "external")
    ]
    if run.is_replaying and run.side == "source" and not all(buffer.block for buffer in made):
        # How a memref is padded is up to its lowering, so no difference in that may refute.
        nothing = MemRef(type.element, row_major([ZERO]), pointer.places, TRUE)
        return [nothing, *[poison(I64)] * 3]
    places, size, offset, spare, padding = [], ZERO, pointer.offset.term, -ONE, ZERO
    for place in pointer.places:
        allocation, block = place.allocation, place.allocation.block
        is_array = not place.packed_as and not (block and block.fields is not None)
        if not (is_array and is_alike(allocation.element, type.element)):
            raise Inexpressible("a pointer that other code is given may be to another type")
        places.append(Place(allocation, unchecked=True, guard=place.guard))
        size = ite(place.guard, allocation.capacity, size)
        offset = ite(place.guard, from_first_cell(pointer, place), offset)
        cells = in_bytes(place, allocation.capacity)
        more = block.size - cells if block and not run.is_replaying else ZERO
        spare = ite(place.guard, more, spare)
        padding = ite(place.guard, block.padding if block else ZERO, padding)
    numbers = [
        Scalar(I64, integers.wrap(n, ADDRESS_WIDTH), pointer.poison)
        for n in (offset, spare, padding)
    ]
    if is_final and run.is_replaying and any(not p.allocation.is_shared for p in places):
        # A new block may be larger than the source's, and start further from its array.
        first = descriptors.from_pointer(run, pointer, type, row_major([integer(_COMPARED)]))
        return [first, poison(I64), numbers[1], poison(I64)]
    return [MemRef(type.element, row_major([size]), tuple(places), pointer.poison), *numbers]
