"""MLIR as data: types, attributes and operations, and their syntax."""
