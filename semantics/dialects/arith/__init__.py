"""The arith dialect."""

from mlir_prove.semantics.dialects.arith import casts, floating, integer, values

__all__ = ["casts", "floating", "integer", "values"]
