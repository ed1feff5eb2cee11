"""What programs mean. The names here are for plugins, which give meanings to other ops."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlir_prove.semantics.extension import (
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
    "Run",
    "Scalar",
    "Tensor",
    "choose",
    "compare",
    "compute",
    "elementwise",
    "meaning",
    "number",
]


def __getattr__(name: str) -> Any:
    # Loading on first use keeps start-up short.
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module("mlir_prove.semantics.extension"), name)
