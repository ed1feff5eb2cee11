"""Which ops may be moved within their block, or dropped when nothing uses them."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import MemRefType

_PURE_DIALECTS = ("arith.", "math.", "index.", "tensor.")

_PURE_OPS = frozenset(
    """
    ub.poison affine.apply affine.min affine.max affine.linearize_index affine.delinearize_index
    affine.for affine.if affine.yield scf.for scf.if scf.yield scf.forall scf.forall.in_parallel
    memref.dim memref.rank memref.cast memref.subview memref.expand_shape memref.collapse_shape
    memref.transpose memref.reinterpret_cast memref.extract_strided_metadata
    memref.construct_strided_metadata
    """.split()  # noqa: SIM905
)


def is_pure(op: Operation) -> bool:
    """It touches no memory, calls nothing, asserts nothing and always ends."""
    return all(map(_has_no_effect, op.walk()))


def _has_no_effect(op: Operation) -> bool:
    if op.name.startswith("linalg."):
        return not any(isinstance(value.type, MemRefType) for value in op.operands)
    return op.name in _PURE_OPS or op.name.startswith(_PURE_DIALECTS)
