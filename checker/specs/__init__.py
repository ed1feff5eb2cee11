"""Spec files: rewrites written down with the verdict that each must get."""

from mlir_prove.checker.specs.checking import Outcome, check_file

__all__ = ["Outcome", "check_file"]
