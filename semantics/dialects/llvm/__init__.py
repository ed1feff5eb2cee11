"""The LLVM dialect, as LLVM's language reference defines it."""

from mlir_prove.semantics.dialects.llvm import (
    calls,
    conversions,
    floating,
    integer,
    lanes,
    memory,
    pairs,
    pointers,
    reductions,
    values,
    vectors,
)

__all__ = [
    "calls",
    "conversions",
    "floating",
    "integer",
    "lanes",
    "memory",
    "pairs",
    "pointers",
    "reductions",
    "values",
    "vectors",
]
