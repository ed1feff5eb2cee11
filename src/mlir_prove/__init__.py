"""A translation validator for MLIR: checks, their results, and what a plugin defines ops with."""

from typing import TYPE_CHECKING, Any

from mlir_prove import semantics
from mlir_prove.checker import Result, Verdict, check, opt, spec
from mlir_prove.ir import InputError

if TYPE_CHECKING:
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


def __getattr__(name: str) -> Any:
    if name not in semantics.__all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(semantics, name)
