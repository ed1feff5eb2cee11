"""The memref dialect."""

from mlir_prove.semantics.dialects.memref import buffers, dma, elements, views

__all__ = ["buffers", "dma", "elements", "views"]
