"""The linalg dialect, on tensors and on memrefs."""

from mlir_prove.semantics.dialects.linalg import packing, softmax, structured

__all__ = ["packing", "softmax", "structured"]
