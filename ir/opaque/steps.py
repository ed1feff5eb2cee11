"""The external functions that stand for unknown ops. Both sides of a rewrite share them."""

from collections.abc import Container, Hashable, Sequence
from itertools import chain, count

from mlir_prove.ir.attributes import StringAttr, SymbolRef, TypeAttr
from mlir_prove.ir.inherent import telling_properties
from mlir_prove.ir.operation import Operation, Region, Value
from mlir_prove.ir.types import FunctionType, Type

# Marks such a function. Its value is the name of the op.
OPAQUE = "mlir_prove.opaque"


class Steps:
    """Two ops call one function only if they differ in nothing but their operands and regions."""

    def __init__(self, *taken: Container[str]) -> None:
        self.declarations: dict[str, Operation] = {}
        self._taken, self._names = taken, dict[Hashable, str]()

    def call(
        self, op: Operation, part: Hashable, operands: Sequence[Value], results: Sequence[Value]
    ) -> Operation:
        """`part` is the region that the step leads to, or how its extra results are grouped."""
        type = FunctionType(_types(operands), _types(results))
        entries = [[_types(b.arguments) for b in region.blocks[:1]] for region in op.regions]
        key = (
            *(op.name, part, type, len(op.operands), len(op.results), len(op.successors)),
            *(frozenset(op.attributes.items()), tuple(telling_properties(op)), repr(entries)),
        )
        if key not in self._names:
            self._names[key] = self._declared(op, type)
        callee = {"callee": SymbolRef((self._names[key],))}
        return Operation("func.call", tuple(operands), tuple(results), callee, position=op.position)

    def _declared(self, op: Operation, type: FunctionType) -> str:
        # The quotes keep it apart from the functions that have a meaning by name.
        names = (f"'{op.name}'{number}" for number in chain([""], count(2)))
        name = next(n for n in names if not any(n in t for t in (*self._taken, self.declarations)))
        attributes = {
            "sym_name": StringAttr(name),
            "sym_visibility": StringAttr("private"),
            "function_type": TypeAttr(type),
            OPAQUE: StringAttr(op.name),
        }
        self.declarations[name] = Operation(
            "func.func", attributes=attributes, regions=(Region(()),), position=op.position
        )
        return name


def _types(values: Sequence[Value]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])
