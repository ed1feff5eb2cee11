"""The vector dialect. A vector is a tensor whose shape its type gives."""

from mlir_prove.semantics.dialects.vector import bits, indexed, lanes, masks, memory, printing, reductions

__all__ = ["bits", "indexed", "lanes", "masks", "memory", "printing", "reductions"]
