"""A translation validator for MLIR: checks, their results, and what a plugin defines ops with."""

# Nothing is imported here, not even `typing`: the command cannot catch an interrupt yet.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from mlir_prove.checker import Result, Verdict, check, opt, spec
    from mlir_prove.ir import InputError
    from mlir_prove.semantics import (
        Run,
        Scalar,
        Tensor,
        choose,
        compare,
        compute,
        elementwise,
        meaning,
        number,
    )

__all__ = [
    "InputError",
    "Result",
    "Run",
    "Scalar",
    "Tensor",
    "Verdict",
    "check",
    "choose",
    "compare",
    "compute",
    "elementwise",
    "meaning",
    "number",
    "opt",
    "spec",
]


def __getattr__(name: str) -> object:
    from importlib import import_module

    for package in ("checker", "ir", "semantics"):
        if name == package:
            return import_module(f"{__name__}.{package}")
        if name in __all__ and name in (home := import_module(f"{__name__}.{package}")).__all__:
            return getattr(home, name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
