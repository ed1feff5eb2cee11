"""The arith dialect."""

from semantics.dialects.arith import casts, floating, integer, values

__all__ = ["casts", "floating", "integer", "values"]
