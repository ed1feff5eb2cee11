"""The vector dialect. A vector is a tensor whose shape its type gives."""

from mlir_prove.semantics.dialects.vector import lanes, masks, memory, printing, reductions

__all__ = ["lanes", "masks", "memory", "printing", "reductions"]
