"""MLIR as data: types, attributes and operations, and their syntax."""

from mlir_prove.ir.errors import InputError

__all__ = ["InputError"]
