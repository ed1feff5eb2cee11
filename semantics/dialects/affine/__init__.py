"""The affine dialect."""

from mlir_prove.semantics.dialects.affine import core, indices

__all__ = ["core", "indices"]
