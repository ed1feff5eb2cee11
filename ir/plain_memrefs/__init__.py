"""Memrefs of vectors, and tiled ones, as strided memrefs of scalars."""

from mlir_prove.ir.plain_memrefs.lanes import Lanes
from mlir_prove.ir.plain_memrefs.retyping import NotPlain
from mlir_prove.ir.plain_memrefs.tiles import Tiles

__all__ = ["Lanes", "NotPlain", "Tiles"]
