"""The names that release 0.1.0 gave under `semantics`. New code takes them from `mlir_prove`."""

from mlir_prove.semantics import *  # noqa: F403
from mlir_prove.semantics import __all__ as __all__
