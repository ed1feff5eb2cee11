"""The LLVM dialect, as LLVM's language reference defines it."""

from mlir_prove.semantics.dialects.llvm import conversions, floating, integer, reductions, vectors

__all__ = ["conversions", "floating", "integer", "reductions", "vectors"]
