"""The LLVM dialect, as LLVM's language reference defines it."""

from mlir_prove.semantics.dialects.llvm import values

__all__ = ["values"]
