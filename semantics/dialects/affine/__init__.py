"""The affine dialect."""

from semantics.dialects.affine import core, indices

__all__ = ["core", "indices"]
