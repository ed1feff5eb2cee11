"""The LLVM dialect, as LLVM's language reference defines it."""

from mlir_prove.semantics.dialects.llvm import (
    conversions,
    floating,
    integer,
    pairs,
    reductions,
    values,
    vectors,
)

__all__ = ["conversions", "floating", "integer", "pairs", "reductions", "values", "vectors"]
