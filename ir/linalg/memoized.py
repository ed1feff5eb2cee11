"""The indexing maps that MLIR caches on a named op, and then obeys in place of the op's own."""

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim
from mlir_prove.ir.attributes import ArrayAttr, Attribute
from mlir_prove.ir.linalg.named import WITH_OWN_MAPS, indexing_maps
from mlir_prove.ir.linalg.table import DEFINITIONS
from mlir_prove.ir.operation import Operation


def is_stale(memoized: Attribute, op: Operation) -> bool:
    """Whether some release would run `op` with other maps than we give it."""
    if op.name not in DEFINITIONS or not DEFINITIONS[op.name].layouts:
        return False
    # The releases in which an op holds its maps keep no cache for it.
    if op.name in WITH_OWN_MAPS and "indexing_maps" in op.attributes:
        return False
    if not isinstance(memoized, ArrayAttr):
        return True
    return list(map(_outline, memoized.elements)) != list(map(_outline, indexing_maps(op)))


def _outline(map: Attribute) -> object:
    """MLIR orders the terms of a sum in its own way."""
    if not isinstance(map, AffineMap):
        return map
    return map.dims, map.symbols, [_terms(result) for result in map.results]


def _terms(expr: AffineExpr) -> list[str]:
    match expr:
        case Binary("+", lhs, rhs):
            return sorted(_terms(lhs) + _terms(rhs))
        case Binary("*", Dim() as loop, Constant(1)):
            return [repr(loop)]
    return [repr(expr)]
