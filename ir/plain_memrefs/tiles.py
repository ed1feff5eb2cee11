"""A memref with a tiled layout as the row-major one that its map indexes."""

from attrs import evolve

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.plain_memrefs.retyping import ACCESSES, ALLOCATIONS, Retyping
from mlir_prove.ir.shapes import permutation, strides_and_offset
from mlir_prove.ir.types import INDEX, MemRefType

_LARGEST_INDEX = 2**56


class Tiles(Retyping):
    def plain(self, type: MemRefType) -> MemRefType | None:
        map, sizes = type.layout, [size for size in type.shape or () if size]
        if not isinstance(map, AffineMap) or permutation(type) or strides_and_offset(type):
            return None
        if map.symbols or tuple(sizes) != type.shape or map.dims != len(sizes):
            return None
        highest = [_highest(result, sizes) for result in map.results]
        shape = tuple([index + 1 for index in highest if index is not None])
        return evolve(type, shape=shape, layout=None) if len(shape) == len(highest) else None

    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        map, sizes = old.layout, [size or 0 for size in old.shape or ()]
        assert isinstance(map, AffineMap)
        if op.name in ALLOCATIONS:
            return op
        if op.name == "memref.dim" and (axis := self.axis_of(op, old)) is not None:
            # The size is poison if the memref is.
            first = self.emit("memref.dim", [op.operands[0], self.index(0)], INDEX)
            plain = self.plain(old)
            assert plain and plain.shape
            more = self.index(sizes[axis] - (plain.shape[0] or 0))
            return Operation("arith.addi", (first, more), op.results, position=op.position)
        if op.name not in ACCESSES or op.attributes.keys() - {"map", "nontemporal"}:
            return None
        indices = self.checked_subscripts(op, old)
        return self.as_memref_access(op, self.applied(map, indices))


def _highest(expr: AffineExpr, sizes: list[int]) -> int | None:
    """A bound on an expression that is never negative. As in MLIR, a last tile is whole."""
    match expr:
        case Dim(position):
            return sizes[position] - 1
        case Constant(value) if value >= 0:
            return value
        case Binary(operator, lhs, rhs):
            left, right = _highest(lhs, sizes), _highest(rhs, sizes)
        case _:
            return None
    if left is None or right is None:
        return None
    if operator in ("+", "*"):
        found = left + right if operator == "+" else left * right
        return found if found < _LARGEST_INDEX else None
    if operator == "ceildiv" or not isinstance(rhs, Constant) or right == 0:
        return None
    return right - 1 if operator == "mod" else left // right
