"""MLIR as data: types, attributes and operations, and their syntax."""

from ir.errors import InputError

__all__ = ["InputError"]
