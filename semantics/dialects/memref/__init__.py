"""The memref dialect."""

from semantics.dialects.memref import buffers, views

__all__ = ["buffers", "views"]
