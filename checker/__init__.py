"""Questions about rewrites, and their answers."""

# Nothing is imported here, not even `typing`: the command cannot catch an interrupt yet.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from mlir_prove.checker.api import check, opt, spec
    from mlir_prove.checker.results import Result, Verdict

__all__ = ["Result", "Verdict", "check", "opt", "spec"]


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{'results' if name.istitle() else 'api'}"), name)
