"""The vector dialect. A vector is a tensor whose shape its type gives."""

from mlir_prove.semantics.dialects.vector import (
    bits,
    casts,
    indexed,
    lanes,
    masks,
    memory,
    printing,
    reductions,
    scalable,
)

__all__ = [
    "bits",
    "casts",
    "indexed",
    "lanes",
    "masks",
    "memory",
    "printing",
    "reductions",
    "scalable",
]
