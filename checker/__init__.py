"""Questions about rewrites, and their answers."""

from mlir_prove.checker.api import check, opt, spec
from mlir_prove.checker.results import Result, Verdict

__all__ = ["Result", "Verdict", "check", "opt", "spec"]
