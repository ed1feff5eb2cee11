"""Blocks that hold pointers, such as descriptors in memory.

Each value that is stored keeps its identity: the block holds a number for it, at the byte where it
starts. It can only be loaded whole and as it was stored.
"""

from mlir_prove.ir.llvm.layout import stored_bytes
from mlir_prove.ir.types import I64, Type
from mlir_prove.semantics.control.branches import joined
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.lowered.blanks import blank
from mlir_prove.semantics.lowered.places import from_first_cell, true_offset
from mlir_prove.semantics.memory.cells import is_live, relies_on_life
from mlir_prove.semantics.state.records import PossibleAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term, integer
from mlir_prove.semantics.values import AnyValue, Scalar
from mlir_prove.semantics.values.memrefs import Allocation, Block
from mlir_prove.semantics.values.pointers import Pointer

_NOTHING = -1


def holds_fields(pointer: Pointer) -> bool:
    blocks = [place.allocation.block for place in pointer.places]
    return any(block and block.fields is not None for block in blocks)


def _slot(allocation: Allocation) -> str:
    return f"the fields of {allocation.slot}"


def clear(run: RunState, allocation: Allocation) -> None:
    nothing = Scalar(I64, integer(_NOTHING))
    run.memory[_slot(allocation)] = run.tabulate([allocation.capacity], lambda _: nothing)


def lend(run: RunState, pointer: Pointer) -> None:
    """Whoever has filled this block may use it again, so nothing else may write it."""
    run.memory.lent |= {_slot(place.allocation) for place in pointer.places}


def freeze(run: RunState, pointer: Pointer) -> None:
    """An unranked memref goes on pointing at this block, though a run reads it just once."""
    run.memory.frozen |= {_slot(place.allocation) for place in pointer.places}


def require_unfrozen(run: RunState, pointer: Pointer) -> None:
    if any(_slot(place.allocation) in run.memory.frozen for place in pointer.places):
        raise Inexpressible(
            "the descriptor of an unranked memref is changed or freed after its cast"
        )


class _Record:
    """`size` bytes at `pointer`, which are about to be accessed."""

    def __init__(self, run: RunState, pointer: Pointer, size: int) -> None:
        (place, *others) = pointer.places
        block = place.allocation.block
        if others or block is None or block.fields is None or block.padding.hi:
            raise Inexpressible("a block that holds pointers is chosen by a branch")
        self._run, self._slot, self._name = run, _slot(place.allocation), place.allocation.name
        self._block: Block = block
        self._pointer = pointer
        self.fields: dict[int, Type] = block.fields
        self.start = run.decided(true_offset(run, from_first_cell(pointer, place)))
        run.hazards += 1
        run.undefined_unless(is_live(run, pointer.origin), "the buffer is used after it was freed")
        relies_on_life(run, pointer.places)
        is_inside = (self.start >= 0) & (self.start + size <= block.size)
        run.undefined_unless(is_inside, "the access leaves the allocation")

    def within(self, start: int, size: int) -> dict[int, Type]:
        """The fields that lie there, none of which may stick out."""
        spans = {at: at + stored_bytes(type) for at, type in self.fields.items()}
        met = [at for at, end in spans.items() if at < start + size and start < end]
        if any(at < start or spans[at] > start + size for at in met):
            raise Inexpressible(f"part of a field of {self._name} is accessed")
        return {at: self.fields[at] for at in met}

    def declare(self, at: int, type: Type) -> None:
        if self.within(at, stored_bytes(type)) not in ({}, {at: type}):
            raise Inexpressible(f"a field of {self._name} is used as another type")
        self.fields[at] = type

    def _note_access(self, at: int, is_write: bool) -> None:
        if (run := self._run).memory.watchers:
            run.record_access(PossibleAccess(self._slot, (integer(at),), run.here, is_write))

    def number_at(self, at: int) -> Term:
        self._note_access(at, is_write=False)
        return self._run.decided(self._run.memory[self._slot][[integer(at)]].term)

    def put(self, at: int, type: Type, number: Term) -> None:
        run = self._run
        if len(run.scope) != self._block.depth:
            raise Inexpressible("a loop stores a pointer in a block from outside it")
        require_unfrozen(run, self._pointer)
        if self._slot in run.memory.lent:
            failure = "a descriptor that is only lent is written"
            run.no_worse_than_source(failure, FALSE, failure)
        self.declare(at, type)
        self._note_access(at, is_write=True)
        run.memory[self._slot] = run.updated(
            run.memory[self._slot], [integer(at)], Scalar(I64, number)
        )

    @property
    def known_start(self) -> int:
        if not self.start.is_constant:
            raise Inexpressible(f"{self._name} is written at an offset that is not constant")
        return self.start.value


def store(run: RunState, pointer: Pointer, value: AnyValue, type: Type) -> None:
    record = _Record(run, pointer, stored_bytes(type))
    run.memory.fields.append(value)
    record.put(record.known_start, type, integer(len(run.memory.fields) - 1))


def load(run: RunState, pointer: Pointer, type: Type) -> AnyValue:
    record = _Record(run, pointer, stored_bytes(type))
    if record.start.is_constant:
        record.declare(record.start.value, type)
        return _value(run, record.number_at(record.start.value), type)
    first, *others = [at for at, own in record.fields.items() if own == type] or [_NOTHING]
    if not run.knows(any_of([record.start.eq(at) for at in (first, *others)])):
        raise Inexpressible("a load from a block of pointers may miss its fields")
    found = _value(run, record.number_at(first), type)
    for at in others:
        found = joined(run, record.start.eq(at), _value(run, record.number_at(at), type), found)
    return found


def _value(run: RunState, number: Term, type: Type) -> AnyValue:
    if number.op == "ite":
        condition, *arms = number.args
        found: AnyValue = joined(run, condition, *[_value(run, arm, type) for arm in arms])
        return found
    if not number.is_constant:
        raise Inexpressible("it is not known which pointer a load gives")
    return blank(run, type, TRUE) if number.value == _NOTHING else run.memory.fields[number.value]


def copy(run: RunState, source: Pointer, target: Pointer, size: Term) -> None:
    if not (size.is_constant and holds_fields(source) and holds_fields(target)):
        raise Inexpressible("pointers are copied as bytes")
    reader, writer = _Record(run, source, size.value), _Record(run, target, size.value)
    if source.places[0].allocation is target.places[0].allocation:
        raise Inexpressible("pointers are copied within one block")
    shift = writer.known_start - reader.known_start
    for at, type in writer.within(writer.known_start, size.value).items():
        writer.put(at, type, integer(_NOTHING))
    for at, type in reader.within(reader.known_start, size.value).items():
        writer.put(at + shift, type, reader.number_at(at))
