"""Unknown ops as calls of external functions, and values of unknown types as tokens."""

from mlir_prove.ir.opaque.limits import captured
from mlir_prove.ir.opaque.steps import OPAQUE, Steps
from mlir_prove.ir.opaque.tokens import is_token, is_token_beside_pointers, token_types
from mlir_prove.ir.opaque.translation import NotOpaque, Translator

__all__ = [
    "OPAQUE",
    "NotOpaque",
    "Steps",
    "Translator",
    "captured",
    "is_token",
    "is_token_beside_pointers",
    "token_types",
]
