"""One module for each dialect. Importing it enters its rules."""

from mlir_prove.ir.verifier.dialects import (
    affine,
    arith,
    bufferization,
    cf,
    func,
    index,
    linalg,
    math,
    memref,
    scf,
    tensor,
    ub,
    vector,
    vector_masks,
    vector_memory,
)
from mlir_prove.ir.verifier.rules import RULES

__all__ = [
    "RULES",
    "affine",
    "arith",
    "bufferization",
    "cf",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "scf",
    "tensor",
    "ub",
    "vector",
    "vector_masks",
    "vector_memory",
]
