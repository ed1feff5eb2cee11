"""The memref dialect."""

from mlir_prove.semantics.dialects.memref import buffers, elements, views

__all__ = ["buffers", "elements", "views"]
