"""Reduces MLIR's op definitions to the facts in `ir/schema/generated/`."""
