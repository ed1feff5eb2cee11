"""A memref of memrefs as one of numbers, each of which stands for a memref that was stored."""

from attrs import evolve

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.plain_memrefs.retyping import ACCESSES, ALLOCATIONS, Retyping
from mlir_prove.ir.types import INDEX, MemRefType

# None of these can show what an element holds, or how large it is.
_UNCHANGED = (*ALLOCATIONS, "memref.cast", "memref.copy", "memref.dim", "memref.subview")


class Handles(Retyping):
    """A load or a store keeps the type of the memref that it moves."""

    def plain(self, type: MemRefType) -> MemRefType | None:
        return evolve(type, element=INDEX) if isinstance(type.element, MemRefType) else None

    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        if isinstance(old.element, MemRefType) and old.element.shape is None:
            # Its descriptor lies on the stack, and may not last as long as the element.
            return None
        if op.name in _UNCHANGED:
            return op
        if op.name not in ACCESSES or "alignment" in op.attributes:
            return None
        return self.as_memref_access(op, self.subscripts(op))
