"""All that ops say, as plain data: equal fingerprints mean the same, in any context."""

import re
from collections.abc import Hashable, Iterable, Sequence

from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.inherent import telling_properties
from mlir_prove.ir.operation import UNREAD, Operation, Value
from mlir_prove.ir.syntax.scanner import COMMENT, NAME, STRING

_TOKEN = re.compile(rf"(?<![\w$.@%#!^-])loc\(unknown\)|({STRING}|{COMMENT}|[%^]{NAME}|[\w$.]+|\S)")


def fingerprint(ops: Sequence[Operation]) -> list[object]:
    """Leaves out positions, the names of values, and the spacing of text that was not read."""
    numbers: dict[Hashable, int] = {}

    def number(key: Hashable) -> int:
        return numbers.setdefault(key, len(numbers))

    def values(group: Iterable[Value]) -> list[object]:
        return [(number(value), value.type) for value in group]

    def attributes(op: Operation) -> list[object]:
        found: dict[str, object] = dict(op.attributes)
        if isinstance(text := found.get(UNREAD), StringAttr):
            tokens = filter(None, _TOKEN.findall(text.value))
            found[UNREAD] = [number(token) if token[0] in "%^" else token for token in tokens]
        return [(name, found[name]) for name in sorted(found)]

    # Unread text knows the values around it by name alone.
    named = [number(value.name.partition("#")[0]) for op in ops for value in op.results]
    return [
        named,
        *(
            (
                op.name,
                values(op.operands),
                values(op.results),
                attributes(op),
                telling_properties(op),
                op.successors,
                [[(values(b.arguments), len(b.operations)) for b in r.blocks] for r in op.regions],
            )
            for outer in ops
            for op in outer.walk()
        ),
    ]
