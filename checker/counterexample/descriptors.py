"""What goes wrong in lowered code, said of the source's memrefs: which field, and which element."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Location
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.llvm.conversion import ALIGNED, OFFSET, SIZES, STRIDES, is_ranked_descriptor
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import LanesType
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered.descriptors import integers_in
from mlir_prove.semantics.lowered.places import from_first_cell
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.replay.buffers import positions
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.terms.node import FALSE, TRUE
from mlir_prove.semantics.values import AnyValue
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.memrefs import MemRef, Place
from mlir_prove.semantics.values.pointers import Pointer


class _Seen(NamedTuple):
    """A memref or a descriptor. `buffer` is the argument that it is a view of, if any."""

    op: Operation
    name: str
    buffer: str | None
    fields: dict[str, int]


def _fields(offset: int, sizes: Sequence[int], strides: Sequence[int]) -> dict[str, int]:
    named = {f"sizes[{axis}]": size for axis, size in enumerate(sizes)}
    return (
        named | {f"strides[{a}]": stride for a, stride in enumerate(strides)} | {"offset": offset}
    )


def _buffer(run: Run, memref: MemRef) -> str | None:
    names = [p.allocation.name for p in memref.places if run.decided(p.guard) is TRUE]
    return next((name for name in names if name in run.memory.shared), None)


def _of_memref(run: Run, op: Operation, name: str, memref: MemRef) -> _Seen:
    offset, *rest = [run.decided(field).value for field in memref.descriptor.fields]
    fields = _fields(offset, rest[: memref.rank], rest[memref.rank :])
    return _Seen(op, name, _buffer(run, memref), fields)


class _Watcher:
    """Notes the first value of each memref and each whole descriptor, and the last of any value."""

    def __init__(self) -> None:
        self.seen: dict[Operation, _Seen] = {}
        self.last: dict[Value, AnyValue] = {}
        self.run: Run | None = None

    def __call__(self, run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        self.run = run
        self.last.update(zip(op.results, results, strict=True))
        for value, result in zip(op.results, results, strict=True):
            if run.scope or op in self.seen or run.is_in_adapter:
                break
            if isinstance(result, MemRef) and not isinstance(value.type, LanesType):
                self.seen[op] = _of_memref(run, op, value.name, result)
            elif op.name == "llvm.insertvalue" and is_ranked_descriptor(value.type):
                assert isinstance(result, Aggregate)
                self._note(run, op, result)
        return results

    def _note(self, run: Run, op: Operation, struct: Aggregate) -> None:
        groups, aligned = (
            [integers_in(struct, at) for at in (OFFSET, SIZES, STRIDES)],
            struct.fields[ALIGNED],
        )
        users = run.program.flow.users[op.results[0]]
        is_last = any(user.name != "llvm.insertvalue" for user in users)
        if is_last and all(run.decided(n.poison) is FALSE for group in groups for n in group):
            (offset,), sizes, strides = [[run.decided(n.term).value for n in g] for g in groups]
            assert isinstance(aligned, Pointer)
            buffer = _buffer(run, aligned.origin)
            self.seen[op] = _Seen(op, op.results[0].name, buffer, _fields(offset, sizes, strides))


def with_descriptor_field(
    found: Counterexample, difference: Difference, replayer: Replayer, budget: Budget
) -> Counterexample:
    """Names a field in which a descriptor departs from the memref that it is most like."""
    old, new = _Watcher(), _Watcher()
    replayer.run("source", difference.valuation, budget, observer=old)
    with contextlib.suppress(Broken):
        replayer.run("target", difference.valuation, budget, difference.variation, new)
    run = difference.source.run
    given = [(n, v) for n, v in difference.source.arguments.items() if isinstance(v, MemRef)]
    memrefs = [*[_of_memref(run, run.op, *argument) for argument in given], *old.seen.values()]
    structs = [seen for seen in new.seen.values() if seen.op.name == "llvm.insertvalue"]
    lacking = [m for m in memrefs if all(m.fields != other.fields for other in new.seen.values())]
    for struct in [s for s in structs if all(s.fields != memref.fields for memref in memrefs)]:
        alike = [
            m
            for m in lacking
            if (m.buffer, m.fields.keys()) == (struct.buffer, struct.fields.keys())
        ]
        if alike:
            memref = min(alike, key=lambda own: len(_apart(own, struct)))
            field = _apart(memref, struct)[0]
            here, there = struct.fields[field], memref.fields[field]
            says = f"{field} is {here} here, and {there} in {memref.name}"
            reason = f"{found.reason}; a descriptor has the wrong {field}"
            place = Location.of(_setting(new, struct.op, field), says)
            return evolve(found, reason=reason, locations=(place, *found.locations))
    return found


def _apart(memref: _Seen, struct: _Seen) -> list[str]:
    return [name for name, number in memref.fields.items() if struct.fields[name] != number]


def _setting(watcher: _Watcher, last: Operation, field: str) -> Operation:
    """The `insertvalue` that sets the field."""
    name, _, axis = field.rstrip("]").partition("[")
    position = {"offset": OFFSET, "sizes": SIZES, "strides": STRIDES}[name], *map(int, axis.split())
    op: Operation | None = last
    while watcher.run and op and op.integers("position") != position:
        op = watcher.run.program.flow.maker(op.operands[0], "llvm.insertvalue")
    return op or last


def with_element(
    found: Counterexample, difference: Difference, replayer: Replayer, budget: Budget
) -> Counterexample:
    """Says where the pointer of an access that is undefined lies."""
    watcher = _Watcher()
    with contextlib.suppress(Broken):
        replayer.run("target", difference.valuation, budget, difference.variation, watcher)
    run, op = watcher.run, difference.fault and difference.fault.condition.op
    operands = [watcher.last.get(value) for value in op.operands] if op else []
    pointers = [operand for operand in operands if isinstance(operand, Pointer)]
    if run is None or len(pointers) != 1:
        return found
    notes = [_where(run, pointers[0], place) for place in pointers[0].places]
    return evolve(found, notes=(*found.notes, *filter(None, notes)))


def _where(run: Run, pointer: Pointer, place: Place) -> str | None:
    allocation, at = place.allocation, run.decided(from_first_cell(pointer, place))
    if not at.is_constant or run.decided(place.guard) is not TRUE or place.packed_as:
        return None
    cell, rest = divmod(at.value, bytes_of(allocation.element))
    views = [m for m in run.memory.shared.items() if m[1].places[0].allocation is allocation]
    for name, view in [] if rest else views:
        cells = positions(view.descriptor, view.places[0].base.value)
        for index in np.argwhere(cells == cell)[:1]:
            return f"the pointer is to {name}{index.tolist()}"
    room = run.decided(allocation.capacity).value
    where = f"element {cell}" if not rest else f"byte {at.value}"
    return f"the pointer is to {where} of the allocation of {allocation.name}, which has {room}"
