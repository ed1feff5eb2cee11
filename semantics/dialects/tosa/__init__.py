"""The tosa dialect, as the pseudocode of version 1.0 of its specification defines it."""

from mlir_prove.semantics.dialects.tosa import (
    casts,
    control,
    convolutions,
    elementwise,
    fourier,
    layout,
    pools,
    reductions,
    resize,
    scaling,
)

__all__ = [
    "casts",
    "control",
    "convolutions",
    "elementwise",
    "fourier",
    "layout",
    "pools",
    "reductions",
    "resize",
    "scaling",
]
