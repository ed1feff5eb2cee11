"""Prints, and calls of functions with no body: a thread of effects that both sides must share.

A callee may read and write the buffers that it is given, the caller's arguments and globals, and
the buffers that it has handed out. It sees which of them overlap, may give any of them back, and
may not return. It keeps no pointer to a buffer of the caller's own, and frees none.
"""

import math
from collections.abc import Mapping, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from mlir_prove.ir.opaque import OPAQUE
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.memory import access, external, lifetimes
from mlir_prove.semantics.memory.arguments import arbitrary
from mlir_prove.semantics.memory.cells import may_touch
from mlir_prove.semantics.state.records import Call, Handed, PossibleAccess
from mlir_prove.semantics.state.run_state import ENOUGH_TRIPS, MOST_STEPS, RunState
from mlir_prove.semantics.state.store import CALLS
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor, boxed, leaves_of, zero
from mlir_prove.semantics.values.memrefs import MemRef, released_slot


def record_effect(
    run: RunState,
    callee: str,
    arguments: Sequence[AnyValue],
    buffers: Mapping[int, Handed] | None = None,
    visible: Mapping[str, Tensor] | None = None,
) -> Term:
    """Records an effect, and gives its place in the order of all effects."""
    seen = tuple(
        [access.as_seen(run, a) if isinstance(a, MemRef) else a for a in leaves_of(arguments)]
    )
    count, scope, context = run.memory[CALLS].element, tuple(run.scope), run.call_context
    # No proof learns how long a loop without a trip count runs, so none can use its wrapping.
    trips = [i.hi + 1 for i in scope if not i.is_constant and i.args[0] is not ENOUGH_TRIPS]
    if math.prod(trips) * MOST_STEPS >= 2 ** (count.width - 1):
        raise Inexpressible("loops may make too many calls to count")
    run.memory[CALLS] = boxed(Scalar(count.type, wrap(count.term + 1, count.width)))
    # That write has made an op on whole arrays start again as a loop.
    if run.is_replaying and run.scope:
        raise Inexpressible("a concrete run records each effect on its own")
    call = Call(callee, count.term, scope, context, seen, buffers or {}, visible or {}, run.op)
    run.calls.append(call)
    run.hazards += 1
    return count.term


def call_external(
    run: RunState, callee: Operation, arguments: Sequence[AnyValue]
) -> list[AnyValue]:
    """In a counterexample the callee reaches only what it is given."""
    name = f"@{callee.string('sym_name')}"
    # The callee is handed each leaf, with the attributes of the argument that holds it.
    leaves = leaves_of(arguments)
    holders = [position for position, value in enumerate(arguments) for _ in value.leaves()]
    buffers = {at: leaf for at, leaf in enumerate(leaves) if isinstance(leaf, MemRef)}
    written = {at for at in buffers if not _only_reads(callee, holders[at])}
    for leaf in leaves:
        lifetimes.hand_over(run, leaf)
        if isinstance(leaf, Tensor):
            lifetimes.may_update(run, leaf.backing)
    reached = [_as_reached(run, leaf) if isinstance(leaf, MemRef) else leaf for leaf in leaves]
    usable = {at: leaf for at, leaf in enumerate(reached) if isinstance(leaf, MemRef)}
    for position, buffer in usable.items():
        with run.over(buffer.shape) as index:
            may_touch(run, buffer, index, position in written, (name, position))
    for buffer in [*[usable[at] for at in sorted(written)], *run.memory.shared.values()]:
        for place in buffer.places:
            access.spares_clones(run, place)
    handed = {at: external.handed(run, buffers, at, at in written) for at in buffers}
    reachable = external.reachable_slots(run)
    for slot in reachable if run.memory.watchers else ():
        with run.over(run.memory[slot].shape) as cell:
            run.record_access(PossibleAccess(slot, cell, run.here, True, (name, slot)))
    visible = {k: part for slot in reachable for k, part in access.state_of(run, slot).items()}
    ordinal = record_effect(run, name, arguments, handed, visible)
    run.returns_from_call(ordinal)
    for slot in reachable:
        _callee_writes_slot(run, slot, ordinal)
    # A compiler may know that its own op only reads, so no counterexample has one write.
    is_quiet = run.is_replaying and OPAQUE in callee.attributes
    for position in sorted(written) if run.lets_calls_write and not is_quiet else ():
        _callee_writes_buffer(run, f"{name} argument {position}", usable[position], ordinal)
    results: list[AnyValue] = []
    for position, result in enumerate(run.op.results):
        label = result_name(callee, position)
        if isinstance(result.type, MemRefType) and label not in run.modelling.fresh_results:
            results.append(external.returned(run, label, result.type, reached, ordinal))
        else:
            results.append(arbitrary(run, label, result.type, [ordinal]))
    return results


def _as_reached(run: RunState, buffer: MemRef) -> MemRef:
    """A poison memref leads to no memory, since what it shows is not compared."""
    if run.is_replaying or run.knows(~buffer.poison):
        return buffer
    places = [evolve(place, guard=place.guard & ~buffer.poison) for place in buffer.places]
    return evolve(buffer, places=tuple(places))


def result_name(callee: Operation, position: int) -> str:
    return f"@{callee.string('sym_name')} result {position}"


def _callee_writes_slot(run: RunState, slot: str, ordinal: Term) -> None:
    shape, type = run.memory[slot].shape, run.memory[slot].element.type
    run.memory.left_by_calls.add(key := InputKey(f"{slot} after a call"))
    run.memory[slot] = run.input_tensor(key, type, shape, [ordinal])
    if released_slot(slot) in run.memory.slots:
        run.memory[released_slot(slot)] = run.tabulate(shape, lambda _: zero(type))


def _callee_writes_buffer(run: RunState, name: str, buffer: MemRef, ordinal: Term) -> None:
    places = tuple([place for place in buffer.places if not place.allocation.is_read_only])
    if places:
        run.memory.left_by_calls.add(key := InputKey(name))
        written = run.input_tensor(key, buffer.element, buffer.shape, [ordinal])
        with run.muted():
            access.overwrite(run, evolve(buffer, places=places), written.__getitem__)


def argument_attribute(function: Operation, position: int, name: str) -> object:
    attributes = function.attributes.get("arg_attrs")
    if isinstance(attributes, ArrayAttr) and position < len(attributes.elements):
        entries = attributes.elements[position]
        return dict(entries.entries).get(name) if isinstance(entries, DictionaryAttr) else None
    return None


def _only_reads(callee: Operation, position: int) -> bool:
    marks = ("llvm.readonly", "llvm.readnone")
    return argument_attribute(callee, position, "bufferization.access") == StringAttr(
        "read"
    ) or any(
        mark in callee.attributes or argument_attribute(callee, position, mark) for mark in marks
    )
