"""Calls of functions that have no body: unknown effects, which both sides must have in order."""

from collections.abc import Sequence

from ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from ir.operation import Operation
from ir.types import INDEX
from semantics.arguments import arbitrary
from semantics.errors import Inexpressible
from semantics.memory.access import contents, overwrite
from semantics.memory.store import CALLS
from semantics.memory.views import MemRef
from semantics.records import Call
from semantics.run import Run
from semantics.terms.integers import wrap
from semantics.terms.node import Term
from semantics.values import INDEX_WIDTH, AnyValue, Scalar, Tensor, boxed


def announce(
    run: Run, callee: str, arguments: Sequence[AnyValue], visible: Sequence[Tensor] = ()
) -> Term:
    """Records an effect, and gives its place in the order of all effects."""
    if run.is_replaying and run.scope:
        raise Inexpressible("a concrete run records each effect on its own")
    ordinal = run.memory[CALLS].element.term
    run.memory[CALLS] = boxed(Scalar(INDEX, wrap(ordinal + 1, INDEX_WIDTH)))
    seen = tuple([contents(run, a) if isinstance(a, MemRef) else a for a in arguments])
    run.calls.append(Call(callee, ordinal, run.context, seen, tuple(visible), run.op))
    return ordinal


def call_external(run: Run, callee: Operation, arguments: Sequence[AnyValue]) -> list[AnyValue]:
    """The callee may read and write the buffers that it is given, and keeps no pointer to them.

    A proof lets it reach the caller's arguments and globals too. A counterexample does not.
    """
    shared = {memref.places[0].allocation.slot for memref in run.memory.shared.values()}
    slots = [] if run.is_replaying else sorted(shared)
    name = callee.string("sym_name")
    ordinal = announce(run, f"@{name}", arguments, [run.memory[slot] for slot in slots])
    for slot in slots:
        old = run.memory[slot]
        run.memory[slot] = run.input_tensor(
            f"{slot} after a call", old.element.type, old.shape, [ordinal]
        )
    for position, argument in enumerate(arguments):
        if isinstance(argument, MemRef) and _may_write(callee, position, argument):
            label = f"@{name} argument {position}"
            written = run.input_tensor(label, argument.element, argument.shape, [ordinal])
            overwrite(run, argument, written.__getitem__)
    return [
        arbitrary(run, f"@{name} result {position}", result.type, [ordinal])
        for position, result in enumerate(run.op.results)
    ]


def argument_attribute(function: Operation, position: int, name: str) -> object:
    attributes = function.attributes.get("arg_attrs")
    if isinstance(attributes, ArrayAttr) and position < len(attributes.elements):
        entries = attributes.elements[position]
        return dict(entries.entries).get(name) if isinstance(entries, DictionaryAttr) else None
    return None


def _may_write(callee: Operation, position: int, argument: MemRef) -> bool:
    if argument_attribute(callee, position, "bufferization.access") == StringAttr("read"):
        return False
    return all(place.allocation.kind not in ("constant", "tensor") for place in argument.places)
