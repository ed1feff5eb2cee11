"""The affine dialect."""

from mlir_prove.semantics.dialects.affine import core, indices
from mlir_prove.semantics.dialects.memref import dma

__all__ = ["core", "dma", "indices"]
