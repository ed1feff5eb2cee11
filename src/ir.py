"""The name that release 0.1.0 gave under `ir`. New code takes it from `mlir_prove`."""

from mlir_prove import InputError

__all__ = ["InputError"]
