"""The memref dialect."""

from semantics.dialects.memref import buffers, elements, views

__all__ = ["buffers", "elements", "views"]
