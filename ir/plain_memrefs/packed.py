"""A memref of narrow integers as a row of wider ones that hold them, the first in the low bits."""

import math
from collections.abc import Mapping

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.plain_memrefs.retyping import ACCESSES, Retyping
from mlir_prove.ir.types import INDEX, IntegerType, MemRefType, Type


def is_packed_in(narrow: Type, row: Type) -> bool:
    if not (isinstance(narrow, MemRefType) and isinstance(row, MemRefType)):
        return False
    part, whole, sizes = narrow.element, row.element, [n for n in narrow.shape or () if n]
    if not (isinstance(part, IntegerType) and isinstance(whole, IntegerType)):
        return False
    if not 0 < part.width < min(8, whole.width) or whole.width % part.width:
        return False
    length = -(-math.prod(sizes) * part.width // whole.width)
    is_dense = narrow.layout is None and tuple(sizes) == narrow.shape
    return is_dense and row == MemRefType((length,), whole, None, narrow.memory_space)


class Packed(Retyping):
    def __init__(self, rows: Mapping[Type, MemRefType]) -> None:
        super().__init__()
        self._rows = rows

    def plain(self, type: MemRefType) -> MemRefType | None:
        return self._rows.get(type)

    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        if op.name == "memref.copy":
            return op if {operand.type for operand in self.original.operands} == {old} else None
        # A store of the whole byte would spread poison and race, where the narrow one does not.
        if (
            op.name not in ACCESSES
            or not op.results
            or op.attributes.keys() - {"map", "nontemporal"}
        ):
            return None
        whole = self._rows[old].element
        at, shift = self._place(op, old, whole)
        held = self.emit("memref.load", (op.operands[0], at), whole)
        low = self.emit("arith.shrui", (held, shift), whole)
        return Operation("arith.trunci", (low,), op.results, position=op.position)

    def _place(self, access: Operation, old: MemRefType, whole: Type) -> tuple[Value, Value]:
        """Which element of the row holds the one accessed, and from which bit."""
        assert isinstance(old.element, IntegerType) and isinstance(whole, IntegerType)

        def by(name: str, value: Value, number: int) -> Value:
            return self.emit(f"arith.{name}", (value, self.index(number)), INDEX)

        position = self.index(0)
        for index, size in zip(self.checked_subscripts(access, old), old.shape or (), strict=True):
            position = self.emit("arith.addi", (by("muli", position, size or 0), index), INDEX)
        count = whole.width // old.element.width
        bit = by("muli", by("remui", position, count), old.element.width)
        return by("divui", position, count), self.emit("arith.index_cast", (bit,), whole)
