"""Memrefs of vectors or of memrefs, and tiled or packed ones, as strided memrefs of scalars."""

from mlir_prove.ir.plain_memrefs.handles import Handles
from mlir_prove.ir.plain_memrefs.lanes import Lanes
from mlir_prove.ir.plain_memrefs.packed import Packed, is_packed_in
from mlir_prove.ir.plain_memrefs.retyping import NotPlain, Retyping
from mlir_prove.ir.plain_memrefs.tiles import Tiles

__all__ = ["Handles", "Lanes", "NotPlain", "Packed", "Retyping", "Tiles", "is_packed_in"]
